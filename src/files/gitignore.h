/* The .gitignore files from one folder up to the top of its repository. */
#pragma once

#include "base/str.h"

typedef struct IgnoreFile IgnoreFile;

/* Adds the file of an absolute folder, if it has one, to those above it (which may be NULL). */
const IgnoreFile *gitignore_enter(Arena *arena, const IgnoreFile *above, const char *folder);
/* The files of `root` and of each folder below it down to `folder`. */
const IgnoreFile *gitignore_down_to(Arena *arena, const char *root, const char *folder);
/* For an absolute path whose folder is not ignored itself. */
bool gitignore_matches(const IgnoreFile *files, const char *path, bool is_folder);
/* For any absolute path in the repository. */
bool gitignore_covers(Arena *arena, const char *root, const char *path);
