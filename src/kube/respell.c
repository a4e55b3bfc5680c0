#include "kube/respell.h"

#include "base/similar.h"
#include "kube/shapes.h"

typedef struct {
    Arena *arena;
    bool is_exact;
    Respelling found;
} Speller;

static Node respell_value(Speller *speller, Node node, const char *type);

/* `version: v1` is not a typo for the list `versions`. */
static const ShapeField *field_meant(const Shape *shape, Node mapping, Node entry)
{
    const ShapeField *meant = shape_near_field(shape, mapping, entry.key);
    return meant && (equal(meant->type, "any") || starts_with(meant->type, "[]") == (entry.kind == NODE_LIST)) ? meant
                                                                                                               : NULL;
}

/* The children are copied at their first change, since the snapshot owns them. */
static void set_child(Arena *arena, Node *parent, Node written, size_t index, Node child)
{
    Node *children = parent->children == written.children
                         ? arena_copy(arena, written.children, written.count * sizeof(Node))
                         : (Node *)parent->children;
    parent->sorted_by_key &= equal(children[index].key, child.key);
    children[index] = child;
    parent->children = children;
}

static Node respell_entry(Speller *speller, const Shape *shape, Node mapping, Node entry)
{
    /* An object is known by its metadata before this step. */
    const char *type = shape_field_type(shape, entry.key);
    const ShapeField *meant = type ? NULL : field_meant(shape, mapping, entry);
    if (meant && !equal(meant->type, "ObjectMeta")) {
        vec_push(speller->arena, speller->found.misspellings,
                 (Misspelling){node_key(entry), meant->name, shape->is_read, shape_requires(shape, meant->name)});
        entry.key = meant->name;
        type = meant->type;
    }
    return type && !equal(type, "ObjectMeta") ? respell_value(speller, entry, type) : entry;
}

static Node respell_value(Speller *speller, Node node, const char *type)
{
    bool is_list = starts_with(type, "[]") && node.kind == NODE_LIST;
    const Shape *shape = node.kind == NODE_MAP && is_upper(*type) ? shape_named(type) : NULL;
    if (!is_list && !(shape && (speller->is_exact || shape->is_read)))
        return node;
    Node meant = node;
    for (size_t i = 0; i < node.count; i++) {
        size_t before = speller->found.misspellings.count;
        Node child = is_list ? respell_value(speller, node.children[i], type + 2)
                             : respell_entry(speller, shape, meant, node.children[i]);
        if (speller->found.misspellings.count > before)
            set_child(speller->arena, &meant, node, i, child);
    }
    return meant;
}

void object_respell(Arena *arena, Object *object)
{
    Speller speller = {arena, equal(object->version, "v1"), {.written_root = object->root}};
    const char *legacy = format(arena, "%s/%s", object->kind_name, object->version);
    object->root = respell_value(&speller, object->root, shape_named(legacy) ? legacy : object->kind_name);
    if (speller.found.misspellings.count)
        object->respelling = arena_copy(arena, &speller.found, sizeof speller.found);
}

Node object_written_root(const Object *object)
{
    return object->respelling ? object->respelling->written_root : object->root;
}
