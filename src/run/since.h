/* --since: the work tree against its merge base with a revision. */
#pragma once

#include "files/revision.h"
#include "report/report.h"
#include "run/options.h"

typedef struct {
    const Workspace *workspace;
    const char *commit;
    Strings paths; /* that differ; absolute */
    Revision *base;
} Since;

/* Returns an error or NULL. */
const char *since_open(Arena *arena, const RunOptions *options, Since *since);
/* The same run on the merge base, with the bundles that its own configuration had. */
RunOptions since_base_options(Arena *arena, const Since *since, const RunOptions *options);
/* Takes out what the merge base has too, and starts each other finding at a line that the change shows. */
void since_keep_new(Arena *arena, const Since *since, Findings before, Report *report);
void since_close(Since *since);
