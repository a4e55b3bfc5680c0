/* What a deployer takes from a folder that has no kustomization. */
#pragma once

#include "files/workspace.h"

typedef struct {
    const char *extensions; /* with a space between them */
    bool recurses;
    bool takes_kustomizations; /* a folder below that has one is taken as a whole */
} FolderScan;

/* None if the folder has a kustomization. Hidden entries, charts and files without manifests are left out. */
Strings folder_resources(Arena *arena, const Workspace *workspace, const char *folder, FolderScan scan);
