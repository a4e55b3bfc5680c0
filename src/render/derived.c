#include "render/derived.h"

#include "base/json_writer.h"
#include "syntax/yaml.h"

/* ---- Writing ---- */

DerivedFile *derived_new(Arena *arena)
{
    DerivedFile *file = NEW(arena, DerivedFile);
    file->text = buffer_new(arena);
    return file;
}

static void end_line(DerivedFile *file, Node origin)
{
    put_char(&file->text, '\n');
    vec_push(file->text.arena, file->origins, origin);
}

static void put_leaf(Buffer *out, Node value)
{
    if (value.kind == NODE_STRING)
        put_quoted(out, value.text);
    else if (value.kind == NODE_BOOL)
        put(out, node_is_true(value) ? "true" : "false");
    else if (node_is_scalar(value))
        put(out, value.text);
    else
        put(out, value.kind == NODE_MAP ? "{}" : value.kind == NODE_LIST ? "[]" : "null");
}

static void put_children(DerivedFile *file, Node parent, size_t indent)
{
    for (size_t i = 0; i < parent.count; i++) {
        Node value = yaml_expand(file->text.arena, parent.children[i]);
        bool has_children = (value.kind == NODE_MAP || value.kind == NODE_LIST) && value.count;
        put_repeated(&file->text, ' ', indent);
        if (parent.kind == NODE_MAP)
            put_quoted(&file->text, parent.children[i].key);
        put(&file->text, parent.kind == NODE_MAP ? ": " : "- ");
        if (!has_children)
            put_leaf(&file->text, value);
        end_line(file, value);
        if (has_children)
            put_children(file, value, indent + 2);
    }
}

void derived_put_document(DerivedFile *file, Node mapping)
{
    if (file->origins.count) {
        put(&file->text, "---");
        end_line(file, mapping);
    }
    put_children(file, node_if_kind(mapping, NODE_MAP), 0);
}

/* ---- The way back ---- */

Node derived_origin(Source *source, uint32_t offset)
{
    Nodes origins = source->derived->origins;
    size_t line = source_position(source, offset).line;
    return origins.count ? origins.items[MIN(line, origins.count) - 1] : (Node){0};
}

static Origin line_at(Source *source, Str line)
{
    return origin_at(source, line_around(source, (uint32_t)(line.data - source->text.data)), false);
}

/* A text of several lines, such as a patch, is one quoted line here. Where it was a block, each `\n` is a line. */
static Origin origin_of_derived(Source *source, Range range)
{
    Node origin = derived_origin(source, range.start);
    if (!origin.source)
        return (Origin){0};
    const char *text = source->text.data,
               *start = text + source_line_start(source, source_position(source, range.start).line);
    const char *opening = strstr(start, ": \"");
    bool is_inside = origin.style == STYLE_BLOCK && opening && opening + strlen(": \"") <= text + range.start;
    Str block = str_slice(origin.source->text, origin.range.start, origin.range.end), line;
    is_inside = is_inside && str_next_line(&block, &line) && str_next_line(&block, &line);
    for (const char *at = opening; is_inside && at < text + range.start; at++)
        if (*at == '\\' && *++at == 'n')
            is_inside = str_next_line(&block, &line);
    return is_inside ? line_at(origin.source, line) : origin_at(origin.source, node_place(origin), false);
}

static Node scalar_around(const Rendering *rendering, uint32_t offset)
{
    const Node *node = &rendering->stream.documents.items[rendering_document_at(rendering, offset)].root;
    for (const Node *child; (child = node_child_at(node, offset));)
        node = child;
    return *node;
}

/* The input that a generator has put into a ConfigMap as this text, or NULL. */
static Source *file_with_text(Rendering *rendering, const char *text)
{
    for_each_ptr (const char, path, rendering->inputs) {
        Source *source = rendering_file(rendering, path);
        if (str_equal(str_trim(source->text), str_trim(str_of(text)))) {
            rendering_parsed_file(rendering, path); /* hides its secrets */
            return source;
        }
    }
    return NULL;
}

/* A renderer copies a block of text, such as values or a patch, line by line. `origin` is that of the whole block. */
static Origin origin_in_block(Source *output, Range range, Origin origin)
{
    Node block =
        output->printed_by->stream.documents.count ? scalar_around(output->printed_by, range.start) : (Node){0};
    Range wanted = line_around(output, range.start);
    if (block.style != STYLE_BLOCK || block.kind != NODE_STRING || wanted.start <= block.range.start)
        return origin;
    Str text = str_trim(str_slice(output->text, wanted.start, wanted.end)), line;
    size_t repeats = 0;
    for (Str rest = str_slice(output->text, block.range.start, wanted.start); str_next_line(&rest, &line);)
        repeats += str_equal(str_trim(line), text);
    Source *file = file_with_text(output->printed_by, block.text), *source = file ? file : origin.source;
    for (Str rest = str_slice(source->text, file ? 0 : origin.line.start, source->text.length);
         str_next_line(&rest, &line);)
        if (str_equal(str_trim(line), text) && !repeats--)
            return line_at(source, line);
    return origin;
}

Origin origin_in_written_file(Source *source, Range range)
{
    Origin origin = origin_at(source, range, false);
    while (origin.source->derived || origin.source->printed_by) {
        Origin next = origin.source->derived
                          ? origin_of_derived(origin.source, origin.range)
                          : origin_in_block(origin.source, origin.range,
                                            rendering_origin(origin.source->printed_by, origin.range));
        if (!next.source)
            break;
        if (source_is_hidden(origin.source, origin.line))
            source_hide(next.source, next.line);
        next.is_guess |= origin.is_guess;
        origin = next;
    }
    return origin;
}
