/* Telling findings apart across runs, and the file of those that a repository has accepted for now. */
#pragma once

#include "files/workspace.h"
#include "lint/finding.h"

/* Merges the findings that several bundles share, sorts them by place, and gives each a fingerprint. That is a hash of
 * the rule, the file, the object and the field: it survives moved lines, and holds no value from a manifest. */
void findings_settle(Arena *arena, const Workspace *workspace, Findings *findings);
Str baseline_text(Arena *arena, const Workspace *workspace, Findings findings);
/* Drops the findings that the file lists, and counts them. Returns an error or NULL. */
const char *baseline_apply(Arena *arena, const char *path, Findings *findings, size_t *dropped);
