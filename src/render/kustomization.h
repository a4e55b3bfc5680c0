/* Kustomizations as written: what each includes, patches and reads. It is known before kustomize runs, which is how a
 * remote base is named rather than fetched. */
#pragma once

#include "base/map.h"
#include "files/tree.h"

/* A local file or folder that a kustomization lists, or that one of its plugins does. */
typedef struct {
    Node at;
    const char *written; /* without a generator's `KEY=` */
    const char *path;
    struct Kustomization *included; /* NULL unless it is a folder with a kustomization */
} KustomizationEntry;

typedef struct Kustomization {
    const char *folder, *file;
    const char *real_folder;                     /* absolute, with links resolved: `..` counts from here */
    Node root;                                   /* absent if the file does not parse */
    Vec(struct Kustomization *) includes;        /* from resources, bases and components */
    Vec(struct Kustomization *) plugin_includes; /* from transformers, generators and validators */
    Strings resources, other_files;
    Strings plugin_files; /* those of other_files that configure a plugin */
    Vec(KustomizationEntry) entries;
    Nodes remote, missing;                 /* entries as written */
    Strings chart_files;                   /* of its helmCharts */
    Vec(KustomizationEntry) remote_charts; /* those that are not on the disk, and where kustomize would put them */
    bool is_component;
} Kustomization;

typedef Vec(Kustomization *) Kustomizations;

/* With all that it includes. `loaded` keeps each folder to one object. NULL if the folder has none. */
Kustomization *kustomization_load(Arena *arena, const Tree *tree, Map *loaded, const char *folder);
/* The files that kustomize would take for the kustomization of a folder. It refuses more than one. */
Strings kustomization_files_in(Arena *arena, const Tree *tree, const char *folder);
/* The file that kustomize opens for a path in the kustomization. */
const char *kustomization_path(Arena *arena, const Tree *tree, const Kustomization *kustomization, const char *written);
/* Whether an entry is YAML itself, and not the path of a file. */
bool kustomization_is_inline(const char *entry);
/* It and all that it includes, outermost first: the order in which they have the last word on a value. */
Kustomizations kustomization_layers(Arena *arena, const Kustomization *top);
/* The name that the layers' prefixes and suffixes make into this one. */
const char *kustomization_written_name(Arena *arena, Kustomizations layers, const char *name);
/* Every file that building it reads, or would if it were there. */
Strings kustomization_inputs(Arena *arena, const Kustomization *top);
