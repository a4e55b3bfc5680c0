#include "discovery/alternatives.h"

/* How many parts of one folder define each object. */
typedef struct {
    Identities all;
    size_t *counts;
} Census;

Identities identities_of_manifests(Arena *arena, Manifests manifests)
{
    Identities identities = {0};
    for_each_ptr (Manifest, manifest, manifests)
        for_each_ptr (Object, object, manifest->objects)
            if (object->kind != KIND_NAMESPACE)
                vec_push(arena, identities, identity_of(object->kind_name, object->name));
    identities_settle(&identities);
    return identities;
}

static Part part_of(Arena *arena, const char *name, Manifests manifests)
{
    Part part = {name, manifests, identities_of_manifests(arena, manifests), false};
    for_each_ptr (Manifest, manifest, manifests)
        for_each_ptr (Object, object, manifest->objects)
            part.has_workload |= object->kind == KIND_WORKLOAD;
    return part;
}

static size_t *count_of(const Census *census, uint64_t identity)
{
    size_t low = 0, high = census->all.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (census->all.items[middle] <= identity)
            low = middle;
        else
            high = middle;
    }
    return &census->counts[low];
}

static Census take_census(Arena *arena, Parts parts)
{
    Census census = {0};
    for_each (const Part, part, parts)
        for_each (const uint64_t, identity, part->identities)
            vec_push(arena, census.all, *identity);
    identities_settle(&census.all);
    census.counts = NEW_ARRAY(arena, size_t, census.all.count);
    for_each (const Part, part, parts)
        for_each (const uint64_t, identity, part->identities)
            ++*count_of(&census, *identity);
    return census;
}

/* One object in common is a duplicate, not an alternative. */
static bool is_alternative(const Census *census, const Part *part)
{
    size_t shared = 0;
    for_each (const uint64_t, identity, part->identities)
        shared += *count_of(census, *identity) > 1;
    return part->name && shared >= 2 && shared * 2 >= part->identities.count;
}

static int larger_first(const void *a, const void *b)
{
    const Part *first = *(const Part *const *)a, *second = *(const Part *const *)b;
    size_t x = first->identities.count, y = second->identities.count;
    return x != y ? (x < y) - (x > y) : (first > second) - (first < second);
}

/* Moves the alternatives to `done`, and returns the rest as one. Taking the largest first lets an all-in-one file go
 * and its pieces stay together; of several whole installs, the last goes too. */
static Manifests take_alternatives(Arena *arena, Parts parts, Parts *done)
{
    Census census = take_census(arena, parts);
    Vec(Part *) candidates = {0};
    for_each (Part, part, parts)
        if (is_alternative(&census, part))
            vec_push(arena, candidates, part);
    vec_sort(candidates, larger_first);
    size_t smallest_taken = SIZE_MAX;
    for_each_ptr (Part, part, candidates) {
        if (!is_alternative(&census, part) && !(part->has_workload && part->identities.count * 3 / 2 >= smallest_taken))
            continue;
        for_each (const uint64_t, identity, part->identities)
            --*count_of(&census, *identity);
        smallest_taken = part->has_workload ? part->identities.count : smallest_taken;
        vec_push(arena, *done, *part);
        part->manifests.count = 0;
    }
    Manifests rest = {0};
    for_each (const Part, part, parts)
        for_each_ptr (Manifest, manifest, part->manifests)
            vec_push(arena, rest, manifest);
    return rest;
}

/* `manifests` share the first `prefix` bytes of their paths, and those of one subfolder are neighbours. */
static Manifests split_folder(Arena *arena, Manifests manifests, size_t prefix, Parts parts, Parts *done)
{
    for (size_t first = 0, end; first < manifests.count; first = end) {
        const char *path = manifests.items[first]->source->path;
        size_t length = prefix + strcspn(path + prefix, "/");
        for (end = first + 1; path[length] && end < manifests.count &&
                              strncmp(manifests.items[end]->source->path, path, length + 1) == 0;)
            end++;
        Manifests own = {manifests.items + first, end - first, 0};
        if (path[length])
            own = split_folder(arena, own, length + 1, (Parts){0}, done);
        if (!parts.count && end - first == manifests.count)
            return own;
        vec_push(arena, parts, part_of(arena, str_copy(arena, (Str){path, length}), own));
    }
    return take_alternatives(arena, parts, done);
}

Parts split_alternatives(Arena *arena, Manifests manifests, size_t named_count)
{
    Parts done = {0}, named = {0};
    if (manifests.items && manifests.count > named_count) {
        if (named_count)
            vec_push(arena, named, part_of(arena, NULL, (Manifests){manifests.items, named_count, 0}));
        manifests = split_folder(arena, (Manifests){manifests.items + named_count, manifests.count - named_count, 0}, 0,
                                 named, &done);
    }
    vec_push(arena, done, (Part){.manifests = manifests, .has_workload = true});
    return done;
}
