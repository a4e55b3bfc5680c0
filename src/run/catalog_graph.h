/* The bundles of one package, and the upgrades that OLM offers between them. */
#pragma once

#include "run/catalog_packages.h"

typedef struct UpgradeNode UpgradeNode;
typedef Vec(UpgradeNode *) UpgradeNodes;

struct UpgradeNode {
    CatalogRecord *record;
    const CatalogRecord *content; /* the record, or for an entry without objects the folder of the same bundle */
    size_t position;
    UpgradeNodes named, named_by; /* by `replaces` or `skips` */
    Vec(SemverRange) ranges;
    bool names_unknown; /* it upgrades a bundle that is not in the run */
    bool is_reported;
    size_t waits_for; /* while they are put in order */
    bool is_placed;
};

typedef struct {
    UpgradeNodes nodes; /* each after those that it upgrades; a cycle is cut below its lowest version */
    const UpgradeNode *newest;
} UpgradeGraph;

UpgradeGraph upgrade_graph_build(Arena *arena, const Workspace *workspace, const CatalogPackages *all,
                                 const CatalogPackage *package);
/* The nodes from which OLM upgrades to this one, the newest first. Sets `*is_cut` if a range reaches past the limit. */
UpgradeNodes upgrade_graph_sources(Arena *arena, const UpgradeGraph *graph, const UpgradeNode *node, bool *is_cut);
