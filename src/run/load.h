/* Reads, or renders, the files of one unit. */
#pragma once

#include "run/run.h"

typedef struct {
    Arena arena;
    Arena *file_arenas; /* one for each file, since they are read in parallel */
    size_t file_count;
    Manifests manifests; /* the named files first */
    size_t named_count;
    BundleSettings settings;
    Rendering *rendering;
    Strings errors;
    Strings templates; /* found among plain manifests, and not checked */
} Loaded;

/* `loaded` must not move afterwards. */
void load_unit(Loaded *loaded, const Unit *unit, const RunOptions *options, int release);
void loaded_free(Loaded *loaded);
