#include "base/str.h"

#include "base/buffer.h"
#include "base/platform.h"

int hex_value(char c)
{
    if (is_digit(c))
        return c - '0';
    c = to_lower(c);
    return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

bool ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && memcmp(text + length - suffix_length, suffix, suffix_length) == 0;
}

bool equal_ignoring_case(const char *a, const char *b)
{
    for (; *a && to_lower(*a) == to_lower(*b); a++)
        b++;
    return !*a && !*b;
}

bool is_one_of(const char *text, const char *words)
{
    if (!*text || strchr(text, ' '))
        return false;
    size_t length = strlen(text);
    for (const char *at = strstr(words, text); at; at = strstr(at + 1, text))
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

bool contains_one_of(const char *text, const char *words)
{
    size_t text_length = strlen(text);
    while (*words) {
        size_t length = strcspn(words, " ");
        /* The texts are short, and find_bytes is slow to start. */
        const char *start = strchr(text, *words);
        if (start && find_bytes(start, text_length - (size_t)(start - text), words, length))
            return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

bool parse_count(const char *text, int *count)
{
    size_t digits = strspn(text, "0123456789");
    if (!digits || digits > 9 || text[digits])
        return false;
    *count = (int)strtol(text, NULL, 10);
    return true;
}

const char *plural_s(size_t count)
{
    return count == 1 ? "" : "s";
}

char *copy_text(Arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text) + 1);
}

char *lower_case(Arena *arena, const char *text)
{
    char *lower = copy_text(arena, text);
    for (char *at = lower; *at; at++)
        *at = to_lower(*at);
    return lower;
}

char *format_list(Arena *arena, const char *pattern, va_list arguments)
{
    char small[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(small, sizeof small, pattern, arguments);
    if (length < 0)
        out_of_memory();
    size_t size = (size_t)length + 1;
    char *text = arena_bytes(arena, size);
    if (size <= sizeof small)
        memcpy(text, small, size);
    else
        vsnprintf(text, size, pattern, again);
    va_end(again);
    return text;
}

char *format(Arena *arena, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    char *text = format_list(arena, pattern, arguments);
    va_end(arguments);
    return text;
}

const char *text_before(Arena *arena, const char *text, char separator)
{
    const char *at = strchr(text, separator);
    return at ? str_copy(arena, (Str){text, (size_t)(at - text)}) : text;
}

const char *text_after(const char *text, char separator)
{
    const char *at = strchr(text, separator);
    return at ? at + 1 : "";
}

Strings split(Arena *arena, const char *text, char separator)
{
    Strings parts = {0};
    for (char *part = *text ? copy_text(arena, text) : NULL; part;) {
        vec_push(arena, parts, part);
        part = strchr(part, separator);
        if (part)
            *part++ = '\0';
    }
    return parts;
}

const char *join(Arena *arena, Strings parts, const char *separator)
{
    Buffer joined = buffer_new(arena);
    for (size_t i = 0; i < parts.count; i++) {
        put(&joined, i ? separator : "");
        put(&joined, parts.items[i]);
    }
    return joined.data;
}

const char *replace_all(Arena *arena, const char *text, const char *old, const char *replacement)
{
    Buffer result = buffer_new(arena);
    for (const char *at; *old && (at = strstr(text, old)); text = at + strlen(old)) {
        put_str(&result, (Str){text, (size_t)(at - text)});
        put(&result, replacement);
    }
    put(&result, text);
    return result.data;
}

void strings_append(Arena *arena, Strings *strings, Strings more)
{
    for_each_ptr (const char, text, more)
        vec_push(arena, *strings, text);
}

bool strings_contain(Strings strings, const char *text)
{
    for_each_ptr (const char, item, strings)
        if (equal(item, text))
            return true;
    return false;
}

int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

Str str_of(const char *text)
{
    return (Str){text, strlen(text)};
}

Str str_slice(Str text, size_t start, size_t end)
{
    end = MIN(end, text.length);
    start = MIN(start, end);
    return (Str){text.data + start, end - start};
}

Str str_trim(Str text)
{
    while (text.length && is_space(text.data[0]))
        text = (Str){text.data + 1, text.length - 1};
    while (text.length && is_space(text.data[text.length - 1]))
        text.length--;
    return text;
}

char *str_copy(Arena *arena, Str text)
{
    char *copy = arena_bytes(arena, text.length + 1);
    if (text.length)
        memcpy(copy, text.data, text.length);
    copy[text.length] = '\0';
    return copy;
}

bool str_equal(Str a, Str b)
{
    return a.length == b.length && (!a.length || memcmp(a.data, b.data, a.length) == 0);
}

bool str_starts_with(Str text, const char *prefix)
{
    size_t length = strlen(prefix);
    return text.length >= length && memcmp(text.data, prefix, length) == 0;
}

const char *str_find(Str text, const char *part)
{
    return text.length ? find_bytes(text.data, text.length, part, strlen(part)) : NULL;
}

const char *str_find_line_end(Str text, const char *part)
{
    for (const char *at; (at = str_find(text, part));) {
        text = str_slice(text, (size_t)(at - text.data) + strlen(part), text.length);
        if (!text.length || *text.data == '\r' || *text.data == '\n')
            return at;
    }
    return NULL;
}

bool str_next_line(Str *rest, Str *line)
{
    if (!rest->length)
        return false;
    const char *end = memchr(rest->data, '\n', rest->length);
    *line = (Str){rest->data, end ? (size_t)(end - rest->data) : rest->length};
    *rest = str_slice(*rest, line->length + 1, rest->length);
    if (line->length && line->data[line->length - 1] == '\r')
        line->length--;
    return true;
}

size_t str_indent(Str line)
{
    size_t indent = 0;
    while (indent < line.length && line.data[indent] == ' ')
        indent++;
    return indent;
}
