/* Renders a chart or a kustomization with the user's own helm or kustomize. */
#pragma once

#include "base/process.h"
#include "source/rendering.h"
#include "source/unit.h"
#include "source/workspace.h"

typedef struct {
    const Workspace *workspace;
    const char *cache_folder; /* "" for no cache */
    int time_limit_seconds;
    int release;
    const char *namespace; /* "" to guess one */
    ParseOptions parse;
} RenderOptions;

typedef struct {
    Rendering *rendering;
    const char *namespace;    /* that a chart was rendered for */
    const char *guessed_name; /* its release name, if we made that up */
} Rendered;

Rendered render_chart(Arena *arena, const Unit *unit, const RenderOptions *options);
Rendered render_kustomization(Arena *arena, const Unit *unit, const RenderOptions *options);
