#include "kube/unseen.h"

#include "kube/names.h"

/* Past this many, any object may exist. That keeps each question short. */
enum { MOST_TRIED = 256 };

void unseen_add(Arena *arena, UnseenIndex *index, Unseen unseen)
{
    for (Kind kind = KIND_OTHER + 1; kind < KIND_COUNT; kind++) {
        if (!(unseen.kinds & KIND_BIT(kind)))
            continue;
        UnseenList *list =
            *unseen.name && !is_variable(unseen.name)
                ? map_ensure(arena, &index->by_name, KEY(kind_info(kind)->name, unseen.name), sizeof *list)
                : &index->unnamed[kind];
        vec_push(arena, *list, unseen);
        vec_push(arena, index->by_kind[kind], unseen);
    }
}

static bool fits(const char *written, const char *wanted)
{
    return !*written || !*wanted || name_could_be(written, wanted);
}

static bool any_fits(const UnseenList *list, const char *namespace, const char *name)
{
    for (size_t i = 0; list && i < list->count; i++)
        if (i == MOST_TRIED || (fits(list->items[i].namespace, namespace) && fits(list->items[i].name, name)))
            return true;
    return false;
}

/* Where the asker does not know its namespace, nothing ties it to the release. */
static bool release_may_supply(const Map *unopened, Kind kind, const char *namespace)
{
    if (!unopened || kind == KIND_CLUSTER_ISSUER)
        return unopened && unopened->count;
    return *namespace && (map_get(unopened, KEY(namespace)) || map_get(unopened, KEY("")));
}

Answer unseen_could_be(const UnseenIndex *index, Kind kind, const char *namespace, const char *name)
{
    if ((index->open_kinds & KIND_BIT(kind)) ||
        any_fits(map_get(&index->by_name, KEY(kind_info(kind)->name, name)), namespace, name))
        return YES;
    if (release_may_supply(index->unopened, kind, namespace))
        return MAYBE;
    return any_fits(*name ? &index->unnamed[kind] : &index->by_kind[kind], namespace, name) ? MAYBE : NO;
}
