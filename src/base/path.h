/* Paths as text. Nothing here touches the file system. */
#pragma once

#include "base/str.h"

/* Without `.`, doubled slashes, and any `..` that can be resolved. The empty path is ".". */
const char *path_clean(Arena *arena, const char *path);
/* Cleaned. An absolute `name` stands alone. */
const char *path_join(Arena *arena, const char *folder, const char *name);
const char *path_folder(Arena *arena, const char *path);
const char *path_name(const char *path);
/* `extensions` is a space-separated list without dots; case is ignored. */
bool path_has_extension(const char *path, const char *extensions);
/* Whether a clean path is the clean folder or lies below it. */
bool path_is_within(const char *path, const char *folder);
/* The way from one clean, absolute folder to a clean, absolute path. */
const char *path_relative(Arena *arena, const char *path, const char *folder);
/* A pattern as in .gitignore: `*`, `?` and `[a-z]` stay within one name, and `**` crosses folders. */
bool path_matches(const char *pattern, const char *path);
/* The rest of a path that lies below the folder. */
const char *path_below(const char *path, const char *folder);
