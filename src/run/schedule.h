/* Runs the jobs of a plan. Each is first checked alone. One that misses something is checked again if a sibling
 * offers it, and examples come last, since they need everyone's CRDs. */
#pragma once

#include "run/job.h"

typedef Vec(Job) Jobs;

/* `changes` is NULL to report on every unit. The caller frees each job's arena. */
Jobs schedule_run(Arena *arena, const RunOptions *options, Units units, Units previous, const Changes *changes);
