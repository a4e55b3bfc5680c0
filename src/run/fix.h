/* Fixes the findings that have one right answer. Edits are tried in memory, by linting again, and kept only if the
 * finding is gone and no new one appears. */
#pragma once

#include "run/run.h"

typedef struct {
    const char *path;
    Str before, after; /* the bytes of the file */
} FixedFile;

typedef Vec(FixedFile *) FixedFiles;

/* Replaces the report by that of the fixed files. Writes nothing. */
FixedFiles fix_findings(Arena *arena, RunOptions *options, Report *report);
/* Each file in one step, and only if it is still as it was read. Failures become errors of the report. */
void fix_write(Arena *arena, FixedFiles files, Report *report);
/* As a unified diff. */
void fix_diff(Buffer *out, FixedFiles files);
