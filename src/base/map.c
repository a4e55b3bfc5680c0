#include "base/map.h"

#include "base/hash.h"

typedef struct {
    Key key;
    void *value;
} MapEntry;

struct MapSlot {
    uint64_t hash;
    MapEntry *entry;
};

static uint64_t hash_key(Key key)
{
    /* The address varies from run to run, so a file cannot be prepared to collide. */
    static const char seed = 0;
    uint64_t hash = (uintptr_t)&seed;
    for (size_t i = 0; i < COUNT_OF(key.parts) && key.parts[i]; i++)
        hash = hash_text(hash, key.parts[i]);
    return hash;
}

static bool keys_equal(const Key *a, const Key *b)
{
    for (size_t i = 0; i < COUNT_OF(a->parts); i++)
        if (a->parts[i] != b->parts[i] && (!a->parts[i] || !b->parts[i] || !equal(a->parts[i], b->parts[i])))
            return false;
    return true;
}

static MapSlot *find_slot(const Map *map, const Key *key, uint64_t hash)
{
    for (size_t i = hash;; i++) {
        MapSlot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->entry || (slot->hash == hash && keys_equal(&slot->entry->key, key)))
            return slot;
    }
}

static void grow(Arena *arena, Map *map)
{
    Map grown = {.count = map->count, .capacity = MAX(map->capacity * 2, 8)};
    grown.slots = NEW_ARRAY(arena, MapSlot, grown.capacity);
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].entry)
            *find_slot(&grown, &map->slots[i].entry->key, map->slots[i].hash) = map->slots[i];
    *map = grown;
}

static MapEntry *claim(Arena *arena, Map *map, Key key)
{
    if (map->count * 3 >= map->capacity * 2)
        grow(arena, map);
    uint64_t hash = hash_key(key);
    MapSlot *slot = find_slot(map, &key, hash);
    if (!slot->entry) {
        MapEntry *entry = NEW(arena, MapEntry);
        entry->key = key;
        *slot = (MapSlot){hash, entry};
        map->count++;
    }
    return slot->entry;
}

void *map_get(const Map *map, Key key)
{
    const MapEntry *entry = map->count ? find_slot(map, &key, hash_key(key))->entry : NULL;
    return entry ? entry->value : NULL;
}

void map_set(Arena *arena, Map *map, Key key, const void *value)
{
    claim(arena, map, key)->value = (void *)value;
}

bool map_add(Arena *arena, Map *map, Key key)
{
    MapEntry *entry = claim(arena, map, key);
    bool is_new = !entry->value;
    if (is_new)
        entry->value = entry;
    return is_new;
}

void *map_ensure(Arena *arena, Map *map, Key key, size_t size)
{
    MapEntry *entry = claim(arena, map, key);
    if (!entry->value)
        entry->value = arena_zeroed(arena, size);
    return entry->value;
}
