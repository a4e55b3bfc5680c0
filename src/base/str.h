/* Text in two forms: C strings for names and values, which are never NULL, and Str, a view into a larger text. */
#pragma once

#include "base/vec.h"

#include <stdarg.h>

typedef struct {
    const char *data;
    size_t length;
} Str;

static inline bool equal(const char *a, const char *b)
{
    return *a == *b && strcmp(a, b) == 0;
}

static inline bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static inline bool contains(const char *text, const char *part)
{
    return strstr(text, part) != NULL;
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool is_alnum(char c)
{
    return is_digit(c) || is_upper(c) || is_lower(c);
}

static inline bool is_space(char c)
{
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

static inline char to_lower(char c)
{
    return (char)(is_upper(c) ? c - 'A' + 'a' : c);
}

/* The value of a hexadecimal digit, or -1. */
int hex_value(char c);
bool ends_with(const char *text, const char *suffix);
bool equal_ignoring_case(const char *a, const char *b);
/* `words` is a list with one space between its words. */
bool is_one_of(const char *text, const char *words);
bool contains_one_of(const char *text, const char *words);
/* Digits only, at most nine. */
bool parse_count(const char *text, int *count);
const char *plural_s(size_t count);

char *copy_text(Arena *arena, const char *text);
char *lower_case(Arena *arena, const char *text);
char *format(Arena *arena, const char *pattern, ...) PRINTF_LIKE(2);
char *format_list(Arena *arena, const char *pattern, va_list arguments) __attribute__((format(printf, 2, 0)));
/* The text before the first separator, or all of it; the text after it, or "". */
const char *text_before(Arena *arena, const char *text, char separator);
const char *text_after(const char *text, char separator);
/* Empty parts are kept, but the empty text has no parts. */
Strings split(Arena *arena, const char *text, char separator);
const char *join(Arena *arena, Strings parts, const char *separator);
const char *replace_all(Arena *arena, const char *text, const char *old, const char *replacement);
void strings_append(Arena *arena, Strings *strings, Strings more);
bool strings_contain(Strings strings, const char *text);
/* For vec_sort on Strings. */
int compare_strings(const void *a, const void *b);

Str str_of(const char *text);
Str str_slice(Str text, size_t start, size_t end);
Str str_trim(Str text);
char *str_copy(Arena *arena, Str text);
bool str_equal(Str a, Str b);
bool str_starts_with(Str text, const char *prefix);
const char *str_find(Str text, const char *part);
/* Only where a line ends with it. */
const char *str_find_line_end(Str text, const char *part);
/* Takes the first line off `rest`, without its line end. False when nothing is left. */
bool str_next_line(Str *rest, Str *line);
/* The number of spaces that the line starts with. */
size_t str_indent(Str line);
