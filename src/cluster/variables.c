#include "cluster/variables.h"

#include "base/buffer.h"
#include "base/limits.h"

static const char SWITCH[] = "kustomize.toolkit.fluxcd.io/substitute";

static void put_substituted(Buffer *out, const Variables *variables, Str text, int depth);

/* From the `$` to the brace that closes it, on one line. Empty if there is none. */
static Str expression_at(Str text)
{
    size_t open = 0;
    for (size_t i = 1; i < text.length && text.data[i] != '\n'; i++) {
        open += text.data[i] == '{';
        if (text.data[i] == '}' && !--open)
            return str_slice(text, 0, i + 1);
    }
    return str_of("");
}

static void put_expression(Buffer *out, const Variables *variables, Str expression, int depth)
{
    enum { DEEPEST_DEFAULT = 8 };
    Str inside = str_slice(expression, 2, expression.length - 1);
    size_t length = 0;
    while (length < inside.length && (is_alnum(inside.data[length]) || inside.data[length] == '_'))
        length++;
    const char *name = str_copy(out->arena, str_slice(inside, 0, length)),
               *value = map_get(&variables->known, KEY(name));
    Str rest = str_slice(inside, length, inside.length);
    size_t sign = str_starts_with(rest, ":=") || str_starts_with(rest, ":-") ? 2 : str_starts_with(rest, "=") ? 1 : 0;
    if (value && (!rest.length || (sign && *value)))
        put(out, value);
    else if (sign && (value || variables->is_complete) && depth < DEEPEST_DEFAULT)
        put_substituted(out, variables, str_slice(rest, sign, rest.length), depth + 1);
    else if (sign)
        put_format(out, "${%s}", name);
    else
        put_str(out, expression);
}

static void put_substituted(Buffer *out, const Variables *variables, Str text, int depth)
{
    for (const char *at; (at = str_find(text, "${"));) {
        size_t start = (size_t)(at - text.data);
        bool is_escaped = start && at[-1] == '$';
        Str expression = expression_at(str_slice(text, start, text.length));
        put_str(out, str_slice(text, 0, start - is_escaped));
        if (is_escaped || !expression.length || out->length > LIMIT_FILE_BYTES)
            put_str(out, expression = str_of("${"));
        else
            put_expression(out, variables, expression, depth);
        text = str_slice(text, start + expression.length, text.length);
    }
    put_str(out, text);
}

static bool is_switched_off(Node root)
{
    return node_is(node_get(node_at(root, "metadata.labels"), SWITCH), "disabled") ||
           node_is(node_get(node_at(root, "metadata.annotations"), SWITCH), "disabled");
}

Str variables_substitute(Arena *arena, const Variables *variables, const Source *source, const Stream *stream)
{
    Buffer out = buffer_new(arena);
    uint32_t copied = 0;
    for_each (const Document, document, stream->documents) {
        if (is_switched_off(document->root))
            continue;
        put_str(&out, str_slice(source->text, copied, document->range.start));
        put_substituted(&out, variables, str_slice(source->text, document->range.start, document->range.end), 0);
        copied = document->range.end;
    }
    put_str(&out, str_slice(source->text, copied, source->text.length));
    return buffer_str(&out);
}
