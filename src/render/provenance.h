/* Which file each object of a kustomize build came from, and which layers it passed through. */
#pragma once

#include "render/kustomization.h"
#include "render/rendering.h"

typedef struct {
    const char *path;      /* NULL if kustomize does not say */
    Kustomizations layers; /* those that may have changed the object, outermost first */
} Provenance;

/* Turns the annotations that we asked kustomize for into comments, so that the rules see the objects as built. */
Str provenance_as_comments(Arena *arena, Str output);
/* Writes those comments without kustomize's help, which doubles its time. False unless the name and the kind of each
 * object fit exactly one file. */
bool provenance_by_names(Rendering *rendering, Str *output);
Provenance provenance_of(Rendering *rendering, const Document *document);
