/* Runs the rules about upgrades along the edges of one package. */
#pragma once

#include "run/catalog_graph.h"
#include "run/options.h"
#include "run/outcome.h"

/* Returns the number of upgrades that were checked. */
size_t check_upgrades(const RunOptions *options, const UpgradeGraph *graph, Outcome *outcome);
