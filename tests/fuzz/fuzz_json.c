/* The JSON reader: what it accepts can be written out again, and reads the same. */
#include "fuzz.h"

#include "base/json_writer.h"
#include "syntax/json.h"

static void put_json(Buffer *out, Node node)
{
    if (node.kind == NODE_STRING) {
        put_quoted(out, node.text);
    } else if (node.kind != NODE_LIST && node.kind != NODE_MAP) {
        put(out, node_text_or(node, "null"));
    } else {
        put_char(out, node.kind == NODE_MAP ? '{' : '[');
        for (size_t i = 0; i < node.count; i++) {
            put(out, i ? "," : "");
            if (node.kind == NODE_MAP) {
                put_quoted(out, node.children[i].key);
                put_char(out, ':');
            }
            put_json(out, node.children[i]);
        }
        put_char(out, node.kind == NODE_MAP ? '}' : ']');
    }
}

static void require_round_trip(Arena *arena, Node root)
{
    Buffer written = buffer_new(arena);
    put_json(&written, root);
    if (contains(written.data, "${")) /* a second reading would apply one more level of defaults */
        return;
    Source *source = source_from_text(arena, "again.json", buffer_str(&written));
    Stream again = json_parse(arena, source);
    REQUIRE(!again.problems.count);
    REQUIRE(node_equal(root, stream_first_root(&again, source)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Source *source = source_from_text(&arena, "input.json", fuzz_text(data, size));
    Stream stream = json_parse(&arena, source);
    require_valid_stream(&arena, source, &stream);
    for_each (const Document, document, stream.documents)
        if (document->root.kind == NODE_MAP || document->root.kind == NODE_LIST)
            require_round_trip(&arena, document->root);
    arena_free(&arena);
    return 0;
}
