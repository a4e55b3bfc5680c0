#include "syntax/markdown.h"

#include <cmark.h>

/* Fences come in order, so one walk over the lines finds them all. */
typedef struct {
    Str rest;
    int line;
} LineCursor;

static uint32_t seek_line(const Source *source, LineCursor *cursor, int line)
{
    for (Str skipped; cursor->line < line && str_next_line(&cursor->rest, &skipped);)
        cursor->line++;
    return (uint32_t)(cursor->rest.data - source->text.data);
}

/* In a shell example, the manifest is the body of a here-document. */
static Str here_document(Str code, int *lines_before)
{
    Str rest = code, line;
    for (int number = 1; str_next_line(&rest, &line); number++) {
        if (str_find(line, "<<") && str_find(line, "EOF")) {
            const char *end = str_find(rest, "\nEOF");
            *lines_before = number;
            return str_slice(rest, 0, end ? (size_t)(end - rest.data) + 1 : 0);
        }
    }
    return str_slice(code, 0, 0);
}

static void read_fence(Arena *arena, Source *source, cmark_node *fence, LineCursor *cursor, Stream *all)
{
    const char *language = lower_case(arena, text_before(arena, cmark_node_get_fence_info(fence), ' '));
    Str code = str_of(cmark_node_get_literal(fence));
    int lines_before = 0;
    if (is_one_of(language, "sh bash shell console"))
        code = here_document(code, &lines_before);
    else if (*language && !is_one_of(language, "yaml yml json"))
        return;
    if (!str_find(code, "apiVersion"))
        return;
    int first_line = cmark_node_get_start_line(fence);
    Str opening = str_slice(source->text, seek_line(source, cursor, first_line), source->text.length), line = {"", 0};
    str_next_line(&opening, &line);
    if (!str_find(line, "```") && !str_find(line, "~~~"))
        return;
    uint32_t start = seek_line(source, cursor, first_line + 1 + lines_before);
    uint32_t end = seek_line(source, cursor, cmark_node_get_end_line(fence) + 1);
    Stream stream = stream_parse_embedded(arena, node_at_range(source, (Range){start, end}), code);
    for_each (const Document, document, stream.documents)
        if (!document->broken)
            vec_push(arena, all->documents, *document);
}

Stream markdown_parse_fences(Arena *arena, Source *source)
{
    Stream all = {0};
    LineCursor cursor = {source->text, 1};
    cmark_node *page = cmark_parse_document(source->text.data, source->text.length, CMARK_OPT_DEFAULT);
    cmark_iter *walk = cmark_iter_new(page);
    while (cmark_iter_next(walk) != CMARK_EVENT_DONE)
        if (cmark_node_get_type(cmark_iter_get_node(walk)) == CMARK_NODE_CODE_BLOCK)
            read_fence(arena, source, cmark_iter_get_node(walk), &cursor, &all);
    cmark_iter_free(walk);
    cmark_node_free(page);
    return all;
}
