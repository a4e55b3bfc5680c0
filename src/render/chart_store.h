/* The charts that the user has pulled: the folders of --chart-dir, then Helm's repository cache. Nothing is fetched. */
#pragma once

#include "files/tree.h"

#define SUGGESTED_CHART_FOLDER ".charts"

typedef struct ChartStore ChartStore;

typedef struct {
    const char *repository;     /* https://..., oci://... without the chart's name, or "" */
    const char *name, *version; /* a version, an OCI tag, `sha256:...` or a range; "" for the newest */
} ChartRequest;

typedef Vec(ChartRequest) ChartRequests;

/* Lists each folder once. One that does not exist holds no charts yet. The store never changes, so any thread may use
 * it. */
const ChartStore *chart_store_open(Arena *arena, const Tree *tree, Strings folders);
/* The archive or folder of the version that Helm would choose, or NULL. The store may be NULL. A pulled chart does not
 * say where it came from, so the repository is not compared. */
const char *chart_store_find(const ChartStore *store, Arena *arena, ChartRequest request);
/* Makes the tree one in which what was found is a folder. Returns why it cannot be used, or NULL. */
const char *pulled_chart_open(Arena *arena, const Tree **tree, const char *path);
/* Puts the chart into the first folder, or a suggested one. It is safe to paste into a shell, and has no credentials.
 */
const char *chart_pull_command(const ChartStore *store, Arena *arena, ChartRequest request);
