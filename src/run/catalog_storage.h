/* The versions in which a cluster has stored objects by the time that it reaches a bundle. A cluster may have come
 * along any of the upgrades, and the API server never takes a version off its list. */
#pragma once

#include "run/catalog_graph.h"

typedef struct {
    KnownStorage known;
    const UpgradeNode *witness; /* the latest bundle that stores in it, or if that is not certain, that has it */
} CarriedVersion;

typedef Vec(CarriedVersion) CarriedVersions;

/* `by_position` has the result for each earlier node. The versions that this bundle drops go into `dropped`, and no
 * further: a cluster that still has them cannot take the upgrade. */
CarriedVersions storage_carry(Arena *arena, const CarriedVersions *by_position, const UpgradeNode *node,
                              UpgradeNodes sources, CarriedVersions *dropped);
