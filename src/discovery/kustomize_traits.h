/* What a kustomization holds, as far as its text shows without a build. Parsing every CRD here would cost as much as
 * the lint. */
#pragma once

#include "render/kustomization.h"

typedef enum {
    TRAIT_WORKLOAD = 1 << 0,
    TRAIT_WEBHOOK = 1 << 1,
    TRAIT_SETS_NAMESPACE = 1 << 2,
    TRAIT_SCAFFOLD_NAMESPACE = 1 << 3, /* as a generator wrote it, for another layer to replace */
    TRAIT_SDK_INPUT = 1 << 4,          /* operator-sdk makes an OLM bundle of it */
    TRAIT_UNBUILDABLE = 1 << 5,        /* offline, or from this checkout */
    TRAIT_CERTIFICATE = 1 << 6,
    TRAIT_OBJECTS = 1 << 7, /* some resource is there */
} Trait;

/* Of one layer, without those that it includes. */
unsigned kustomization_traits(const Tree *tree, const Kustomization *layer);
/* The real paths of the entries that are commented out, as in `#- ../certmanager`. */
Strings kustomization_commented_entries(Arena *arena, const Tree *tree, const Kustomization *layer);
