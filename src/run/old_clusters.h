/* The clusters of the revision that --upgrade-from names. They are opened when the first install is asked for. */
#pragma once

#include "cluster/takeover.h"
#include "run/options.h"

typedef struct {
    const RunOptions *options; /* with the old files */
    Plan plan;
    const char *prefix; /* of their paths, as they are shown */
    Arena arena;
    bool is_open;
    ClusterSlots slots;
    MapOf(const Install) by_name;
} OldClusters;

/* NULL if there was none of that name. For one thread at a time. */
const Install *old_clusters_find(OldClusters *clusters, const char *name, int release);
void old_clusters_free(OldClusters *clusters);
