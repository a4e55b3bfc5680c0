/* The release that --upgrade-from names: a path, or a git revision. Each bundle links its own view of the one that it
 * upgrades. */
#pragma once

#include "cluster/install.h"
#include "lint/lint.h"
#include "run/options.h"
#include "run/outcome.h"

typedef struct Previous Previous;

typedef struct {
    const Wiring *wiring; /* NULL if nothing stood in the bundle's place, or that could not be rendered */
    const char *name;     /* NULL if nothing stood there */
    const char *obstacle; /* why it was not rendered, or NULL */
    OldRenders renders;
    struct OldUnits *held;
} PreviousBundle;

/* NULL after an error. `plan` is that of the run. */
Previous *previous_open(Arena *arena, const RunOptions *options, Plan plan, Strings *errors);
/* Showing a place in it writes to its sources, so it serves one thread at a time: until previous_release. */
PreviousBundle previous_acquire(Previous *previous, Arena *arena, const Unit *unit, const Part *part, int release);
/* The same for what a cluster deploys. In a revision, that is the install with the same name. */
PreviousBundle previous_acquire_deployed(Previous *previous, Arena *arena, const Install *install, const Part *part,
                                         int release);
void previous_release(PreviousBundle *bundle);
/* Frees the snapshots, and adds what went wrong with them. */
void previous_finish(Previous *previous, Outcome *outcome);
