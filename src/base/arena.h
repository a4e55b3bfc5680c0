/* Memory that is handed out in order and freed all at once. A zeroed Arena is ready for use. */
#pragma once

#include "base/banned.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *blocks;
    char *next;
    size_t left;
    size_t total;
} Arena;

/* These never return NULL: without memory the process ends with exit code 2. */
void *arena_bytes(Arena *arena, size_t size) __attribute__((returns_nonnull));
void *arena_zeroed(Arena *arena, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *data, size_t size) __attribute__((returns_nonnull));
void arena_free(Arena *arena);
/* Takes over the memory of another arena, which is left empty. */
void arena_adopt(Arena *arena, Arena *other);
_Noreturn void out_of_memory(void);

#define NEW(arena, Type) ((Type *)arena_zeroed(arena, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_zeroed(arena, sizeof(Type) * (count)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
/* For qsort: -1, 0 or 1. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
