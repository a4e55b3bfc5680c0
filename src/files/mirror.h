/* A copy of some files, with changes, for a program that can only read the disk. The user's tree is never written. */
#pragma once

#include "base/temporary.h"
#include "files/tree.h"

typedef struct {
    const char *path;     /* in the mirror */
    const char *original; /* in the tree; NULL for a file of our own */
    const char *text;     /* NULL to copy the original */
} MirrorFile;

typedef Vec(MirrorFile) MirrorFiles;

/* Whether a program that read the originals on the disk would see something else. */
bool mirror_is_needed(const Tree *tree, MirrorFiles files);
/* Returns why it could not be made, or NULL. After NULL, the caller removes the folder. */
const char *mirror_make(Arena *arena, const Tree *tree, MirrorFiles files, TemporaryFolder **folder);
/* All that the mirror depends on beside the content of the originals. */
void mirror_describe(Arena *arena, MirrorFiles files, Strings *description);
