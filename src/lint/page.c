#include "lint/page.h"

#include "base/buffer.h"
#include "base/compiled_in.h"
#include "base/utf8.h"

#include <cmark.h>

enum { TEXT_WIDTH = 96 };

const char *page_markdown(const Rule *rule)
{
    static const char closing[] = "\n---\n";
    char path[128];
    snprintf(path, sizeof path, "rules/%s.md", rule->id);
    const char *body = str_find(compiled_in_file(path), closing) + strlen(closing);
    return body + strspn(body, "\n");
}

const char *page_without_example(Arena *arena, const Rule *rule)
{
    const char *page = page_markdown(rule);
    const char *example = strstr(page, "\n## Example\n");
    if (!example)
        return page;
    const char *next_section = strstr(example + 1, "\n## ");
    return format(arena, "%.*s%s", (int)(example - page), page, next_section ? next_section : "");
}

static cmark_node *parse(const char *markdown)
{
    return cmark_parse_document(markdown, strlen(markdown), CMARK_OPT_DEFAULT);
}

static void put_inline(Buffer *out, cmark_node *parent)
{
    for (cmark_node *node = cmark_node_first_child(parent); node; node = cmark_node_next(node)) {
        cmark_node_type type = cmark_node_get_type(node);
        if (type == CMARK_NODE_TEXT)
            put(out, cmark_node_get_literal(node));
        else if (type == CMARK_NODE_CODE)
            put_format(out, "`%s`", cmark_node_get_literal(node));
        else if (type == CMARK_NODE_SOFTBREAK)
            put_char(out, ' ');
        else
            put_inline(out, node);
    }
}

static void put_wrapped(Buffer *out, cmark_node *block, const char *first_indent, const char *indent)
{
    Buffer text = buffer_new(out->arena);
    put_inline(&text, block);
    Strings words = split(out->arena, text.data, ' ');
    size_t column = 0;
    put(out, first_indent);
    for_each_ptr (const char, word, words) {
        size_t width = utf8_length(str_of(word));
        bool breaks = column && column + width > TEXT_WIDTH;
        put_format(out, "%s%s%s", breaks ? "\n" : column ? " " : "", breaks ? indent : "", word);
        column = (breaks ? 0 : column) + width + 1;
    }
    put_char(out, '\n');
}

const char *page_as_text(Arena *arena, const char *markdown)
{
    Buffer out = buffer_new(arena);
    cmark_node *page = parse(markdown);
    for (cmark_node *block = cmark_node_first_child(page); block; block = cmark_node_next(block)) {
        cmark_node_type type = cmark_node_get_type(block);
        put(&out, out.length ? "\n" : "");
        if (type == CMARK_NODE_CODE_BLOCK) {
            for (Str rest = str_of(cmark_node_get_literal(block)), line; str_next_line(&rest, &line);)
                put_format(&out, "%s%.*s\n", line.length ? "      " : "", (int)line.length, line.data);
        } else if (type == CMARK_NODE_LIST) {
            for (cmark_node *item = cmark_node_first_child(block); item; item = cmark_node_next(item))
                put_wrapped(&out, item, "  - ", "    ");
        } else {
            put_wrapped(&out, block, type == CMARK_NODE_HEADING ? "" : "  ", "  ");
        }
    }
    cmark_node_free(page);
    return out.data;
}

const char *page_as_html(Arena *arena, const char *markdown)
{
    cmark_node *page = parse(markdown);
    char *html = cmark_render_html(page, CMARK_OPT_DEFAULT);
    const char *copy = copy_text(arena, html);
    free(html);
    cmark_node_free(page);
    return copy;
}

ErrorPatterns page_error_patterns(Arena *arena, const Rule *rule)
{
    ErrorPatterns patterns = {0};
    cmark_node *page = parse(page_without_example(arena, rule));
    for (cmark_node *block = cmark_node_first_child(page); block; block = cmark_node_next(block)) {
        const char *info = cmark_node_get_type(block) == CMARK_NODE_CODE_BLOCK ? cmark_node_get_fence_info(block) : "";
        if (!starts_with(info, "error"))
            continue;
        const char *failure = copy_text(arena, text_after(info, ' '));
        for (Str rest = str_of(cmark_node_get_literal(block)), line; str_next_line(&rest, &line);)
            vec_push(arena, patterns, (ErrorPattern){failure, str_copy(arena, line)});
    }
    cmark_node_free(page);
    return patterns;
}
