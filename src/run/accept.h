/* Takes out the findings that the user has accepted, and merges and numbers the rest. */
#pragma once

#include "accept/ignore.h"
#include "report/report.h"
#include "run/options.h"

/* `ignores` are those of the manifests. Only a whole run can tell that one of the configuration is unused. */
void accept_findings(Arena *arena, const RunOptions *options, Ignores ignores, bool is_whole_run, Report *report);
/* Returns how many there were. */
size_t findings_drop_accepted(Findings *findings);
