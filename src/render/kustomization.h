/* Kustomizations as written: what each includes, patches and reads. It is known before kustomize runs, which is how a
 * remote base is named rather than fetched. */
#pragma once

#include "base/map.h"
#include "files/tree.h"

typedef struct Kustomization {
    const char *folder, *file;
    Node root; /* absent if the file does not parse */
    Vec(struct Kustomization *) includes;
    Strings resources, other_files;
    Nodes remote, missing; /* entries as written */
    bool is_included, is_component;
    bool is_examined, has_workload, feeds_operator_sdk; /* in its own resources */
} Kustomization;

typedef Vec(Kustomization *) Kustomizations;

/* With all that it includes. `loaded` keeps each folder to one object. NULL if the folder has none. */
Kustomization *kustomization_load(Arena *arena, const Tree *tree, Map *loaded, const char *folder);
/* It and all that it includes, outermost first: the order in which they have the last word on a value. */
Kustomizations kustomization_layers(Arena *arena, const Kustomization *top);
/* The same as copies, for one thread to change. */
Kustomizations kustomization_private_layers(Arena *arena, const Kustomization *top);
/* Every file that building it reads, or would if it were there. */
Strings kustomization_inputs(Arena *arena, const Kustomization *top);
