/* A kustomization without its remote resources, which hooklint does not fetch. */
#pragma once

#include "files/mirror.h"
#include "render/kustomization.h"
#include "render/rendering.h"

/* A remote patch or component would change the local objects, so only resources can be left out. */
bool can_leave_out_remotes(const Kustomization *layer);
/* Every file at its absolute path, with an empty file for each remote resource. */
MirrorFiles mirror_without_remotes(Arena *arena, const Tree *tree, Kustomizations layers);
void assume_remotes(Rendering *rendering, Kustomizations layers);
