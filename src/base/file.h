/* Reading and writing whole files. Each call returns NULL, or why it failed. */
#pragma once

#include "base/buffer.h"

/* What is read is followed by this many NUL bytes, so scanners may load whole vectors. */
enum { FILE_PADDING = 32 };

typedef enum { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL, FILE_LINK } FileType;

typedef struct {
    const char *name;
    FileType type; /* a link is not followed */
} FolderEntry;

typedef Vec(FolderEntry) FolderEntries;

/* Follows links. After FILE_MISSING, errno says why. */
FileType file_type(const char *path);
/* Whether both paths lead to one regular file. */
bool file_is_same(const char *a, const char *b);
size_t file_size(const char *path);
const char *error_text(int number);

/* A copy as file_read would leave it. */
Str padded_copy(Arena *arena, Str content);
/* Regular files only: what a search finds must not block the run. */
const char *file_read(Arena *arena, const char *path, Str *content);
/* A part of a file that was read before. */
const char *file_read_part(Arena *arena, const char *path, size_t start, size_t length, Str *content);
/* Also a pipe, and standard input as "-": for what the user named. */
const char *file_read_named(Arena *arena, const char *path, Str *content);
const char *file_write_all(int descriptor, Str content);
/* Replaces the file in one step, keeping its permissions, and following a link to it. */
const char *file_replace(const char *path, Str content);
/* For a temporary file, which nobody else reads yet. */
const char *file_create(const char *path, Str content);
/* Makes the folder and those above it, for this user only. */
const char *folder_make(const char *path);
/* Sorted by name. */
const char *folder_list(Arena *arena, const char *path, FolderEntries *entries);
/* The absolute path with links resolved, or NULL. */
const char *file_real_path(Arena *arena, const char *path);
/* What a symbolic link holds, or NULL if the path is not one. */
const char *file_link_target(Arena *arena, const char *path);
