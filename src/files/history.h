/* What git knows of earlier commits. Nothing here writes to the repository, not even to refresh its index. Each call
 * returns an error or NULL. */
#pragma once

#include "files/workspace.h"

const char *history_find_commit(Arena *arena, const Workspace *workspace, const char *name, const char **commit);
/* Of that name and HEAD. */
const char *history_find_merge_base(Arena *arena, const Workspace *workspace, const char *name, const char **commit);

/* A path at which the work tree differs from a commit. */
typedef struct {
    const char *path; /* absolute */
    FileType was;     /* FILE_MISSING for what is new, and for a submodule that has moved on */
    const char *blob;
} Difference;

typedef Vec(Difference) Differences;

/* What git ignores is left out, unless it is among `named`. A folder that is new as a whole may be one entry. */
const char *history_compare(Arena *arena, const Workspace *workspace, const char *commit, Strings named,
                            Differences *differences);
const char *history_read_blob(Arena *arena, const Workspace *workspace, const char *blob, Str *bytes);

/* Lines of the work tree's file. Where lines were only deleted, `count` is 0 and `first` is the line before. */
typedef struct {
    uint32_t first, count;
} Hunk;

typedef Vec(Hunk) Hunks;

const char *history_find_hunks(Arena *arena, const Workspace *workspace, const char *commit, const char *path,
                               Hunks *hunks);
