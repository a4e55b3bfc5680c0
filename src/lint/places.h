/* The places of a finding that lie behind those which its rule reported: in helpers, values, comments and Go code. */
#pragma once

#include "lint/lint.h"

void place_set_position(Arena *owner, Place *place, Source *source, Range range);
/* It may change the advice and the level, and drop the edits. */
void places_lead_on(Arena *owner, Lint *lint, const Draft *draft, Finding *finding);
/* The other places keep their order. */
void finding_show_first(Finding *finding, size_t index);
/* Once fingerprints, ignores and the baseline have had the findings as the rules reported them. Those that one
 * commented-out entry causes become one. */
void places_put_first(Arena *arena, Findings *findings);
