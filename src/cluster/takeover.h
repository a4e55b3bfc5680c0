/* Opens the clusters of a group. What a cluster installs is then no unit of its own any more: the search only guessed
 * how it is installed. */
#pragma once

#include "cluster/cluster.h"

/* A cluster that may be closed to save memory, and opened again. */
typedef struct {
    Cluster cluster;
    bool is_open;
    void *notes; /* the caller's */
    Arena arena; /* for what outlives the closing: */
    size_t deployed;
    Strings files;
    Ledger ledger;
} ClusterSlot;

typedef Vec(ClusterSlot *) ClusterSlots;

typedef struct {
    RenderOptions render;
    /* On any thread, once a cluster is open. It may close it. May be NULL. */
    void (*visit)(void *context, ClusterSlot *slot);
    void *context;
} Takeover;

/* Returns the clusters that are not part of another, and takes their files out of the group's units. */
ClusterSlots take_over(Arena *arena, Group *group, const Takeover *takeover);
/* The same for entry points that were found in another way. */
ClusterSlots take_over_from(Arena *arena, EntryPoints entries, Group *group, const Takeover *takeover);
void slot_close(ClusterSlot *slot);
void slot_free(ClusterSlot *slot);
