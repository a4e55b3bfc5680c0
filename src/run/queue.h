/* Runs the jobs of a plan. A unit may yield more units, and a group is finished, and freed, as soon as all of its jobs
 * are loaded. The outcome does not depend on the number of threads. */
#pragma once

#include "discovery/changed.h"
#include "run/job.h"

/* `previous` may be NULL, and `changes` is NULL to report on every unit. */
Outcome queue_run(const RunOptions *options, Plan plan, Previous *previous, const Changes *changes);
