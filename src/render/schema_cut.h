/* The renderers' shortcut. Most of their work is CRD schemas, which they only copy. So a mirror holds a short mark for
 * each schema, and the schema is put back into the output. */
#pragma once

#include "base/process.h"
#include "files/mirror.h"

typedef struct {
    Arena *arena;
    const Tree *tree;
    MirrorFiles files;
    bool (*may_cut)(const MirrorFile *file, const void *context);
    /* `files` is NULL to render them as they are. */
    ProcessResult (*run)(const MirrorFiles *files, const void *context);
    const void *context;
    bool keeps_marks; /* nobody will read the schemas */
} CutRun;

/* Renders again with whole files if the renderer fails, or does more with a mark than copy it. */
ProcessResult run_without_schemas(CutRun run);
