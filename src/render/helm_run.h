/* One call of `helm template`. */
#pragma once

#include "render/completion.h"
#include "render/renderer.h"
#include "render/variations.h"

typedef struct HelmRun {
    Rendering *rendering;
    RenderOptions options;
    Completion completion;
    const char *program, *release_name, *namespace;
    bool skips_schema;          /* values.schema.json */
    const Variation *variation; /* NULL for none */
    const char *digest;         /* of the chart's files, which its variations share; NULL until the first call */
} HelmRun;

RenderFailure helm_run(HelmRun *run);
/* The same render for the user to run, without the values that they gave with --set. */
Strings helm_shown_command(const HelmRun *run);
