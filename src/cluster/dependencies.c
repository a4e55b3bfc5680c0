#include "cluster/dependencies.h"

typedef struct Visit {
    const Deployment *deployment;
    size_t next; /* of its dependencies */
    bool is_on_way, is_done;
} Visit;

typedef Vec(Visit *) Way;

static const char *describe_cycle(Arena *arena, Way way, const Visit *again)
{
    Strings names = {0};
    for_each_ptr (Visit, visit, way)
        if (names.count || visit == again)
            vec_push(arena, names, visit->deployment->name);
    vec_push(arena, names, again->deployment->name);
    return format(arena, "`dependsOn` forms a cycle, so none of these is ever installed: %s",
                  join(arena, names, " -> "));
}

const char *find_dependency_cycle(Arena *arena, Installs installs)
{
    MapOf(Visit) by_name = {0};
    for_each_ptr (Install, install, installs)
        if (install->deployment)
            typed_ensure(arena, by_name, KEY(install->deployment->name))->deployment = install->deployment;
    Way way = {0};
    for_each_ptr (Install, install, installs) {
        Visit *next = install->deployment ? typed_get(by_name, KEY(install->deployment->name)) : NULL;
        do {
            if (next && next->is_on_way)
                return describe_cycle(arena, way, next);
            if (next && !next->is_done) {
                next->is_on_way = true;
                vec_push(arena, way, next);
            }
            while (way.count && vec_last(way)->next == vec_last(way)->deployment->depends_on.count) {
                Visit *left = way.items[--way.count];
                left->is_on_way = false;
                left->is_done = true;
            }
            Visit *last = way.count ? vec_last(way) : NULL;
            next = last ? typed_get(by_name, KEY(last->deployment->depends_on.items[last->next++])) : NULL;
        } while (way.count);
    }
    return NULL;
}
