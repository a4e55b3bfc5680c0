/* What the loading of a folder and of a chart share. Private to this folder. */
#pragma once

#include "cluster/install.h"
#include "files/overlay.h"
#include "render/derived.h"

typedef struct {
    Install *install;
    const Deployment *deployment;
    Arena *arena;
    const char *root;
    Overlay *overlay; /* the files of the run, and those that are derived */
    Map *derived;
    RenderOptions options;
} Loader;

void load_folder(Loader *loader);
void load_chart(Loader *loader);

/* Puts the file into the loader's tree. */
void loader_add_derived(const Loader *loader, const char *path, const DerivedFile *file);
/* A folder that is in no other tree. Its name follows from the content, so the cache finds a render again. */
const char *loader_folder_for(const Loader *loader, const DerivedFile *file);
/* Makes the install's unit one of this kind, and loads it into a new snapshot. */
void loader_load(const Loader *loader, const UnitKind *kind, const char *path);
/* Gives the install an empty snapshot. */
void loader_give_up(const Loader *loader, const char *obstacle, const char *remedy);
