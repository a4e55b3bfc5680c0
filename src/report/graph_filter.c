#include "report/graph_filter.h"

#include "base/similar.h"
#include "report/graph_fold.h"

/* Each as KIND/NAME. */
static Strings objects_of(Arena *arena, const Chain *chain)
{
    Strings objects = {0};
    vec_push(arena, objects, format(arena, "%s/%s", chain->owner_kind, chain->owner_name));
    if (chain->kind == CALLER_ADMISSION)
        vec_push(arena, objects, format(arena, "webhook/%s", chain->name));
    for_each (const Step, step, chain->steps) {
        const char *kind = text_before(arena, step->identity, '/');
        if (*kind)
            vec_push(arena, objects, format(arena, "%s/%s", kind, text_after(text_after(step->identity, '/'), '/')));
    }
    return objects;
}

/* The case of the kind does not matter, as in kubectl. */
static bool names_object(Arena *arena, const char *given, const char *object)
{
    const char *name = text_after(object, '/');
    return equal(given, name) || (equal(text_after(given, '/'), name) &&
                                  equal_ignoring_case(text_before(arena, given, '/'), text_before(arena, object, '/')));
}

static bool has_any_object(const Chain *chain, Strings wanted)
{
    Arena scratch = {0};
    Strings objects = objects_of(&scratch, chain);
    bool found = false;
    for_each_ptr (const char, given, wanted)
        for_each_ptr (const char, object, objects)
            found |= names_object(&scratch, given, object);
    arena_free(&scratch);
    return found;
}

Chains graph_only_objects(Arena *arena, const Chains *chains, Strings objects)
{
    Chains kept = {0};
    for_each (const Chain, chain, *chains)
        if (has_any_object(chain, objects))
            vec_push(arena, kept, *chain);
    return kept;
}

const char *graph_check_object(Arena *arena, const Chains *chains, const char *object)
{
    if (graph_only_objects(arena, chains, (Strings){&object, 1, 0}).count)
        return NULL;
    const char *name = contains(object, "/") ? text_after(object, '/') : object;
    for_each (const Chain, chain, *chains) {
        Strings objects = objects_of(arena, chain);
        for_each_ptr (const char, other, objects)
            if (equal(name, text_after(other, '/')) || is_typo(name, text_after(other, '/')))
                return format(arena, "the graph has no object \"%s\"; did you mean %s?", object, other);
    }
    return format(arena, "the graph has no object \"%s\"; run it without --object to see the names", object);
}

Chains graph_only_broken(Arena *arena, const Chains *chains)
{
    Chains kept = {0};
    for_each (const Chain, chain, *chains) {
        bool *is_kept = NEW_ARRAY(arena, bool, chain->steps.count);
        for (size_t i = chain->steps.count; i--;) {
            is_kept[i] |= chain->steps.items[i].state == STEP_BROKEN;
            is_kept[chain->steps.items[i].parent] |= is_kept[i];
        }
        if (is_kept[0])
            vec_push(arena, kept, chain_keep_steps(arena, chain, is_kept));
    }
    return kept;
}
