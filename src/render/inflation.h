/* The `helmCharts` that kustomize would pull. Those that the user has pulled go into the mirror, where it finds them.
 */
#pragma once

#include "files/mirror.h"
#include "render/render.h"

typedef struct {
    const Tree *tree;  /* in which the archives are folders */
    MirrorFiles files; /* each at its absolute path */
    Strings inputs;    /* the archives, and the files of the folders */
    ChartRequests missing;
    const char *obstacle, *remedy; /* for the first chart that is not there, or NULL */
} Inflation;

Inflation inflation_find(Arena *arena, const RenderOptions *options, Kustomizations layers);
