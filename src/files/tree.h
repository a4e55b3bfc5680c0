/* The one interface to the user's files. A tree is the disk, or another tree with some files in memory.
 * Paths are as the user gave them. Calls return NULL, or why they failed, and may come from any thread. */
#pragma once

#include "base/file.h"
#include "base/map.h"
#include "syntax/stream.h"

#define STANDARD_INPUT_NAME "<stdin>"

typedef struct Tree Tree;

struct Tree {
    /* Follows links. After FILE_MISSING, errno says why. */
    FileType (*type)(const Tree *tree, const char *path);
    /* The bytes belong to the caller, and are padded as file_read leaves them. */
    const char *(*read)(const Tree *tree, Arena *arena, const char *path, Str *bytes);
    const char *(*list)(const Tree *tree, Arena *arena, const char *folder, FolderEntries *entries);
    /* Absolute, with links resolved; NULL if there is no such file. */
    const char *(*real_path)(const Tree *tree, Arena *arena, const char *path);
    /* Whether another program would find the same content at the path. */
    bool (*is_on_disk)(const Tree *tree, const char *path);
};

extern const Tree DISK;

static inline FileType tree_type(const Tree *tree, const char *path)
{
    return tree->type(tree, path);
}

static inline const char *tree_read(const Tree *tree, Arena *arena, const char *path, Str *bytes)
{
    return tree->read(tree, arena, path, bytes);
}

static inline const char *tree_list(const Tree *tree, Arena *arena, const char *folder, FolderEntries *entries)
{
    return tree->list(tree, arena, folder, entries);
}

static inline const char *tree_real_path(const Tree *tree, Arena *arena, const char *path)
{
    return tree->real_path(tree, arena, path);
}

static inline bool tree_is_on_disk(const Tree *tree, const char *path)
{
    return tree->is_on_disk(tree, path);
}

/* For a file whose absence someone else reports: empty if it cannot be read. */
Source *tree_source(const Tree *tree, Arena *arena, const char *path);
/* The first document of such a file, or an absent node. */
Node tree_first_root(const Tree *tree, Arena *arena, const char *path);
