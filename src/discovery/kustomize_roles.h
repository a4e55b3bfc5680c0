/* What a kustomization is for. */
#pragma once

#include "render/kustomization.h"

/* What only operator-sdk's input includes is still the top of an install. */
void kustomization_mark_included(Arena *arena, Kustomizations all);
bool kustomization_holds_workload(Arena *arena, const Kustomization *top);
/* It feeds operator-sdk, which makes the bundle that is really installed. */
bool kustomization_feeds_operator_sdk(Arena *arena, const Kustomization *top);
