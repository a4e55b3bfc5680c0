#include "support.h"

static Arena memory;
Arena *const arena = &memory;

int free_arena(void **state)
{
    (void)state;
    arena_free(arena);
    return 0;
}

Stream parse(const char *text, bool fast_path)
{
    return stream_parse(arena, source_from_text(arena, "test.yaml", str_of(text)), (ParseOptions){fast_path});
}

Node tree(const char *text)
{
    Stream stream = parse(text, false);
    const Problem *error = stream_first_error(&stream);
    if (error)
        fail_msg("%s, in:\n%s", error->message, text);
    assert_true(stream.documents.count > 0);
    return stream.documents.items[0].root;
}

const char *underlined(Node node)
{
    Range range = node_place(node);
    return str_copy(arena, str_slice(node.source->text, range.start, range.end));
}

const char *place_of(Node node)
{
    Position position = source_position(node.source, node_place(node).start);
    return format(arena, "%u:%u", position.line, position.column);
}
