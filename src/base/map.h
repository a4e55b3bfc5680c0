/* A hash map from up to four strings to a pointer. A zeroed Map is empty. It cannot be iterated, so no output can
 * depend on its order. Keys are not copied. */
#pragma once

#include "base/str.h"

typedef struct {
    const char *parts[4];
} Key;

#define KEY(...) ((Key){{__VA_ARGS__}})

typedef struct MapSlot MapSlot;

typedef struct {
    MapSlot *slots;
    size_t count, capacity;
} Map;

void *map_get(const Map *map, Key key);
void map_set(Arena *arena, Map *map, Key key, const void *value);
/* Use as a set: true if the key is new. */
bool map_add(Arena *arena, Map *map, Key key);
/* The value for the key, first made of `size` zeroed bytes if there is none. */
void *map_ensure(Arena *arena, Map *map, Key key, size_t size);

/* A Map whose values have one type, so that the compiler checks its users. `value` is never read. */
#define MapOf(Type)                                                                                                    \
    union {                                                                                                            \
        Map map;                                                                                                       \
        Type *value;                                                                                                   \
    }
#define typed_get(typed, key) ((__typeof__((typed).value))map_get(&(typed).map, key))
#define typed_set(arena, typed, key, pointer) map_set(arena, &(typed).map, key, true ? (pointer) : (typed).value)
#define typed_ensure(arena, typed, key)                                                                                \
    ((__typeof__((typed).value))map_ensure(arena, &(typed).map, key, sizeof *(typed).value))
