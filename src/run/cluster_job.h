/* The clusters of one group. They are opened before its jobs start, and checked once its siblings are known. */
#pragma once

#include "cluster/takeover.h"
#include "discovery/changed.h"
#include "run/job.h"

typedef struct {
    JobContext *context;
    const Changes *changes; /* NULL to report on all */
    ClusterSlots slots;
    const Siblings *siblings;
} ClusterJobs;

/* Takes what they install out of the group, and tells the context where releases could not be opened. */
void clusters_start(Arena *arena, ClusterJobs *clusters, Group *group);
/* For the jobs that found a deployer's objects only in what they loaded. Withdraws those that they install. */
void clusters_start_late(Arena *arena, ClusterJobs *clusters, const Group *group, Jobs jobs);
/* Whether a change touches any of them. */
bool clusters_are_reported(const ClusterJobs *clusters);
void clusters_inventories(Arena *arena, const ClusterJobs *clusters, Inventories *inventories);
void clusters_finish(ClusterJobs *clusters, const Siblings *siblings, Outcome *outcome);
/* Once no job needs their inventories any more. */
void clusters_free(ClusterJobs *clusters);
