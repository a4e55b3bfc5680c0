/* The patches that the layers of a kustomization list. The output does not show a patch that matched nothing. */
#pragma once

#include "render/rendering.h"

/* The entries that have a target, each with its text under `patch`, even if that is in a file. Empty unless a target
 * names a version. */
Nodes written_patches(Rendering *rendering);
