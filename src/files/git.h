/* What git knows of the user's files. Each call returns an error or NULL. */
#pragma once

#include "files/workspace.h"

/* Adds the files that git tracks below an absolute folder, and the folders that hold them, as paths from there. Outside
 * a repository there are none. */
const char *git_tracked_paths(Arena *arena, const char *folder, Map *paths);

typedef struct {
    bool everything;
    Strings paths; /* absolute; deleted files and changed submodules too */
} GitChanges;

/* What the commit in hand changes, or the range that pre-commit names. Outside a commit, everything if pre-commit runs
 * us or nothing is staged. */
const char *git_changes(Arena *arena, const Workspace *workspace, GitChanges *changes);
/* The URLs of the remotes of the repository whose top is this absolute folder. None if git cannot tell. */
Strings git_remotes(Arena *arena, const char *root);
