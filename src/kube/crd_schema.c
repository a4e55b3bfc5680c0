#include "kube/crd_schema.h"

#include "syntax/yaml.h"

static bool differ(Arena *arena, Node a, Node b)
{
    if ((!node_is_set(a) && !node_is_set(b)) || (a.kind == NODE_SKIPPED && node_equal(a, b)))
        return false;
    a = yaml_expand_top(arena, a);
    b = yaml_expand_top(arena, b);
    Node first = yaml_expand_top(arena, node_get(a, "properties")),
         second = yaml_expand_top(arena, node_get(b, "properties"));
    if (!equal(text_at(a, "type"), text_at(b, "type")) || first.count != second.count)
        return true;
    for_each_entry (field, first)
        if (node_get(second, field.key).kind == NODE_ABSENT)
            return true;
    for_each_entry (field, first)
        if (differ(arena, field, node_get(second, field.key)))
            return true;
    return differ(arena, node_get(a, "items"), node_get(b, "items")) ||
           differ(arena, node_get(a, "additionalProperties"), node_get(b, "additionalProperties"));
}

bool crd_schemas_differ(const ApiVersion *a, const ApiVersion *b)
{
    Arena scratch = {0};
    bool result = differ(&scratch, node_at(a->at, "schema.openAPIV3Schema"), node_at(b->at, "schema.openAPIV3Schema"));
    arena_free(&scratch);
    return result;
}
