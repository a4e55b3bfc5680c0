/* Where the run takes place. Paths are kept as the user gave them, and made absolute only to be compared. */
#pragma once

#include "files/tree.h"

typedef struct {
    const char *folder; /* the working directory */
    const char *root;   /* the top of the git repository around it, else the folder itself */
    const Tree *tree;
} Workspace;

/* The top of the git repository that holds an absolute folder, or NULL. */
const char *repository_around(Arena *arena, const char *folder);
Workspace workspace_find(Arena *arena);
const char *workspace_absolute(Arena *arena, const Workspace *workspace, const char *path);
/* Relative to the root, or absolute if it lies outside. */
const char *workspace_from_root(Arena *arena, const Workspace *workspace, const char *path);
