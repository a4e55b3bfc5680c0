/* A chart as written, and the sets of values that it is linted with. */
#pragma once

#include "discovery/unit.h"

/* Appends the unit, and unless it comes with values of its own, one for each ci/NAME-values.yaml and for the
 * webhook and cert-manager switches that are off by default. */
void chart_add_units(Arena *arena, Unit base, Units *units);
