#include "syntax/yaml_split.h"

#include "syntax/yaml_skip.h"

static const char SCHEMA_KEY[] = "openAPIV3Schema:";

/* Files that were joined with `cat` keep their byte order marks. */
static Str without_byte_order_mark(Str line)
{
    return str_starts_with(line, "\xEF\xBB\xBF") ? str_slice(line, 3, line.length) : line;
}

static bool is_marker(Str line, const char *marker)
{
    return str_starts_with(line, marker) && (line.length == 3 || is_space(line.data[3]));
}

static bool is_blank_or_comment(Str line)
{
    line = str_trim(line);
    return !line.length || line.data[0] == '#';
}

bool yaml_is_schema_key(Str line, size_t *indent)
{
    size_t key_length = sizeof SCHEMA_KEY - 1;
    while (line.length && line.data[line.length - 1] == ' ')
        line.length--;
    if (line.length <= key_length || memcmp(line.data + line.length - key_length, SCHEMA_KEY, key_length) != 0)
        return false;
    *indent = line.length - key_length;
    return str_indent(line) == *indent;
}

/* What `helm install --dry-run` prints after the manifests is prose. */
static Str skip_notes(Str rest)
{
    const char *next = str_find(rest, "\n---");
    return str_slice(rest, next ? (size_t)(next - rest.data) + 1 : rest.length, rest.length);
}

/* Returns what follows the block, which starts at `rest`. */
static Str cut_block(Arena *arena, Str text, const char *key, size_t indent, Str rest, Chunk *chunk)
{
    uint32_t from = (uint32_t)(rest.data - text.data), length = (uint32_t)yaml_skip_block(rest, indent);
    if (length)
        vec_push(arena, chunk->cuts, (Cut){(uint32_t)(key - text.data), {from, from + length}});
    return str_slice(rest, length, rest.length);
}

void yaml_cut_values(Arena *arena, Str text, Chunk *chunk)
{
    Str rest = str_slice(text, chunk->range.start, text.length), line;
    size_t indent = str_indent(rest);
    while (rest.data < text.data + chunk->range.end && str_next_line(&rest, &line))
        if (line.length > indent && line.data[line.length - 1] == ':' && str_indent(line) == indent)
            rest = cut_block(arena, text, line.data + indent, indent, rest, chunk);
}

bool yaml_next_chunk(Arena *arena, Str text, uint32_t *offset, bool fast_path, Chunk *chunk)
{
    Str rest = str_slice(text, *offset, text.length), line;
    const char *start = rest.data, *end = text.data + text.length;
    bool has_content = false, has_directive = false;
    size_t declined_indent = SIZE_MAX; /* trying again inside a declined block would be quadratic */
    chunk->cuts.count = 0;
    while (str_next_line(&rest, &line)) {
        size_t indent;
        if (*line.data != ' ') {
            Str bare = without_byte_order_mark(line);
            bool opens = is_marker(bare, "---"), closes = is_marker(bare, "...");
            bool notes = str_equal(bare, str_of("NOTES:"));
            if (has_content && (opens || closes || notes)) {
                end = line.data;
                break;
            }
            if (notes)
                rest = skip_notes(rest);
            if (notes || closes || (opens && is_blank_or_comment(str_slice(bare, 3, bare.length)))) {
                start = has_directive && opens ? start : rest.data;
                has_directive = false;
                continue;
            }
            if (!has_content && bare.data != line.data)
                start = bare.data;
            line = bare;
            if (!has_content && *line.data == '%') {
                has_directive = true;
                continue;
            }
        } else if (fast_path && yaml_is_schema_key(line, &indent) && indent <= declined_indent) {
            rest = cut_block(arena, text, line.data + indent, indent, rest, chunk);
        }
        has_content = has_content || !is_blank_or_comment(line);
    }
    chunk->range = (Range){(uint32_t)(start - text.data), (uint32_t)(end - text.data)};
    *offset = chunk->range.end;
    return has_content;
}
