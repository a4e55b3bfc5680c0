/* The fields of the wiring that the API server drops, cannot decode or refuses. */
#include "wiring/steps.h"

#include "kube/field_limits.h"
#include "kube/respell.h"
#include "kube/shapes.h"

typedef struct {
    Wiring *wiring;
    const Object *object;
    bool is_exact;      /* the tables are of this very kind and version, and not only of one like it */
    bool is_faulty;     /* in a field that the wiring reads */
    size_t mistyped;    /* the limits of a field say nothing if its type is wrong */
    const Shape *shape; /* of the mapping that is being inspected */
} Inspection;

static void add_fault(Inspection *inspection, FieldFault fault)
{
    fault.object = inspection->object;
    fault.is_read = inspection->shape->is_read;
    inspection->is_faulty |= fault.is_read && *fault.expected && fault.kind != FIELD_REFUSED;
    inspection->mistyped += *fault.expected && fault.kind != FIELD_REFUSED;
    vec_push(inspection->wiring->arena, inspection->wiring->field_faults, fault);
}

/* ---- Names and types ---- */

static void inspect_unknown_field(Inspection *inspection, Node parent, Node entry)
{
    const Shape *shape = inspection->shape;
    const ShapeField *near = shape_near_field(shape, parent, entry.key);
    const char *meant = near ? near->name : "";
    bool is_sure = *meant || shape->is_closed;
    bool is_as_sent = inspection->is_exact && !inspection->object->made_by && !inspection->object->is_live;
    if (!is_sure && (!is_as_sent || value_is_unknown(node_key(entry))))
        return;
    bool may_be_newer = !is_sure && inspection->wiring->bundle->settings.release > shapes_release() &&
                        !is_field_of_any_shape(entry.key);
    add_fault(inspection, (FieldFault){.kind = may_be_newer ? FIELD_PERHAPS_NEWER : FIELD_UNKNOWN,
                                       .at = node_key(entry),
                                       .expected = meant});
}

static const char *expected_integer(Node node, bool is_long)
{
    bool is_whole = node.kind == NODE_INTEGER || (node.kind == NODE_FLOAT && ends_with(node.text, ".0"));
    int64_t value = node_integer(node, 0);
    return !is_whole ? "a number" : is_long || value == (int32_t)value ? NULL : "a number of at most 32 bits";
}

/* NULL if the node has that type. */
static const char *expected_scalar(Node node, const char *type)
{
    if (equal(type, "string"))
        return node.kind == NODE_STRING ? NULL : "a string";
    if (equal(type, "boolean"))
        return node.kind == NODE_BOOL ? NULL : "a boolean";
    if (equal(type, "quantity"))
        return node_is_scalar(node) && node.kind != NODE_BOOL ? NULL : "a quantity";
    if (!equal(type, "port") || node.kind == NODE_INTEGER)
        return expected_integer(node, equal(type, "long"));
    return node.kind != NODE_STRING ? "a number or a name" : parse_count(node.text, &(int){0}) ? "a number" : NULL;
}

static void inspect_mapping(Inspection *inspection, Node node, const Shape *shape);

static void inspect_value(Inspection *inspection, Node node, const char *type)
{
    if (!node_is_set(node) || equal(type, "any") || value_is_unknown(node))
        return;
    const Shape *shape = is_upper(*type) ? shape_named(type) : NULL;
    const char *expected = NULL;
    if (starts_with(type, "[]")) {
        expected = node.kind == NODE_LIST ? NULL : "a list";
        for_each_item (item, node) {
            /* Go reads a null item as one without fields. */
            if (item.kind == NODE_NULL && is_upper(type[2]))
                inspect_mapping(inspection, item, shape_named(type + 2));
            inspect_value(inspection, item, type + 2);
        }
    } else if (starts_with(type, "{}")) {
        expected = node.kind == NODE_MAP ? NULL : "a mapping";
        for_each_entry (entry, node)
            inspect_value(inspection, entry, type + 2);
    } else if (!shape) {
        expected = expected_scalar(node, type);
    } else if (node.kind == NODE_MAP) {
        inspect_mapping(inspection, node, shape);
    } else if (inspection->is_exact || shape->is_read) {
        expected = "a mapping";
    }
    if (expected)
        add_fault(inspection, (FieldFault){.kind = FIELD_OF_WRONG_TYPE, .at = node, .expected = expected});
}

/* ---- Limits ---- */

static bool is_written_empty(Node node)
{
    return node.kind == NODE_NULL || (node.kind == NODE_STRING && !*node.text);
}

static void apply_limits(Inspection *inspection, const FieldLimits *row, Node mapping, Node value, const char *field)
{
    /* OLM and other controllers complete what they make, and a cluster has accepted what it holds. */
    bool is_as_sent = inspection->is_exact && !inspection->object->is_live &&
                      (!inspection->object->made_by || inspection->object->kind == KIND_WORKLOAD);
    for_each_ptr (const char, limit, row->limits) {
        if (equal(limit, "written") && is_written_empty(value)) {
            add_fault(inspection, (FieldFault){.kind = FIELD_EMPTY, .at = value, .expected = "a value"});
            return;
        }
        Breach breach = is_as_sent ? limit_breach(inspection->wiring->arena, limit, mapping, value) : (Breach){0};
        if (breach.fault) {
            add_fault(inspection, (FieldFault){.kind = FIELD_REFUSED,
                                               .at = breach.at,
                                               .expected = breach.fault,
                                               .mapping = mapping,
                                               .field = field,
                                               .error = breach.error});
            return;
        }
    }
}

static void inspect_limits(Inspection *inspection, Node mapping)
{
    Arena *arena = inspection->wiring->arena;
    for_each (const FieldLimits, row, inspection->shape->limits) {
        if (*row->when && !condition_holds(arena, row->when, mapping))
            continue;
        if (!row->paths.count)
            apply_limits(inspection, row, mapping, mapping, "");
        for_each_ptr (const char, path, row->paths) {
            Nodes values = {0};
            if (strchr(path, '*'))
                node_collect(arena, mapping, path, &values);
            else if (!value_is_unknown(node_get(mapping, text_before(arena, path, '.'))))
                apply_limits(inspection, row, mapping, node_at(mapping, path), path);
            for_each (const Node, value, values)
                apply_limits(inspection, row, mapping, *value, path);
        }
    }
}

static void inspect_mapping(Inspection *inspection, Node node, const Shape *shape)
{
    if (!inspection->is_exact && !shape->is_read)
        return;
    const Shape *outer = inspection->shape;
    size_t mistyped = inspection->mistyped;
    inspection->shape = shape;
    for_each_entry (entry, node) {
        const char *type = shape_field_type(shape, entry.key);
        if (type)
            inspect_value(inspection, entry, type);
        else
            inspect_unknown_field(inspection, node, entry);
    }
    if (inspection->mistyped == mistyped)
        inspect_limits(inspection, node);
    inspection->shape = outer;
}

/* The object is read as it was meant, so these hide no other fault. */
static void add_misspellings(Wiring *wiring, const Object *object)
{
    for_each (const Misspelling, typo, object->respelling->misspellings)
        vec_push(wiring->arena, wiring->field_faults,
                 (FieldFault){.kind = FIELD_UNKNOWN,
                              .object = object,
                              .at = typo->key,
                              .expected = typo->meant,
                              .is_read = typo->is_read || typo->is_required});
}

bool inspect_shape(Wiring *wiring, const Object *object)
{
    const bool *known = typed_get(wiring->memo->has_field_fault, object_key(object));
    if (known)
        return *known;
    const Shape *legacy = shape_named(format(wiring->arena, "%s/%s", object->kind_name, object->version));
    const Shape *shape = legacy ? legacy : shape_named(object->kind_name);
    Inspection inspection = {.wiring = wiring,
                             .object = object,
                             .is_exact = shape && shape->group && equal(shape->group, object->group) &&
                                         equal(object->version, "v1")};
    if (object->respelling)
        add_misspellings(wiring, object);
    if (shape)
        inspect_mapping(&inspection, object->root, shape);
    *typed_ensure(wiring->arena, wiring->memo->has_field_fault, object_key(object)) = inspection.is_faulty;
    return inspection.is_faulty;
}

bool wiring_has_field_fault(const Wiring *wiring, const Object *object)
{
    const bool *is_faulty = typed_get(wiring->memo->has_field_fault, object_key(object));
    return is_faulty && *is_faulty;
}
