#include "fuzz.h"

#include "base/utf8.h"

void fuzz_fail(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

static void require_valid_node(const Source *source, Node node)
{
    REQUIRE(node.source == source);
    REQUIRE(node.range.start <= node.range.end && node.range.end <= source->text.length);
    REQUIRE(node.key_range.start <= node.key_range.end && node.key_range.end <= source->text.length);
    REQUIRE(utf8_is_valid(str_of(node.key)) && utf8_is_valid(str_of(node_text(node))));
    for_each_item (item, node)
        require_valid_node(source, item);
    for_each_entry (entry, node) {
        REQUIRE(node_get(node, entry.key).key == entry.key);
        require_valid_node(source, entry);
    }
}

void require_valid_stream(Arena *arena, Source *source, const Stream *stream)
{
    REQUIRE(utf8_is_valid(source->text));
    for_each (const Document, document, stream->documents)
        require_valid_node(source, document->root);
    for_each (const Problem, problem, stream->problems) {
        REQUIRE(problem->document < stream->documents.count);
        REQUIRE(problem->at.range.start <= source->text.length);
        REQUIRE(source_position(source, problem->at.range.start).line >= 1);
        Excerpt excerpt = source_excerpt(arena, source, problem->at.range);
        REQUIRE(excerpt.mark_start <= excerpt.mark_end && excerpt.mark_end <= strlen(excerpt.text));
        REQUIRE(utf8_is_valid(str_of(excerpt.text)));
    }
}
