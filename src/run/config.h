/* .hooklint.yaml. Its format is described by schemas/config.schema.json and docs/configuration.md. */
#pragma once

#include "accept/ignore.h"
#include "discovery/plan.h"
#include "kube/release.h"

#define CONFIG_FILE_NAME ".hooklint.yaml"

typedef struct {
    const char *path; /* "" if there is no file */
    const char *namespace, *baseline, *fail_on;
    Releases releases;
    Strings versions; /* of Kubernetes, as they were written: Helm gets their patch numbers */
    AddOnTargets add_ons;

    bool discover, variations;
    Strings excluded; /* absolute patterns */
    Strings chart_folders;
    ConfiguredBundles bundles;
    ConfiguredClusters clusters;
    Level *levels;
    ProvidedObjects provided;
    bool has_target; /* the user chose the releases */
    bool is_for_olm_v1;
    Ignores ignores;
    Strings errors; /* each with its file, line and column */
} Config;

Config config_default(Arena *arena);
/* The nearest file from the working directory up to the top of its repository, or NULL. */
const char *config_find(Arena *arena, const Workspace *workspace);
/* Paths in it are taken from its own folder. */
Config config_read(Arena *arena, const Workspace *workspace, Source *source);
