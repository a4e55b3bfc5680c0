/* Everything on disk that a renderer may read. These lists are for the cache's key, so they err on the long side. */
#pragma once

#include "render/render.h"

/* The chart's files and its values, and also what Helm would fail on: dangling links, pipes and devices. */
Strings chart_possible_inputs(Arena *arena, const Tree *tree, const Chart *chart);
/* The known inputs, and each file that any value of a kustomization or of a plugin's configuration names. */
Strings kustomization_possible_inputs(Arena *arena, const Tree *tree, const Kustomization *top);
