/* Where the run takes place. Paths are kept as the user gave them, and made absolute only to be compared. */
#pragma once

#include "files/tree.h"

typedef struct {
    const char *folder; /* the working directory */
    const char *root;   /* the top of the git repository around it, else the folder itself */
    const Tree *tree;
} Workspace;

Workspace workspace_find(Arena *arena);
const char *workspace_absolute(Arena *arena, const Workspace *workspace, const char *path);
/* Relative to the root, or absolute if it lies outside. */
const char *workspace_from_root(Arena *arena, const Workspace *workspace, const char *path);

typedef struct {
    bool everything;
    Strings paths; /* absolute; deleted files too */
} Changes;

/* What the commit in hand changes, or the range that pre-commit names. Outside a commit, everything if
 * pre-commit runs us or nothing is staged. Returns an error or NULL. */
const char *workspace_changes(Arena *arena, const Workspace *workspace, Changes *changes);
