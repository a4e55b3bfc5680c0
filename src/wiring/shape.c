/* Misspelt and mistyped fields in the wiring, against schemas/wiring-fields.tsv. Only a field that resembles a known
 * one, or that belongs one level up or down, is called unknown: a newer Kubernetes may have more. */
#include "wiring/steps.h"

#include "base/similar.h"
#include "base/table.h"
#include "kube/names.h"

#include <pthread.h>

typedef struct {
    Map types; /* by field; a type is `string`, `integer`, `boolean`, `port`, `labels`, `any`, a shape, or `[]` and a
                  type. After `!`, it must not be written empty */
    Strings fields;
    bool is_closed; /* every field is listed */
} Shape;

static Arena table_arena;
static Map shapes;

static void load_shapes(void)
{
    enum { NAME, CLOSED, FIELDS };
    Table table = table_load(&table_arena, "schemas/wiring-fields.tsv");
    for_each (const Row, row, table) {
        Shape *shape = map_ensure(&table_arena, &shapes, KEY(row->cells[NAME]), sizeof *shape);
        Strings fields = split(&table_arena, row->cells[FIELDS], ' ');
        shape->is_closed = equal(row->cells[CLOSED], "closed");
        for_each_ptr (const char, field, fields) {
            vec_push(&table_arena, shape->fields, text_before(&table_arena, field, ':'));
            map_set(&table_arena, &shape->types, KEY(vec_last(shape->fields)),
                    strchr(field, ':') ? text_after(field, ':') : "any");
        }
    }
}

typedef struct {
    Wiring *wiring;
    const Object *object;
} Inspection;

static void add_fault(const Inspection *inspection, FieldFaultKind kind, Node at, const char *expected)
{
    vec_push(inspection->wiring->arena, inspection->wiring->field_faults,
             (FieldFault){kind, inspection->object, at, expected});
}

static void inspect_value(const Inspection *inspection, Node node, const char *type);

static void inspect_unknown_field(const Inspection *inspection, const Shape *shape, Node parent, Node entry)
{
    const char *meant = NULL;
    for_each_ptr (const char, field, shape->fields)
        if (is_typing_slip(entry.key, field) && node_get(parent, field).kind == NODE_ABSENT)
            meant = field;
    if (meant || shape->is_closed)
        add_fault(inspection, FIELD_UNKNOWN, node_key(entry), meant ? meant : "");
}

static void inspect_mapping(const Inspection *inspection, Node node, const char *type)
{
    const Shape *shape = map_get(&shapes, KEY(type));
    for_each_entry (entry, node) {
        const char *field_type = shape ? map_get(&shape->types, KEY(entry.key)) : "string";
        bool is_needed = field_type && *field_type == '!';
        if (is_needed && (entry.kind == NODE_NULL || (entry.kind == NODE_STRING && !*entry.text)))
            add_fault(inspection, FIELD_EMPTY, entry, field_type + 1);
        else if (field_type)
            inspect_value(inspection, entry, field_type + is_needed);
        else
            inspect_unknown_field(inspection, shape, node, entry);
    }
}

static void inspect_value(const Inspection *inspection, Node node, const char *type)
{
    if (!node_is_set(node) || equal(type, "any") || is_variable(node_text(node)))
        return;
    const char *expected = NULL;
    if (equal(type, "string")) {
        expected = node.kind == NODE_STRING ? NULL : "a string";
    } else if (equal(type, "integer")) {
        expected =
            node.kind == NODE_INTEGER || (node.kind == NODE_FLOAT && ends_with(node.text, ".0")) ? NULL : "a number";
    } else if (equal(type, "boolean")) {
        expected = node.kind == NODE_BOOL ? NULL : "a boolean";
    } else if (equal(type, "port")) {
        bool is_quoted_number = node.kind == NODE_STRING && parse_count(node.text, &(int){0});
        expected = is_quoted_number                                        ? "a number"
                   : node.kind == NODE_INTEGER || node.kind == NODE_STRING ? NULL
                                                                           : "a number or a name";
    } else if (starts_with(type, "[]")) {
        expected = node.kind == NODE_LIST ? NULL : "a list";
        for_each_item (item, node)
            inspect_value(inspection, item, type + 2);
    } else {
        expected = node.kind == NODE_MAP ? NULL : "a mapping";
        inspect_mapping(inspection, node, type);
    }
    if (expected)
        add_fault(inspection, FIELD_OF_WRONG_TYPE, node, expected);
}

bool inspect_shape(Wiring *wiring, const Object *object)
{
    static pthread_once_t loaded = PTHREAD_ONCE_INIT;
    pthread_once(&loaded, load_shapes);
    const bool *known = typed_get(wiring->memo->has_field_fault, object_key(object));
    if (known)
        return *known;
    size_t faults_before = wiring->field_faults.count;
    const char *legacy = format(wiring->arena, "%s/%s", object->kind_name, object->version);
    const char *shape = map_get(&shapes, KEY(legacy)) ? legacy : object->kind_name;
    if (map_get(&shapes, KEY(shape)))
        inspect_mapping(&(Inspection){wiring, object}, object->root, shape);
    bool *is_faulty = typed_ensure(wiring->arena, wiring->memo->has_field_fault, object_key(object));
    for (size_t i = faults_before; i < wiring->field_faults.count; i++)
        *is_faulty |= *wiring->field_faults.items[i].expected != '\0';
    return *is_faulty;
}

bool wiring_has_field_fault(const Wiring *wiring, const Object *object)
{
    const bool *is_faulty = typed_get(wiring->memo->has_field_fault, object_key(object));
    return is_faulty && *is_faulty;
}
