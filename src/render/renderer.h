/* Runs a renderer, unless the cache or the memo has its answer for the same inputs. */
#pragma once

#include "render/render.h"

typedef struct {
    const char *program;
    Strings settings; /* whatever the answer depends on beside the program and the input files */
    Strings (*list_inputs)(Arena *arena, const Tree *tree, const void *context);
    ProcessResult (*run)(const void *context);
    const void *context;
} RenderJob;

typedef struct {
    const char *message; /* NULL unless the renderer failed. It may hold secrets: quote it through messages.h */
    Str output;          /* what it printed all the same */
} RenderFailure;

/* Sets the rendering's output, or its obstacle if the renderer did not run to its end. */
RenderFailure renderer_run(Rendering *rendering, const RenderOptions *options, RenderJob job);
void renderer_set_output(Rendering *rendering, const RenderOptions *options, Str text);
