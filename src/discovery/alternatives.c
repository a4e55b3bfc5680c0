#include "discovery/alternatives.h"

#include "kube/identities.h"

/* A file or a folder. */
typedef struct {
    const char *name; /* NULL for the named files */
    Manifests manifests;
    Identities identities;
    bool has_workload;
} Piece;

typedef Vec(Piece) Pieces;

/* How many pieces of one folder define each object. */
typedef struct {
    Identities all;
    size_t *counts;
} Definitions;

static Identities identities_of_manifests(Arena *arena, Manifests manifests)
{
    Identities identities = {0};
    for_each_ptr (Manifest, manifest, manifests)
        for_each_ptr (Object, object, manifest->objects)
            if (object->kind != KIND_NAMESPACE)
                vec_push(arena, identities, identity_of(object->kind_name, object->name));
    identities_settle(&identities);
    return identities;
}

static Piece piece_of(Arena *arena, const char *name, Manifests manifests)
{
    Piece piece = {name, manifests, identities_of_manifests(arena, manifests), false};
    for_each_ptr (Manifest, manifest, manifests)
        for_each_ptr (Object, object, manifest->objects)
            piece.has_workload |= object->kind == KIND_WORKLOAD;
    return piece;
}

static size_t *count_of(const Definitions *definitions, uint64_t identity)
{
    size_t low = 0, high = definitions->all.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (definitions->all.items[middle] <= identity)
            low = middle;
        else
            high = middle;
    }
    return &definitions->counts[low];
}

static Definitions count_definitions(Arena *arena, Pieces pieces)
{
    Definitions definitions = {0};
    for_each (const Piece, piece, pieces)
        for_each (const uint64_t, identity, piece->identities)
            vec_push(arena, definitions.all, *identity);
    identities_settle(&definitions.all);
    definitions.counts = NEW_ARRAY(arena, size_t, definitions.all.count);
    for_each (const Piece, piece, pieces)
        for_each (const uint64_t, identity, piece->identities)
            ++*count_of(&definitions, *identity);
    return definitions;
}

/* One object in common is a duplicate, not an alternative. */
static bool is_alternative(const Definitions *definitions, const Piece *piece)
{
    size_t shared = 0;
    for_each (const uint64_t, identity, piece->identities)
        shared += *count_of(definitions, *identity) > 1;
    return piece->name && shared >= 2 && shared * 2 >= piece->identities.count;
}

static int larger_first(const void *a, const void *b)
{
    const Piece *first = *(const Piece *const *)a, *second = *(const Piece *const *)b;
    size_t x = first->identities.count, y = second->identities.count;
    return x != y ? (x < y) - (x > y) : (first > second) - (first < second);
}

/* Moves the alternatives to `done`, and returns the rest as one. Taking the largest first lets an all-in-one file go
 * and its pieces stay together; of several whole installs, the last goes too. */
static Manifests take_alternatives(Arena *arena, Pieces pieces, Pieces *done)
{
    Definitions definitions = count_definitions(arena, pieces);
    Vec(Piece *) candidates = {0};
    for_each (Piece, piece, pieces)
        if (is_alternative(&definitions, piece))
            vec_push(arena, candidates, piece);
    vec_sort(candidates, larger_first);
    size_t smallest_taken = SIZE_MAX;
    for_each_ptr (Piece, piece, candidates) {
        if (!is_alternative(&definitions, piece) &&
            !(piece->has_workload && piece->identities.count * 3 / 2 >= smallest_taken))
            continue;
        for_each (const uint64_t, identity, piece->identities)
            --*count_of(&definitions, *identity);
        smallest_taken = piece->has_workload ? piece->identities.count : smallest_taken;
        vec_push(arena, *done, *piece);
        piece->manifests.count = 0;
    }
    Manifests rest = {0};
    for_each (const Piece, piece, pieces)
        for_each_ptr (Manifest, manifest, piece->manifests)
            vec_push(arena, rest, manifest);
    return rest;
}

/* `manifests` share the first `prefix` bytes of their paths, and those of one subfolder are neighbours. */
static Manifests split_folder(Arena *arena, Manifests manifests, size_t prefix, Pieces pieces, Pieces *done)
{
    for (size_t first = 0, end; first < manifests.count; first = end) {
        const char *path = manifests.items[first]->source->path;
        size_t length = prefix + strcspn(path + prefix, "/");
        for (end = first + 1; path[length] && end < manifests.count &&
                              strncmp(manifests.items[end]->source->path, path, length + 1) == 0;)
            end++;
        Manifests own = {manifests.items + first, end - first, 0};
        if (path[length])
            own = split_folder(arena, own, length + 1, (Pieces){0}, done);
        if (!pieces.count && end - first == manifests.count)
            return own;
        vec_push(arena, pieces, piece_of(arena, str_copy(arena, (Str){path, length}), own));
    }
    return take_alternatives(arena, pieces, done);
}

Parts split_alternatives(Arena *arena, Manifests manifests, size_t named_count)
{
    Pieces done = {0}, named = {0};
    if (manifests.items && manifests.count > named_count) {
        if (named_count)
            vec_push(arena, named, piece_of(arena, NULL, (Manifests){manifests.items, named_count, 0}));
        manifests = split_folder(arena, (Manifests){manifests.items + named_count, manifests.count - named_count, 0}, 0,
                                 named, &done);
    }
    Parts parts = {0};
    for_each (const Piece, piece, done)
        vec_push(arena, parts,
                 (Part){piece->name, "an alternative: the files next to it define mostly the same objects", piece->name,
                        piece->manifests, !piece->has_workload});
    vec_push(arena, parts, (Part){.scope = "", .manifests = manifests});
    return parts;
}
