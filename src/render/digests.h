/* The digest of the files that a render reads. Overlays and variants share most of them, so each is read once a run. */
#pragma once

#include "files/workspace.h"

#include <pthread.h>

typedef struct {
    pthread_mutex_t lock;
    Arena arena;
    Map by_path;
} FileDigests;

/* Of their paths, link targets and contents. With `known` NULL, every file is read afresh. Any thread may call it. */
const char *files_digest(Arena *arena, const Workspace *workspace, Strings paths, FileDigests *known);
