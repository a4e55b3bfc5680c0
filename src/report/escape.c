#include "report/escape.h"

#include "base/utf8.h"

enum { LONGEST_CODE_SPAN = 600 };

static bool is_invisible(uint32_t c)
{
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) ||
           c == 0xFEFF || c == 0xFFFE || c == 0xFFFF;
}

void put_plain(Buffer *out, const char *text)
{
    for (Str rest = str_of(text); rest.length;) {
        uint32_t c;
        size_t width = utf8_decode(rest, &c);
        if (c == '\t')
            put_char(out, ' ');
        else if (!width || (c < 0x80 && is_invisible(c)))
            put_format(out, "\\x%02x", (unsigned char)*rest.data);
        else if (is_invisible(c))
            put_format(out, "\\u%04x", c);
        else
            put_str(out, (Str){rest.data, width});
        /* GitHub's runner obeys `##[` anywhere in a line, and `::word` at its start. */
        if ((c == '#' && starts_with(rest.data, "##[")) ||
            (c == ':' && rest.data[1] == ':' && is_lower(to_lower(rest.data[2]))))
            put_char(out, '\\');
        rest = str_slice(rest, MAX(width, 1), rest.length);
    }
}

const char *plain(Arena *arena, const char *text)
{
    Buffer out = buffer_new(arena);
    put_plain(&out, text);
    return out.data;
}

void put_markup(Buffer *out, const char *text)
{
    Arena scratch = {0};
    for (const char *at = plain(&scratch, text); *at; at++) {
        if (strchr("&<>\"'", *at))
            put_format(out, "&#%d;", *at);
        else
            put_char(out, *at);
    }
    arena_free(&scratch);
}

static const char *cut_short(Arena *arena, const char *text, size_t length)
{
    if (strlen(text) <= length)
        return text;
    while (length && ((unsigned char)text[length] & 0xC0) == 0x80)
        length--;
    return format(arena, "%.*s...", (int)length, text);
}

void put_code_span(Buffer *out, const char *text)
{
    Arena scratch = {0};
    /* The delimiter must be longer than any run of backticks inside, and parsers limit its length. */
    text = replace_all(&scratch, plain(&scratch, text), "````", "\\x60\\x60\\x60\\x60");
    text = cut_short(&scratch, text, LONGEST_CODE_SPAN);
    const char *delimiter = "`";
    while (contains(text, delimiter))
        delimiter = format(&scratch, "%s`", delimiter);
    const char *padding = delimiter[1] || !*text ? " " : "";
    put_format(out, "%s%s%s%s%s", delimiter, padding, text, padding, delimiter);
    arena_free(&scratch);
}
