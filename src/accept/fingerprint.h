/* Telling findings apart across runs. Users store these values, and code scanning does: they must never change. */
#pragma once

#include "files/workspace.h"
#include "lint/finding.h"

/* A hash of the rule, the file, the object and the field, and a number for findings that have all those in common. It
 * survives moved lines, changed values and a CSV's next release. The findings are merged and sorted. */
void findings_fingerprint(Arena *arena, const Workspace *workspace, Findings findings);
/* What a baseline of version 1 knows each finding by: the same, but with a CSV's release. */
Strings findings_first_fingerprints(Arena *arena, const Workspace *workspace, Findings findings);
/* One hash for each place at which the rule reported. It holds the namespace and the faulty value too. */
Strings finding_sites(Arena *arena, const Workspace *workspace, const Finding *finding);
