/* The release that --upgrade-from names. It is loaded once, and each bundle links its own view of it. */
#pragma once

#include "run/options.h"
#include "wiring/wiring.h"

typedef struct Previous Previous;

Previous *previous_new(Arena *arena, const RunOptions *options, Units units);
/* It is one bundle, however its files lie. Showing a place in it writes to its sources, so it serves one thread at a
 * time: until previous_release. `namespace` is that of the bundle that upgrades it, or "". */
const Wiring *previous_acquire(Previous *previous, Arena *arena, const char *namespace, int release);
void previous_release(Previous *previous);
/* Frees the snapshots, and appends what went wrong with them. */
void previous_finish(Previous *previous, Strings *errors, Strings *overwrites);
