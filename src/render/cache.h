/* Runs a renderer, or takes its last answer for the same inputs from a folder outside the tree. */
#pragma once

#include "render/render.h"

typedef struct {
    const char *program;
    Strings settings; /* whatever the answer depends on beside the program and the input files */
    ProcessResult (*run)(void *context);
    void *context;
} RenderJob;

/* $HOOKLINT_CACHE_DIR, else hooklint/ in the user's cache folder; "" if there is none. */
const char *cache_default_folder(Arena *arena);
/* Sets the rendering's output, from which credentials have been removed, so that a cached run and a fresh one see the
 * same text. Returns the renderer's complaint if it failed, or NULL. */
const char *render_cached(Rendering *rendering, const RenderOptions *options, RenderJob job);
