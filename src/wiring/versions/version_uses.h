/* What the files that look for API versions share. */
#pragma once

#include "wiring/model.h"

/* Fills in the type, its state and the fix. The state is API_UNKNOWN where nothing can be said. */
VersionUse judge_use(Wiring *wiring, VersionUse use);
/* For a mapping with `apiVersion` and `kind`. */
VersionUse judge_typed(Wiring *wiring, UseKind kind, const Object *object, Node typed);
/* Keeps a use unless its version is served, or unknown. */
void record_use(Wiring *wiring, VersionUse use);

void find_embedded_uses(Wiring *wiring, const Object *object);
void find_policy_uses(Wiring *wiring, const Object *object);
/* For the patches that are applied to one set of objects. `object` is NULL for those of kustomization files. */
void find_patch_uses(Wiring *wiring, const Object *object, Nodes patches);
