/* Splits plain manifests into bundles. Subfolders join their parent; a file or folder that defines largely the same
 * objects as its neighbours is an alternative to them, and so a bundle of its own. */
#pragma once

#include "kube/identities.h"
#include "kube/manifest.h"

typedef struct {
    const char *name; /* NULL for what is left once the alternatives are taken out */
    Manifests manifests;
    Identities identities;
    bool has_workload;
} Part;

typedef Vec(Part) Parts;

/* The first `named_count` manifests stay together, in the last part. */
Parts split_alternatives(Arena *arena, Manifests manifests, size_t named_count);
Identities identities_of_manifests(Arena *arena, Manifests manifests);
