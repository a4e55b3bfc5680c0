/* Documents inside a string or a Markdown fence, mapped back onto the file that holds them. */
#include "syntax/stream.h"

#include "base/utf8.h"

typedef struct {
    Arena *arena;
    Source *outer;
    const uint32_t *offsets; /* in the outer text, for each byte of the inner one and for its end */
} Mapping;

/* The escapes of a double-quoted string that stand for white space, which the alignment passes over. */
static bool is_space_escape(const char *at)
{
    return at[0] == '\\' && (is_space(at[1]) || at[1] == 'n' || at[1] == 't' || at[1] == 'r');
}

static uint32_t escape_width(const char *at)
{
    return at[1] == 'x' ? 4 : at[1] == 'u' ? 6 : at[1] == 'U' ? 10 : 2;
}

/* Quoting and indenting only add characters, so each visible inner character is the next equal outer one. */
static const uint32_t *align(Arena *arena, Node place, Str inner)
{
    const char *outer = place.source->text.data;
    uint32_t at = place.range.start, end = place.range.end;
    bool has_escapes = place.style == STYLE_QUOTED && outer[at] == '"';
    if (place.style == STYLE_BLOCK)
        at += (uint32_t)strcspn(outer + at, "\n");
    else if (place.style == STYLE_QUOTED)
        at++;
    uint32_t *offsets = NEW_ARRAY(arena, uint32_t, inner.length + 1), previous = MIN(at, end);
    for (size_t i = 0; i < inner.length; i++) {
        char c = inner.data[i];
        if (is_space(c) || utf8_is_continuation(c)) {
            offsets[i] = MIN(at, end);
            continue;
        }
        while (at < end && outer[at] != c && !(has_escapes && outer[at] == '\\' && !is_space_escape(outer + at)))
            at += has_escapes && outer[at] == '\\' ? 2 : 1;
        while (has_escapes && at < end && is_space_escape(outer + at))
            at += 2;
        offsets[i] = previous = at < end ? at : previous;
        if (at < end)
            at += has_escapes && outer[at] == '\\' ? escape_width(outer + at) : 1;
        while (at < end && utf8_is_continuation(outer[at]))
            at++;
    }
    offsets[inner.length] = MIN(at, end);
    return offsets;
}

static Range map_range(const Mapping *mapping, Range range)
{
    uint32_t start = mapping->offsets[range.start];
    return (Range){start, MAX(start, mapping->offsets[range.end])};
}

static Node map_node(const Mapping *mapping, Node node)
{
    if (!node.source)
        return node;
    node.source = mapping->outer;
    node.range = map_range(mapping, node.range);
    node.key_range = map_range(mapping, node.key_range);
    if (node.kind == NODE_LIST || node.kind == NODE_MAP) {
        Node *children = NEW_ARRAY(mapping->arena, Node, node.count);
        for (size_t i = 0; i < node.count; i++)
            children[i] = map_node(mapping, node.children[i]);
        node.children = children;
    }
    return node;
}

Stream stream_parse_embedded(Arena *arena, Node place, Str text)
{
    Source *inner = source_from_text(arena, "", text);
    Stream stream = stream_parse(arena, inner, (ParseOptions){.fast_path = false});
    Mapping mapping = {arena, place.source, align(arena, place, inner->text)};
    for_each (Document, document, stream.documents) {
        document->root = map_node(&mapping, document->root);
        document->range = map_range(&mapping, document->range);
    }
    for_each (Problem, problem, stream.problems) {
        problem->at = map_node(&mapping, problem->at);
        problem->earlier = map_node(&mapping, problem->earlier);
    }
    return stream;
}
