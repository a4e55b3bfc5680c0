/* The kinds of failure, such as "timeout": how each reads in a log, and what it means. */
#pragma once

#include "diagnose/prediction.h"

/* Whether it is read as the cause of a failed request. The others are errors of their own, as is a pattern with "". */
bool failure_is_of_call(const char *failure);
/* The patterns of the rule pages, and those of failures that no manifest can cause. */
ErrorPatterns failure_patterns(Arena *arena, const Predictions *predictions);

typedef struct {
    const char *failure; /* "unknown" if no pattern fits */
    size_t end;
} FailureMatch;

/* Of the patterns that start near the start of the text, the one that ends first. */
FailureMatch failure_find(ErrorPatterns patterns, Str text);
const char *failure_meaning(const char *failure);
