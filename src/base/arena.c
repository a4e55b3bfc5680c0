#include "base/arena.h"

#include <unistd.h>

#ifdef HOOKLINT_POISON_ARENAS
#include <sanitizer/asan_interface.h>
enum { RED_ZONE = 8 };
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
enum { RED_ZONE = 0 };
#endif

enum { ALIGNMENT = 8, SMALLEST_BLOCK = 256, LARGEST_BLOCK = 256 << 10 };

struct ArenaBlock {
    ArenaBlock *previous;
};

void out_of_memory(void)
{
    fputs("hooklint: error: out of memory\n", stderr);
    _exit(2);
}

static char *add_block(Arena *arena, size_t size)
{
    ArenaBlock *block = malloc(sizeof *block + size);
    if (!block)
        out_of_memory();
    block->previous = arena->blocks;
    arena->blocks = block;
    ASAN_POISON_MEMORY_REGION(block + 1, size);
    return (char *)(block + 1);
}

void *arena_bytes(Arena *arena, size_t size)
{
    size_t taken = (MAX(size, 1) + RED_ZONE + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    /* Blocks grow with use, so that thousands of small arenas stay small. */
    size_t block_size = MIN(MAX(arena->total / 2, SMALLEST_BLOCK), LARGEST_BLOCK);
    char *memory;
    arena->total += taken;
    if (taken > arena->left && taken > block_size / 2) {
        memory = add_block(arena, taken);
    } else {
        if (taken > arena->left) {
            arena->next = add_block(arena, block_size);
            arena->left = block_size;
        }
        memory = arena->next;
        arena->next += taken;
        arena->left -= taken;
    }
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

void *arena_zeroed(Arena *arena, size_t size)
{
    return memset(arena_bytes(arena, size), 0, size);
}

void *arena_copy(Arena *arena, const void *data, size_t size)
{
    void *copy = arena_bytes(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

void arena_adopt(Arena *arena, Arena *other)
{
    while (other->blocks) {
        ArenaBlock *block = other->blocks;
        other->blocks = block->previous;
        block->previous = arena->blocks;
        arena->blocks = block;
    }
    *other = (Arena){0};
}

void arena_free(Arena *arena)
{
    while (arena->blocks) {
        ArenaBlock *previous = arena->blocks->previous;
        free(arena->blocks);
        arena->blocks = previous;
    }
    *arena = (Arena){0};
}
