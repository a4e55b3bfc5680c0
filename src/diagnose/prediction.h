/* The error texts that the rule pages predict, and how a text is matched against them. */
#pragma once

#include "lint/page.h"

typedef Vec(const Rule *) Rules;

typedef struct {
    ErrorPatterns *by_rule;
} Predictions;

enum { MOST_CAPTURES = 8 };

typedef struct {
    Str text;
    Str captures[MOST_CAPTURES]; /* what each `*` stands for, but a leading one */
    size_t capture_count;
} PatternMatch;

Predictions predictions_load(Arena *arena);
/* Those with a pattern that occurs in the text. */
Rules predictions_rules_for(Arena *arena, const Predictions *predictions, const char *text);
/* The text before its first `*`, not counting a leading one. */
Str pattern_start(const char *pattern);
/* Only at the start of the text. A `*` at the end of the pattern takes all the rest. */
bool pattern_match(const char *pattern, Str text, PatternMatch *match);
