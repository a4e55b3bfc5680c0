#include "run/pairs.h"

#include "base/path.h"

/* A place is a path from the root of its release. */
static const char *place_below(Arena *arena, const Pairs *pairs, const char *root, const char *path)
{
    return path_relative(arena, workspace_absolute(arena, pairs->workspace, path),
                         workspace_absolute(arena, pairs->workspace, root));
}

static const char *old_place(Arena *arena, const Pairs *pairs, const char *path)
{
    return place_below(arena, pairs, pairs->old_root ? pairs->old_root : ".", path);
}

/* An old folder stands for the path that was named, or for the working directory. */
static Strings new_roots(Arena *arena, const Pairs *pairs)
{
    Strings roots = {0};
    if (pairs->old_root && pairs->roots.count == 1)
        vec_push(arena, roots, pairs->roots.items[0]);
    vec_push(arena, roots, ".");
    return roots;
}

static void *find_by_place(const Pairs *pairs, const Map *by_place, const char *path, const char *kind)
{
    Arena scratch = {0};
    Strings roots = new_roots(&scratch, pairs);
    void *found = NULL;
    for (size_t i = 0; !found && i < roots.count; i++)
        found = map_get(by_place, KEY(place_below(&scratch, pairs, roots.items[i], path), kind));
    arena_free(&scratch);
    return found;
}

void pairs_index(Arena *arena, Pairs *pairs, Units old, Units new)
{
    Map paired = {0}, names = {0};
    for_each_ptr (Unit, unit, old)
        map_set(arena, &pairs->by_place, KEY(old_place(arena, pairs, unit->path), unit->kind->name), unit);
    for_each_ptr (Unit, unit, new) {
        const Unit *found = find_by_place(pairs, &pairs->by_place, unit->path, unit->kind->name);
        if (found)
            map_add(arena, &paired, KEY(found->path, found->kind->name));
    }
    pairs->has_pair = paired.count > 0;
    for_each_ptr (Unit, unit, old) {
        Key name = KEY(path_name(unit->path), unit->kind->name);
        if (!map_get(&paired, KEY(unit->path, unit->kind->name)))
            map_set(arena, &pairs->moved_by_name, name, map_add(arena, &names, name) ? unit : NULL);
    }
}

const Unit *pairs_find_unit(const Pairs *pairs, const Unit *new)
{
    const Unit *found = find_by_place(pairs, &pairs->by_place, new->path, new->kind->name);
    return found ? found : map_get(&pairs->moved_by_name, KEY(path_name(new->path), new->kind->name));
}

static bool is_still_there(Arena *arena, const Pairs *pairs, const char *place)
{
    Strings roots = new_roots(arena, pairs);
    for_each_ptr (const char, root, roots)
        if (tree_type(pairs->workspace->tree, path_join(arena, root, place)) != FILE_MISSING)
            return true;
    return false;
}

PartIndex pairs_index_parts(Arena *arena, const Pairs *pairs, Parts old)
{
    PartIndex index = {.parts = old};
    for_each (const Part, part, old) {
        bool is_orphan = true;
        for_each_ptr (Manifest, manifest, part->manifests) {
            const char *place = old_place(arena, pairs, manifest->source->path);
            if (!manifest->objects.count || !is_still_there(arena, pairs, place))
                continue;
            is_orphan = false;
            /* A file that several installs share does not tell which of them this is. */
            map_set(arena, &index.by_file, KEY(place, ""),
                    map_add(arena, &index.by_file, KEY(place, "seen")) ? part : NULL);
        }
        for (size_t i = 0; is_orphan && i < part->manifests.count; i++)
            for_each_ptr (Object, object, part->manifests.items[i]->objects)
                map_set(arena, &index.orphans_by_object, KEY(object->kind_name, object->name), part);
    }
    return index;
}

typedef struct {
    Arena *arena;
    Parts parts;
    bool *has_part;
    Map objects;
} Taken;

static void take(Taken *taken, const PartIndex *index, const Part *part)
{
    if (!part || taken->has_part[part - index->parts.items])
        return;
    taken->has_part[part - index->parts.items] = true;
    vec_push(taken->arena, taken->parts, *part);
    for_each_ptr (Manifest, manifest, part->manifests)
        for_each_ptr (Object, object, manifest->objects)
            map_add(taken->arena, &taken->objects, KEY(object->kind_name, object->name));
}

Parts pairs_find_parts(Arena *arena, const Pairs *pairs, const PartIndex *index, const Part *new)
{
    Taken taken = {.arena = arena, .has_part = NEW_ARRAY(arena, bool, index->parts.count)};
    for_each_ptr (Manifest, manifest, new->manifests)
        take(&taken, index, find_by_place(pairs, &index->by_file, manifest->source->path, ""));
    for_each_ptr (Manifest, manifest, new->manifests)
        for_each_ptr (Object, object, manifest->objects)
            if (!map_get(&taken.objects, KEY(object->kind_name, object->name)))
                take(&taken, index, map_get(&index->orphans_by_object, KEY(object->kind_name, object->name)));
    return taken.parts;
}
