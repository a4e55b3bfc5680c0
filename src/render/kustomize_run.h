/* One call of `kustomize build`. */
#pragma once

#include "render/inflation.h"
#include "render/renderer.h"

typedef struct {
    Rendering *rendering;
    const RenderOptions *options;
    const char *program;
    const char *helm;   /* NULL unless a layer inflates a chart */
    const char *folder; /* absolute, with links resolved */
    Kustomizations layers;
    Inflation inflation;
} KustomizeRun;

RenderFailure kustomize_run(const KustomizeRun *run);
/* The same build for the user to run. */
Strings kustomize_shown_command(const KustomizeRun *run);
