/* Runs a renderer, unless the cache or the memo has its answer for the same inputs. */
#pragma once

#include "render/render.h"

/* For a renderer's environment. Go collects garbage often while its heap is small, which a short run need not do. */
#define RENDERER_COLLECTS_LESS "GOGC=400"

typedef struct {
    const char *program;
    Strings settings; /* whatever the answer depends on beside the program and the input files */
    Strings (*list_inputs)(Arena *arena, const Tree *tree, const void *context);
    ProcessResult (*run)(const void *context);
    const void *context;
    const char *digest; /* from renderer_digest */
} RenderJob;

typedef struct {
    const char *message; /* NULL unless the renderer failed. It may hold secrets: quote it through messages.h */
    Str output;          /* what it printed all the same */
    const char *key;     /* NULL if the failure cannot be remembered */
    bool is_remembered;  /* the message is the summary that was stored */
} RenderFailure;

/* What tells one build of a program from another. */
const char *renderer_identity(Arena *arena, const char *program);
/* Of the job's input files. Jobs that read the same files can share it. */
const char *renderer_digest(Arena *arena, const RenderOptions *options, const RenderJob *job);
/* Sets the rendering's output, or its obstacle if the renderer did not run to its end. */
RenderFailure renderer_run(Rendering *rendering, const RenderOptions *options, RenderJob job);
/* So that the next run does not start the renderer for it. The summary must hold no secret. */
void renderer_remember_failure(const RenderOptions *options, RenderFailure failure, const char *summary);
void renderer_set_output(Rendering *rendering, const RenderOptions *options, Str text);
