/* Several bundles may show one cause: the overlays of a base, or a chart with different values. */
#pragma once

#include "lint/finding.h"

/* Sorts the findings by place, and keeps one for each cause. The others become its twins. Those that are accepted
 * already merge only with each other. */
void findings_merge(Arena *arena, Findings *findings);
