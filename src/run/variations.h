/* Checks a chart again with one thing changed, and keeps the findings that only the change brings. */
#pragma once

#include "run/options.h"
#include "run/outcome.h"

/* Those that would be tried, as titles. `untried` counts those past the limit. */
Strings variations_list(Arena *arena, const RunOptions *options, const Unit *unit, const Snapshot *snapshot,
                        size_t *untried);
void variations_check(const RunOptions *options, const Unit *unit, const Snapshot *snapshot, Outcome *outcome);
