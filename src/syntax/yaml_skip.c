#include "syntax/yaml_skip.h"

#if defined(__SSE2__) && !defined(HOOKLINT_PORTABLE)
#include <emmintrin.h>

static __m128i load(const char *at)
{
    return _mm_loadu_si128((const __m128i *)(const void *)at);
}

static __m128i equals(__m128i bytes, char c)
{
    return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(c));
}

static inline const char *skip_spaces(const char *at)
{
    for (;; at += 32) {
        unsigned others = ~((unsigned)_mm_movemask_epi8(equals(load(at), ' ')) |
                            (unsigned)_mm_movemask_epi8(equals(load(at + 16), ' ')) << 16);
        if (others)
            return at + __builtin_ctz(others);
    }
}

/* The first byte that is `a`, `b`, or not printable ASCII. */
static inline const char *scan(const char *at, char a, char b)
{
    for (;; at += 16) {
        __m128i bytes = load(at);
        /* Adding one moves DEL and all above it among the negative numbers, or to zero. */
        __m128i unprintable = _mm_cmplt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8(1)), _mm_set1_epi8(' ' + 1));
        int found = _mm_movemask_epi8(_mm_or_si128(unprintable, _mm_or_si128(equals(bytes, a), equals(bytes, b))));
        if (found)
            return at + __builtin_ctz((unsigned)found);
    }
}
#else
static inline const char *skip_spaces(const char *at)
{
    while (*at == ' ')
        at++;
    return at;
}

static inline const char *scan(const char *at, char a, char b)
{
    while (*at >= ' ' && *at <= '~' && *at != a && *at != b)
        at++;
    return at;
}
#endif

enum { MOST_OPEN_KEYS = 1024, LONGEST_KEY = 200 };

typedef struct {
    size_t indent;
    size_t first_key;
    bool is_list;
} Level;

typedef struct {
    const char *end;
    Level levels[YAML_SKIP_MOST_LEVELS];
    size_t depth;
    Str keys[MOST_OPEN_KEYS]; /* those of the open mappings, to find duplicates */
    size_t key_count;
} Skipper;

/* Every function below that returns a pointer returns NULL to decline. */

/* The start of the next line, if a line ends here. */
static inline const char *line_end(const Skipper *skipper, const char *at)
{
    if (*at == '\n')
        return at + 1;
    if (*at == '\r' && at[1] == '\n')
        return at + 2;
    return at == skipper->end ? at : NULL;
}

/* Past one character beyond ASCII, unless libyaml forbids it or takes it for a line break. */
static const char *skip_wide_character(const char *at)
{
    const unsigned char *bytes = (const unsigned char *)at;
    bool special = bytes[0] < 0xC2 || (bytes[0] == 0xC2 && bytes[1] < 0xA0) || starts_with(at, "\xE2\x80\xA8") ||
                   starts_with(at, "\xE2\x80\xA9") ||
                   (bytes[0] == 0xEF && (bytes[1] == 0xBB || (bytes[1] == 0xBF && bytes[2] > 0xBD)));
    return special ? NULL : at + (bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2);
}

/* The rest of a comment, or of a line in a block scalar. */
static inline const char *skip_text_line(const Skipper *skipper, const char *at)
{
    while (at) {
        at = scan(at, '\n', '\n');
        const char *next = line_end(skipper, at);
        if (next)
            return next;
        at = *at == '\t' ? at + 1 : skip_wide_character(at);
    }
    return NULL;
}

static const char *finish_line(const Skipper *skipper, const char *at)
{
    const char *rest = skip_spaces(at);
    return *rest == '#' && rest > at ? skip_text_line(skipper, rest) : line_end(skipper, rest);
}

/* Where the text of the next line that is not blank starts. Moves `*line` to that line. */
static inline const char *next_text(const Skipper *skipper, const char **line)
{
    for (;;) {
        const char *text = skip_spaces(*line), *next = line_end(skipper, text);
        if (!next || text == skipper->end)
            return text;
        *line = next;
    }
}

static const char *skip_block_scalar(const Skipper *skipper, const char *at, size_t indent)
{
    size_t stated = *at >= '1' && *at <= '9' ? (size_t)(*at++ - '0') : 0;
    const char *line = line_end(skipper, at + (*at == '-' || *at == '+'));
    if (!line)
        return NULL;
    const char *text = skip_spaces(line);
    size_t content = stated ? indent + stated : (size_t)(text - line);
    if (!stated && (content <= indent || *text == '\t' || line_end(skipper, text)))
        return NULL;
    while (line) {
        text = next_text(skipper, &line); /* blank lines at the end belong to the scalar, and `|+` keeps them */
        if (text == skipper->end)
            return text;
        if ((size_t)(text - line) < content)
            return line;
        line = skip_text_line(skipper, text);
    }
    return NULL;
}

static const char *skip_plain(const Skipper *skipper, const char *at, size_t indent)
{
    while (at) {
        at = scan(at, ':', '#');
        const char *after = line_end(skipper, at), *line = after;
        if (after) {
            at = next_text(skipper, &line);
            if (at == skipper->end || (size_t)(at - line) <= indent || *at == '#')
                return after;
        } else if (*at == ':') {
            at = (unsigned char)at[1] > ' ' ? at + 1 : NULL;
        } else if (*at == '#') {
            if (at[-1] == ' ')
                return skip_text_line(skipper, at);
            at++;
        } else {
            at = skip_wide_character(at);
        }
    }
    return NULL;
}

static const char *skip_escape(const Skipper *skipper, const char *at)
{
    if (line_end(skipper, at + 1))
        return at + 1;
    size_t digits = at[1] == 'x' ? 2 : at[1] == 'u' && to_lower(at[2]) != 'd' ? 4 : 0;
    for (size_t i = 0; i < digits; i++)
        if (hex_value(at[2 + i]) < 0)
            return NULL;
    return digits || (at[1] && strchr("nt\"\\ r_", at[1])) ? at + 2 + digits : NULL;
}

static const char *skip_quoted(const Skipper *skipper, const char *at, size_t indent)
{
    char quote = *at++;
    while (at) {
        at = scan(at, quote, (char)(quote == '"' ? '\\' : quote));
        const char *line = line_end(skipper, at);
        if (line) {
            at = next_text(skipper, &line);
            if (at == skipper->end || (size_t)(at - line) <= indent)
                return NULL;
        } else if (*at == '\'' && at[1] == '\'') {
            at += 2;
        } else if (*at == quote) {
            return finish_line(skipper, at + 1);
        } else {
            at = *at == '\\' ? skip_escape(skipper, at) : skip_wide_character(at);
        }
    }
    return NULL;
}

/* A scalar or an empty collection, inside a collection indented by `indent`. */
static const char *skip_value(const Skipper *skipper, const char *at, size_t indent)
{
    if (is_alnum(*at))
        return skip_plain(skipper, at, indent);
    if (*at == '|' || *at == '>')
        return skip_block_scalar(skipper, at + 1, indent);
    if (*at == '"' || *at == '\'')
        return skip_quoted(skipper, at, indent);
    if (starts_with(at, "{}") || starts_with(at, "[]"))
        return finish_line(skipper, at + 2);
    bool is_indicator = *at == '-' ? (unsigned char)at[1] <= ' ' : strchr("?:,[]{}#&*!%@`", *at) != NULL;
    return is_indicator ? NULL : skip_plain(skipper, at, indent);
}

/* Past the colon, if a key that reads as it is written starts here. */
static inline const char *read_key(const char *at, Str *key)
{
    bool quoted = *at == '"' || *at == '\'';
    if (!quoted && !is_alnum(*at) && *at != '$' && *at != '_')
        return NULL;
    const char *end = quoted ? scan(at + 1, *at, '\\') : scan(at, ':', ' '), *colon = end + quoted;
    *key = (Str){at + quoted, (size_t)(end - at) - quoted};
    if ((quoted && *end != *at) || *colon != ':' || key->length > LONGEST_KEY)
        return NULL;
    return colon[1] == ' ' || colon[1] == '\n' || colon[1] == '\r' ? colon + 1 : NULL;
}

/* Finds the collection that an entry at this indentation belongs to, or opens one if a value is due. */
static inline bool enter(Skipper *skipper, size_t indent, bool is_list, bool value_due)
{
    Level *level = &skipper->levels[skipper->depth];
    if (value_due && (indent > level->indent || (indent == level->indent && is_list && !level->is_list))) {
        if (++skipper->depth == YAML_SKIP_MOST_LEVELS)
            return false;
        level[1] = (Level){indent, skipper->key_count, is_list};
        return true;
    }
    for (; level->indent > indent || (level->indent == indent && level->is_list && !is_list); level--) {
        skipper->key_count = level->first_key;
        skipper->depth--;
    }
    return level->indent == indent && level->is_list == is_list;
}

static inline bool add_key(Skipper *skipper, Str key)
{
    for (size_t i = skipper->levels[skipper->depth].first_key; i < skipper->key_count; i++)
        if (skipper->keys[i].length == key.length && memcmp(skipper->keys[i].data, key.data, key.length) == 0)
            return false;
    if (skipper->key_count == MOST_OPEN_KEYS)
        return false;
    skipper->keys[skipper->key_count++] = key;
    return true;
}

/* One entry of a list or a mapping, with its value if that starts on the same line. */
static const char *skip_entry(Skipper *skipper, const char *line, const char *at, bool *value_due)
{
    bool is_item = at[0] == '-' && at[1] == ' ';
    if (is_item) {
        if (!skipper->depth || !enter(skipper, (size_t)(at - line), true, *value_due))
            return NULL;
        at = skip_spaces(at + 1);
    }
    Str key;
    const char *value = read_key(at, &key);
    if (value && (!enter(skipper, (size_t)(at - line), false, *value_due || is_item) || !add_key(skipper, key)))
        return NULL;
    const char *next = value ? finish_line(skipper, value) : NULL;
    *value_due = next != NULL;
    if (next || (!value && !is_item))
        return next;
    return skip_value(skipper, value ? skip_spaces(value) : at, skipper->levels[skipper->depth].indent);
}

size_t yaml_skip_block(Str text, size_t key_indent)
{
    Skipper skipper;
    skipper.end = text.data + text.length;
    skipper.levels[0] = (Level){key_indent, 0, false};
    skipper.depth = skipper.key_count = 0;
    bool value_due = true;
    for (const char *line = text.data, *checked = line; line;) {
        const char *at = next_text(&skipper, &line);
        if (*at == '#')
            line = skip_text_line(&skipper, at);
        else if (at != skipper.end && (size_t)(at - line) > key_indent)
            checked = line = skip_entry(&skipper, line, at, &value_due);
        else
            return at == skipper.end || (*at > ' ' && *at <= '~') ? (size_t)(checked - text.data) : 0;
    }
    return 0;
}
