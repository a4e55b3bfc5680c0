/* Manifests fenced in Markdown, and YAML inside strings: their places map back into the file that holds them. */
#include "fuzz.h"

#include "syntax/markdown.h"

static void read_strings(Arena *arena, Node node)
{
    if (node.kind == NODE_STRING) {
        Stream inner = stream_parse_embedded(arena, node, str_of(node.text));
        require_valid_stream(arena, node.source, &inner);
    }
    for_each_entry (entry, node)
        read_strings(arena, entry);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Source *source = source_from_text(&arena, "input.md", fuzz_text(data, size));
    Stream fences = markdown_parse_fences(&arena, source);
    require_valid_stream(&arena, source, &fences);
    Stream plain = stream_parse(&arena, source, (ParseOptions){0});
    read_strings(&arena, stream_first_root(&fences, source));
    read_strings(&arena, stream_first_root(&plain, source));
    arena_free(&arena);
    return 0;
}
