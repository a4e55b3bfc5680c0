/* The findings of a variation: what it breaks that works without it. */
#pragma once

#include "lint/lint.h"

typedef struct {
    Lint *base;
    Map known; /* the lines at which each rule has reported already */
} Comparison;

/* The rules have run on `base`. */
Comparison comparison_start(Lint *base);
/* Appends the findings that are new, which then are known too. */
void variation_finish(Arena *owner, Comparison *comparison, Lint *lint, const char *bundle_name, Findings *findings);
