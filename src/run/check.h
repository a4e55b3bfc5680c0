/* Links one bundle, runs the rules on it, and keeps what outlives it. */
#pragma once

#include "cluster/install.h"
#include "run/outcome.h"
#include "run/previous.h"

typedef struct {
    const RunOptions *options;
    Previous *previous; /* NULL without --upgrade-from */
    const Unit *unit;
    const Snapshot *snapshot;
    const Part *part;
    int release;
    const Install *install; /* NULL unless it is part of a cluster */
    const Map *unopened;    /* as in BundleSettings */
    /* Set by bundle_link: */
    Arena arena;
    PreviousBundle old;
    const Wiring *wiring;
} LinkedBundle;

BundleSettings bundle_settings(const RunOptions *options, const Unit *unit, const Snapshot *snapshot, int release);
/* `linked` must not move until bundle_unlink. */
void bundle_link(LinkedBundle *linked, Surroundings around);
void bundle_check(LinkedBundle *linked, Outcome *outcome);
void bundle_unlink(LinkedBundle *linked);
