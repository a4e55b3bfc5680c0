#include "render/name_index.h"

void name_index_add(Arena *arena, NameIndex *index, const char *written, size_t position)
{
    size_t length = strlen(written);
    Positions *positions = &index->patterns;
    if (length && length <= LONGEST_INDEXED_NAME && !strpbrk(written, "*|[(")) {
        positions = map_ensure(arena, &index->by_name, KEY(written), sizeof *positions);
        index->has_length[length] = true;
    }
    vec_push(arena, *positions, position);
}

static int compare_positions(const void *a, const void *b)
{
    const size_t *first = a, *second = b;
    return (*first > *second) - (*first < *second);
}

/* Of very many with one name, the first few must do. */
static void add_some(Arena *arena, Positions *found, const Positions *more)
{
    enum { MOST_OF_ONE_NAME = 256 };
    for (size_t i = 0; more && i < MIN(more->count, MOST_OF_ONE_NAME); i++)
        vec_push(arena, *found, more->items[i]);
}

Positions name_index_find(Arena *arena, const NameIndex *index, const char *rendered)
{
    Positions found = {0};
    size_t total = strnlen(rendered, LONGEST_INDEXED_NAME);
    add_some(arena, &found, &index->patterns);
    for (size_t length = 1; length <= total; length++) {
        for (size_t start = 0; index->has_length[length] && start + length <= total; start++) {
            char part[LONGEST_INDEXED_NAME + 1];
            memcpy(part, rendered + start, length);
            part[length] = '\0';
            add_some(arena, &found, map_get(&index->by_name, KEY(part)));
        }
    }
    vec_sort(found, compare_positions);
    return found;
}
