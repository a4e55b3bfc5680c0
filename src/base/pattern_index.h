/* Narrows thousands of path patterns down to the few that could match a text. A zeroed index is empty. */
#pragma once

#include "base/map.h"

typedef Vec(void *) PatternValues;

typedef struct {
    Map by_word;
    PatternValues unindexed;
} PatternIndex;

/* The pattern is as for path_matches, or a folder that stands for all below it. */
void pattern_index_add(Arena *arena, PatternIndex *index, const char *pattern, const void *value);
/* Appends the values of the patterns that may match, some perhaps twice. */
void pattern_index_find(Arena *arena, const PatternIndex *index, const char *text, PatternValues *found);
