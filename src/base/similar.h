/* Whether one name is probably a typo for another. */
#pragma once

#include "base/str.h"

/* One wrong, missing, extra or swapped character (two in a long name), or the wrong case. */
bool is_typo(const char *a, const char *b);
/* How many characters both texts start with. */
size_t shared_start(const char *a, const char *b);
/* Those, and the others that both end with. */
size_t shared_ends(const char *a, const char *b);
/* The word of a space-separated list that `text` is a typo for, or NULL. */
const char *closest_word(Arena *arena, const char *text, const char *words);
