/* Which kustomizations are installs, by what includes them and what they hold. */
#pragma once

#include "discovery/unit.h"

typedef struct {
    const Tree *tree;
    const Kustomization *kustomization;
    bool is_partial; /* only what cannot be built, or is for tests, includes it */
    bool feeds_olm;
    Coverage coverage; /* of its resources, if it is no install */
} KustomizeRole;

/* Each unit's details are its KustomizeRole. Sets the reason of each, and skips those that are no install. */
void kustomize_assign_roles(Arena *arena, const Tree *tree, Candidates candidates);
/* NULL for a unit of another kind. */
const Kustomization *kustomization_of_unit(const Unit *unit);
