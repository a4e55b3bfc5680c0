/* The sets of values that a chart is linted with, beside its defaults. */
#pragma once

#include "discovery/unit.h"

/* One for each ci/NAME-values.yaml, and for the webhook and cert-manager switches that are off by default. */
void chart_add_variants(Arena *arena, const Chart *chart, const Unit *base, bool has_callers, Units *units);
