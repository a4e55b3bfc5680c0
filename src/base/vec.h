/* Growing arrays in an arena. A zeroed Vec is empty. A push may move the items. */
#pragma once

#include "base/arena.h"

#define Vec(Type)                                                                                                      \
    struct {                                                                                                           \
        Type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }

static inline void *vec_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (items && count < *capacity)
        return items;
    *capacity = MAX(count * 2, 2);
    void *grown = arena_bytes(arena, *capacity * item_size);
    return items ? memcpy(grown, items, count * item_size) : grown;
}

#define vec_push(arena, vec, ...)                                                                                      \
    do {                                                                                                               \
        (vec).items = vec_make_room(arena, (vec).items, (vec).count, &(vec).capacity, sizeof *(vec).items);            \
        (vec).items[(vec).count] = (__VA_ARGS__);                                                                      \
        (vec).count++;                                                                                                 \
    } while (0)

#define vec_last(vec) ((vec).items[(vec).count - 1])

#define vec_sort(vec, compare)                                                                                         \
    ((vec).count > 1 ? qsort((vec).items, (vec).count, sizeof *(vec).items, compare) : (void)0)

static inline size_t partition_point(const void *items, size_t count, size_t item_size,
                                     bool (*is_before)(const void *item, const void *sought), const void *sought)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (is_before((const char *)items + middle * item_size, sought))
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/* In a sorted Vec, the index of the first item that is not before what is sought. */
#define vec_partition(vec, is_before, sought)                                                                          \
    partition_point((vec).items, (vec).count, sizeof *(vec).items, is_before, sought)

/* Visits the address of each item. */
#define for_each(Type, name, vec) for (Type *name = (vec).items; name && name < (vec).items + (vec).count; name++)

/* Visits each pointer of a Vec of pointers. */
#define for_each_ptr(Type, name, vec)                                                                                  \
    for (Type *const *name##_at = (vec).items, *name = NULL;                                                           \
         name##_at && name##_at < (vec).items + (vec).count && (name = *name##_at, true); name##_at++)

typedef Vec(const char *) Strings;
