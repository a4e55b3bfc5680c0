#include "base/similar.h"

static bool within_edits(const char *a, const char *b, int edits)
{
    for (; *a && to_lower(*a) == to_lower(*b); a++)
        b++;
    if (!*a && !*b)
        return true;
    if (!edits--)
        return false;
    bool swapped = *a && *b && to_lower(a[0]) == to_lower(b[1]) && to_lower(a[1]) == to_lower(b[0]);
    return (*a && within_edits(a + 1, b, edits)) || (*b && within_edits(a, b + 1, edits)) ||
           (*a && *b && within_edits(a + 1, b + 1, edits)) || (swapped && within_edits(a + 2, b + 2, edits));
}

bool is_typo(const char *a, const char *b)
{
    size_t shorter = MIN(strlen(a), strlen(b));
    return !equal(a, b) && within_edits(a, b, shorter >= 10 ? 2 : shorter >= 3);
}

const char *closest_word(Arena *arena, const char *text, const char *words)
{
    Strings candidates = split(arena, words, ' ');
    const char *closest = NULL;
    for_each_ptr (const char, word, candidates)
        if (is_typo(text, word) && (!closest || within_edits(text, word, 1)))
            closest = word;
    return closest;
}

size_t shared_start(const char *a, const char *b)
{
    size_t count = 0;
    while (a[count] && a[count] == b[count])
        count++;
    return count;
}

size_t shared_ends(const char *a, const char *b)
{
    size_t start = shared_start(a, b), count = start;
    for (size_t i = strlen(a), j = strlen(b); i > start && j > start && a[--i] == b[--j];)
        count++;
    return count;
}
