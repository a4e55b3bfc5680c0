/* The fast path against libyaml: the same problems and, once expanded, the same tree at the same places. */
#include "fuzz.h"

#include "syntax/yaml.h"

static bool same_range(Range a, Range b)
{
    return a.start == b.start && a.end == b.end;
}

static void require_same_tree(Arena *arena, Node fast, Node slow)
{
    fast = yaml_expand(arena, fast);
    REQUIRE(fast.kind == slow.kind && fast.count == slow.count && fast.style == slow.style);
    REQUIRE(equal(fast.key, slow.key) && equal(node_text(fast), node_text(slow)));
    REQUIRE(same_range(node_place(fast), node_place(slow)) || slow.kind == NODE_LIST || slow.kind == NODE_MAP);
    REQUIRE(fast.range.start == slow.range.start && same_range(fast.key_range, slow.key_range));
    for (size_t i = 0; i < fast.count; i++)
        require_same_tree(arena, fast.children[i], slow.children[i]);
}

static void require_same_reading(Arena *arena, Str text)
{
    Source *source = source_from_text(arena, "input.yaml", text);
    Stream fast = yaml_parse(arena, source, (ParseOptions){.fast_path = true});
    Stream slow = yaml_parse(arena, source, (ParseOptions){.fast_path = false});
    require_valid_stream(arena, source, &slow);
    REQUIRE(fast.problems.count == slow.problems.count && fast.documents.count == slow.documents.count);
    for (size_t i = 0; i < slow.problems.count; i++) {
        const Problem *a = &fast.problems.items[i], *b = &slow.problems.items[i];
        REQUIRE(a->kind == b->kind && a->document == b->document && equal(a->message, b->message));
        REQUIRE(same_range(a->at.range, b->at.range) && same_range(a->earlier.range, b->earlier.range));
    }
    for (size_t i = 0; i < slow.documents.count; i++) {
        const Document *a = &fast.documents.items[i], *b = &slow.documents.items[i];
        REQUIRE(a->broken == b->broken && same_range(a->range, b->range));
        require_same_tree(arena, a->root, b->root);
    }
}

/* Few mutations would keep a line inside the schema, so every input is also read indented below the key. */
static Str as_schema(Arena *arena, Str text)
{
    Buffer nested = buffer_new(arena);
    put(&nested, "schema:\n openAPIV3Schema:\n  ");
    for (size_t i = 0; i < text.length; i++) {
        put_char(&nested, text.data[i]);
        put(&nested, text.data[i] == '\n' ? "  " : "");
    }
    put(&nested, "\nserved: true\n");
    return buffer_str(&nested);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Str text = fuzz_text(data, size);
    require_same_reading(&arena, str_find(text, "openAPIV3Schema") ? text : as_schema(&arena, text));
    arena_free(&arena);
    return 0;
}
