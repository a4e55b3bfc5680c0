/* The bundles of a cluster, and what they mean for each other. Each stays a bundle of its own, with its own installer
 * and its own doubts, and borrows what its webhooks need of the others. */
#pragma once

#include "cluster/cluster.h"
#include "wiring/wiring.h"

typedef struct {
    const Install *install;
    const Part *part;
    BundleSettings settings;
    /* Set by members_link: */
    const Wiring *alone;
    ClusterView view;
} Member;

typedef Vec(Member) Members;

/* With the settings of their snapshots. */
Members members_of(Arena *arena, const Cluster *cluster);
/* Also sets `unopened` in their settings. */
void members_link(Arena *arena, Members members);
/* Whether two of them are installed side by side, and are not two forms of one thing. */
bool members_are_neighbours(const Member *a, const Member *b);

/* rivals.c: sets the rivals in each view. Leaves the CRDs on whose versions they agree in the catalog. */
void find_rivals(Arena *arena, Member *const *members, size_t count, ApiCatalog *apis);
