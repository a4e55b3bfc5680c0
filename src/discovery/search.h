/* Walks a folder and sorts what it holds by its layout. Nothing is parsed here. */
#pragma once

#include "files/names.h"
#include "files/workspace.h"

typedef struct {
    const char *path, *cause;
} Unreadable;

typedef struct {
    Strings charts, olm_bundles, kustomizations; /* folders */
    Strings manifests;
    Strings examples; /* Markdown, and manifests in folders of samples and docs */
    Vec(Unreadable) unreadable;
    Vec(Unreadable) unfollowed; /* links that lead nowhere, or to a folder outside */
} Found;

typedef struct {
    const Workspace *workspace;
    Strings excluded; /* absolute patterns */
} SearchOptions;

void search_folder(Arena *arena, const char *folder, const SearchOptions *options, Found *found);

/* The manifests of an OLM bundle. Returns an error or NULL. */
const char *search_olm_manifests(Arena *arena, const char *bundle, Strings *files, const char **annotations);
