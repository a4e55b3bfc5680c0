#include "kube/fields.h"

#include "base/map.h"
#include "base/table.h"

#include <pthread.h>

enum { GROUP, KIND, HOLDS, PATH };

static Arena table_arena;
static Map paths_by_kind;

static void load(void)
{
    Table table = table_load(&table_arena, "schemas/fields.tsv");
    for_each (const Row, row, table) {
        const char *group = equal(row->cells[GROUP], "core") ? "" : row->cells[GROUP];
        Strings *paths =
            map_ensure(&table_arena, &paths_by_kind, KEY(group, row->cells[KIND], row->cells[HOLDS]), sizeof *paths);
        vec_push(&table_arena, *paths, row->cells[PATH]);
    }
}

Strings fields_of(const char *group, const char *kind_name, const char *holds)
{
    static pthread_once_t loaded = PTHREAD_ONCE_INIT;
    pthread_once(&loaded, load);
    const Strings *paths = map_get(&paths_by_kind, KEY(group, kind_name, holds));
    return paths ? *paths : (Strings){0};
}

Nodes fields_collect(Arena *arena, const Object *object, const char *holds)
{
    Nodes found = {0};
    Strings own = fields_of(object->group, object->kind_name, holds), common = fields_of("*", "*", holds);
    for_each_ptr (const char, path, own)
        node_collect(arena, object->root, path, &found);
    for_each_ptr (const char, path, common)
        node_collect(arena, object->root, path, &found);
    return found;
}
