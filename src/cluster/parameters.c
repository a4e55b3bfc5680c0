#include "cluster/parameters.h"

#include "base/buffer.h"

/* Past this, a parameter stays unknown: each may be long, and be used many times. */
enum { LONGEST_FILLED = 1 << 20 };

void parameters_add(Arena *arena, Parameters *parameters, const char *name, Node value)
{
    const char *prefix = *name ? format(arena, "%s.", name) : "";
    size_t index = 0;
    for_each_entry (entry, value)
        parameters_add(arena, parameters, format(arena, "%s%s", prefix, entry.key), entry);
    for_each_item (item, value)
        parameters_add(arena, parameters, format(arena, "%s%zu", prefix, index++), item);
    value.key = name;
    if (node_is_scalar(value))
        vec_push(arena, *parameters, value);
}

static Node parameter_for(Arena *arena, Parameters parameters, Str action)
{
    const char *name = str_copy(arena, str_trim(action));
    if (starts_with(name, "index ."))
        name = replace_all(arena, replace_all(arena, name + strlen("index "), "\"", ""), " ", ".");
    name += *name == '.';
    for (size_t i = parameters.count; i-- > 0;)
        if (equal(parameters.items[i].key, name))
            return parameters.items[i];
    return (Node){0};
}

static Node fill_text(Arena *arena, Parameters parameters, Node scalar)
{
    Buffer out = buffer_new(arena);
    const char *rest = scalar.text;
    for (const char *open, *close; (open = strstr(rest, "{{")) && (close = strstr(open, "}}")); rest = close + 2) {
        Node value = parameter_for(arena, parameters, (Str){open + 2, (size_t)(close - open - 2)});
        if (node_is_set(value) && open == scalar.text && !close[2]) {
            value.key = scalar.key;
            value.kind = NODE_STRING;
            return value;
        }
        put_str(&out, (Str){rest, (size_t)(open - rest)});
        put_str(&out, node_is_set(value) && out.length < LONGEST_FILLED ? str_of(value.text)
                                                                        : (Str){open, (size_t)(close + 2 - open)});
    }
    put(&out, rest);
    scalar.text = out.data;
    return scalar;
}

Node parameters_fill(Arena *arena, Parameters parameters, Node template)
{
    if (template.kind == NODE_STRING && contains(template.text, "{{"))
        return fill_text(arena, parameters, template);
    if (template.kind != NODE_MAP && template.kind != NODE_LIST)
        return template;
    Node *children = NEW_ARRAY(arena, Node, template.count);
    for (size_t i = 0; i < template.count; i++)
        children[i] = parameters_fill(arena, parameters, template.children[i]);
    template.children = children;
    return template;
}
