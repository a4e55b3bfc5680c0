/* --upgrades and --latest: what needs all the OLM bundles of a group at once. */
#pragma once

#include "run/job.h"

/* Appends the jobs that a commit does not touch, and that lie beside a bundle that it does. */
void catalog_add_neighbours(Arena *arena, const RunOptions *options, Jobs jobs, Jobs *due);
/* Once the jobs have run. With --latest, it takes back what the older bundles have reported. */
void catalog_finish(const RunOptions *options, Jobs jobs, Outcome *outcome);
