#include "kube/shapes.h"

#include "base/compiled_in.h"
#include "base/map.h"
#include "base/similar.h"
#include "base/table.h"

#include <pthread.h>

static const char BUILT_IN[] = "schemas/builtin-fields.tsv";

static Arena arena;
static MapOf(Shape) shapes;

static Shape *add_shape(const char *name, const char *fields)
{
    Shape *shape = typed_ensure(&arena, shapes, KEY(name));
    Strings entries = split(&arena, fields, ' ');
    for_each_ptr (const char, entry, entries)
        vec_push(&arena, shape->fields,
                 (ShapeField){text_before(&arena, entry, ':'), strchr(entry, ':') ? text_after(entry, ':') : "any"});
    return shape;
}

static void load(void)
{
    Table built_in = table_load(&arena, BUILT_IN), read = table_load(&arena, "schemas/wiring-fields.tsv"),
          limits = table_load(&arena, "schemas/field-limits.tsv");
    for_each (const Row, row, built_in) {
        const char *group = row->cells[1];
        add_shape(row->cells[0], row->cells[2])->group = !*group ? NULL : equal(group, "core") ? "" : group;
    }
    for_each (const Row, row, read) {
        Shape *shape = add_shape(row->cells[0], row->cells[2]);
        shape->is_read = true;
        shape->is_closed = equal(row->cells[1], "closed");
    }
    for_each (const Row, row, limits) {
        Strings names = split(&arena, row->cells[0], ',');
        FieldLimits entry = {split(&arena, row->cells[1], ','), row->cells[2], split(&arena, row->cells[3], ' ')};
        for_each_ptr (const char, name, names) {
            Shape *shape = add_shape(name, "");
            vec_push(&arena, shape->limits, entry);
        }
    }
}

const Shape *shape_named(const char *name)
{
    static pthread_once_t loaded = PTHREAD_ONCE_INIT;
    pthread_once(&loaded, load);
    return typed_get(shapes, KEY(name));
}

const char *shape_field_type(const Shape *shape, const char *field)
{
    for_each (const ShapeField, known, shape->fields)
        if (equal(known->name, field))
            return known->type;
    return NULL;
}

const ShapeField *shape_near_field(const Shape *shape, Node mapping, const char *key)
{
    const ShapeField *meant = NULL;
    for_each (const ShapeField, field, shape->fields)
        if (is_typo(key, field->name) && node_get(mapping, field->name).kind == NODE_ABSENT)
            meant = field;
    return meant;
}

bool shape_requires(const Shape *shape, const char *field)
{
    for_each (const FieldLimits, row, shape->limits)
        if (!*row->when && strings_contain(row->paths, field) && strings_contain(row->limits, "required"))
            return true;
    return false;
}

bool is_field_of_any_shape(const char *field)
{
    Str table = compiled_in_file(BUILT_IN);
    for (const char *at = table.data; *field && (at = strstr(at + 1, field));)
        if (strchr(" \t", at[-1]) && at[strlen(field)] == ':')
            return true;
    return false;
}

int shapes_release(void)
{
    return (int)strtol(compiled_in_file(BUILT_IN).data + strlen("# sampled: 1."), NULL, 10);
}
