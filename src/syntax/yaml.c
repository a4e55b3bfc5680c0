#include "syntax/yaml.h"

#include "base/utf8.h"
#include "syntax/builder.h"
#include "syntax/scalar.h"
#include "syntax/yaml_skip.h"
#include "syntax/yaml_split.h"

#include <yaml.h>

typedef struct {
    Builder *builder;
    const Chunk *chunk;
    Str input; /* the chunk without its cuts */
    size_t cuts_taken;
    size_t bytes_cut;
    bool cuts_refused;
    /* libyaml counts characters; these follow along in bytes. */
    size_t ascii_length, cursor_characters, cursor_bytes;
} Reader;

static size_t input_offset(Reader *reader, size_t characters)
{
    if (characters <= reader->ascii_length)
        return characters;
    const char *text = reader->input.data;
    for (; reader->cursor_characters > characters; reader->cursor_characters--)
        while (utf8_is_continuation(text[--reader->cursor_bytes]))
            continue;
    for (; reader->cursor_characters < characters && reader->cursor_bytes < reader->input.length;
         reader->cursor_characters++)
        while (utf8_is_continuation(text[++reader->cursor_bytes]))
            continue;
    return reader->cursor_bytes;
}

static uint32_t source_offset(Reader *reader, yaml_mark_t mark)
{
    return (uint32_t)(reader->chunk->range.start + reader->bytes_cut + input_offset(reader, mark.index));
}

/* A cut counts only where libyaml confirms that its key is one: the same line could lie inside a string. */
static bool take_cut(Reader *reader, const yaml_event_t *event)
{
    const Cut *cut =
        reader->cuts_taken < reader->chunk->cuts.count ? &reader->chunk->cuts.items[reader->cuts_taken] : NULL;
    if (!cut || !builder_expects_value_of(reader->builder, cut->key_start) ||
        event->end_mark.index != event->start_mark.index ||
        reader->builder->depth + YAML_SKIP_MOST_LEVELS > LIMIT_DEPTH)
        return false;
    reader->cuts_taken++;
    reader->bytes_cut += cut->block.end - cut->block.start;
    return true;
}

static bool add_scalar(Reader *reader, const yaml_event_t *event, Range range)
{
    Builder *builder = reader->builder;
    if (take_cut(reader, event)) {
        Range block = reader->chunk->cuts.items[reader->cuts_taken - 1].block;
        return builder_add(builder, (Node){.source = builder->source, .kind = NODE_SKIPPED, .range = block}, NULL);
    }
    const char *tag = (const char *)event->data.scalar.tag;
    yaml_scalar_style_t written = event->data.scalar.style;
    NodeStyle style = written == YAML_PLAIN_SCALAR_STYLE     ? STYLE_PLAIN
                      : written >= YAML_LITERAL_SCALAR_STYLE ? STYLE_BLOCK
                                                             : STYLE_QUOTED;
    bool typed = tag ? is_one_of(tag, YAML_INT_TAG " " YAML_BOOL_TAG " " YAML_FLOAT_TAG " " YAML_NULL_TAG)
                     : style == STYLE_PLAIN;
    Str text = {(const char *)event->data.scalar.value, event->data.scalar.length};
    Node node = builder_scalar(builder, text, typed ? NODE_ABSENT : NODE_STRING, tag ? STYLE_INDIRECT : style, range);
    return builder_add(builder, node, (const char *)event->data.scalar.anchor);
}

static bool handle(Reader *reader, const yaml_event_t *event, size_t *flow_depth)
{
    Builder *builder = reader->builder;
    Range range = {source_offset(reader, event->start_mark), source_offset(reader, event->end_mark)};
    switch (event->type) {
    case YAML_DOCUMENT_START_EVENT: /* kubectl splits at line feeds only, and would drop this document unseen */
        return !builder->pending.count || builder_fail(builder, PROBLEM_SYNTAX, range,
                                                       "a second document starts here without a line break before it");
    case YAML_SCALAR_EVENT:
        return add_scalar(reader, event, range);
    case YAML_ALIAS_EVENT:
        reader->cuts_refused |= reader->cuts_taken > 0; /* the limits must count what an alias repeats */
        return builder_alias(builder, (const char *)event->data.alias.anchor, range);
    case YAML_SEQUENCE_START_EVENT:
        *flow_depth += event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
        return builder_open(builder, NODE_LIST, range.start, (const char *)event->data.sequence_start.anchor);
    case YAML_MAPPING_START_EVENT:
        *flow_depth += event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
        return builder_open(builder, NODE_MAP, range.start, (const char *)event->data.mapping_start.anchor);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        if (!*flow_depth) /* a block ends with its last value, not at the next token */
            return builder_close(builder, 0);
        --*flow_depth;
        return builder_close(builder, range.end);
    default:
        return true;
    }
}

static bool report_error(Reader *reader, const yaml_parser_t *parser)
{
    Builder *builder = reader->builder;
    if (parser->error == YAML_MEMORY_ERROR)
        out_of_memory();
    uint32_t at = parser->error == YAML_READER_ERROR ? reader->chunk->range.start + (uint32_t)parser->problem_offset
                                                     : source_offset(reader, parser->problem_mark);
    /* An error at the end of the document belongs to its last line, not to the next document. */
    const char *text = builder->source->text.data;
    if (at >= reader->chunk->range.end)
        for (at = reader->chunk->range.end - 1; at > reader->chunk->range.start && is_space(text[at]);)
            at--;
    while (at && utf8_is_continuation(text[at]))
        at--;
    const char *message =
        parser->context ? format(builder->arena, "%s %s", parser->problem, parser->context) : parser->problem;
    if (text[at] == '\t')
        message = "a tab is used for indentation, but YAML allows only spaces";
    builder_fail(builder, PROBLEM_SYNTAX, (Range){at, at + 1}, message);
    uint32_t context = parser->context ? source_offset(reader, parser->context_mark) : at;
    if (context < at)
        vec_last(builder->stream.problems).earlier = node_at_range(builder->source, (Range){context, context + 1});
    return false;
}

/* libyaml compares every %TAG with every other, and copies its text for each use. */
static bool within_directive_limit(Reader *reader)
{
    size_t total = 0;
    Str rest = reader->input;
    for (const char *at; total <= LIMIT_TAG_DIRECTIVE_BYTES && (at = memchr(rest.data, '%', rest.length));) {
        bool starts_line = at == reader->input.data || at[-1] == '\n' || at[-1] == '\r' || utf8_is_continuation(at[-1]);
        if (starts_line && starts_with(at, "%TAG"))
            total += strcspn(at, "\r\n");
        rest = str_slice(rest, (size_t)(at - rest.data) + 1, rest.length);
    }
    uint32_t start = reader->chunk->range.start;
    return total <= LIMIT_TAG_DIRECTIVE_BYTES ||
           builder_fail(reader->builder, PROBLEM_LIMIT, (Range){start, start + 1},
                        format(reader->builder->arena, "the document has more than %d bytes of %%TAG directives",
                               LIMIT_TAG_DIRECTIVE_BYTES));
}

static bool read_events(Reader *reader)
{
    if (!within_directive_limit(reader))
        return false;
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        out_of_memory();
    yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser, (const unsigned char *)reader->input.data, reader->input.length);
    reader->cursor_bytes = reader->cursor_characters = reader->ascii_length = ascii_prefix_length(reader->input);
    bool ok = true;
    size_t flow_depth = 0;
    for (bool done = false; ok && !done;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            ok = reader->chunk->cuts.count ? false : report_error(reader, &parser);
            break;
        }
        size_t cuts_before = reader->cuts_taken;
        ok = handle(reader, &event, &flow_depth);
        reader->cuts_refused |= flow_depth && reader->cuts_taken > cuts_before;
        done = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return ok;
}

/* True if the document was read whole and every cut was confirmed. */
static bool read_with_cuts(Builder *builder, const Chunk *chunk)
{
    Arena scratch = {0};
    Buffer input = buffer_new(&scratch);
    uint32_t from = chunk->range.start;
    for_each (const Cut, cut, chunk->cuts) {
        put_str(&input, str_slice(builder->source->text, from, cut->block.start));
        from = cut->block.end;
    }
    put_str(&input, str_slice(builder->source->text, from, chunk->range.end));
    size_t problem_count = builder->stream.problems.count;
    size_t values = builder->values, aliased_values = builder->aliased_values;
    Reader reader = {.builder = builder, .chunk = chunk, .input = buffer_str(&input)};
    /* A duplicate key is judged by its values, so such a document is built in full too. */
    bool ok = read_events(&reader) && !reader.cuts_refused && reader.cuts_taken == chunk->cuts.count &&
              builder->stream.problems.count == problem_count;
    arena_free(&scratch);
    if (!ok) {
        builder_rewind(builder, problem_count);
        builder->values = values;
        builder->aliased_values = aliased_values;
        builder->exhausted = false;
    }
    return ok;
}

static void read_chunk(Builder *builder, Chunk *chunk)
{
    bool ok = chunk->cuts.count && read_with_cuts(builder, chunk);
    if (!ok) {
        chunk->cuts.count = 0;
        Str input = str_slice(builder->source->text, chunk->range.start, chunk->range.end);
        ok = read_events(&(Reader){.builder = builder, .chunk = chunk, .input = input});
    }
    builder_end_document(builder, chunk->range, !ok);
}

Stream yaml_parse(Arena *arena, Source *source, ParseOptions options)
{
    Builder builder;
    builder_start(&builder, arena, source);
    Chunk chunk = {0};
    uint32_t offset = 0;
    while (!builder.exhausted && yaml_next_chunk(&builder.scratch, source->text, &offset, options.fast_path, &chunk))
        read_chunk(&builder, &chunk);
    return builder_finish(&builder);
}

static Node expand(Arena *arena, Node node, bool only_top)
{
    if (node.kind != NODE_SKIPPED)
        return node;
    Builder builder;
    builder_start(&builder, arena, node.source);
    Chunk chunk = {.range = node.range};
    if (only_top)
        yaml_cut_values(&builder.scratch, node.source->text, &chunk);
    read_chunk(&builder, &chunk);
    Stream stream = builder_finish(&builder);
    Node built = stream_first_root(&stream, node.source);
    built.key = node.key;
    built.key_range = node.key_range;
    built.style = node.style;
    return built;
}

Node yaml_expand(Arena *arena, Node node)
{
    return expand(arena, node, false);
}

Node yaml_expand_top(Arena *arena, Node node)
{
    return expand(arena, node, true);
}
