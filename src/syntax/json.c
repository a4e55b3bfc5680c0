#include "syntax/json.h"

#include "base/utf8.h"
#include "syntax/builder.h"

typedef struct {
    Builder builder;
    const char *text;
    uint32_t at, end;
    Buffer string;
} Reader;

static bool fail(Reader *reader, const char *message)
{
    if (reader->at >= reader->end)
        return builder_fail(&reader->builder, PROBLEM_SYNTAX, (Range){reader->end, reader->end},
                            "the JSON ends too early");
    return builder_fail(&reader->builder, PROBLEM_SYNTAX, (Range){reader->at, reader->at + 1}, message);
}

static char peek(Reader *reader)
{
    while (is_space(reader->text[reader->at]))
        reader->at++;
    return reader->text[reader->at];
}

static bool take(Reader *reader, char expected)
{
    bool found = peek(reader) == expected;
    reader->at += found;
    return found;
}

/* The value of a \uXXXX escape, or -1. */
static int32_t unicode_escape(const char *at)
{
    int32_t value = starts_with(at, "\\u") ? 0 : -1;
    for (size_t i = 2; i < 6 && value >= 0; i++)
        value = hex_value(at[i]) < 0 ? -1 : value * 16 + hex_value(at[i]);
    return value;
}

static bool read_escape(Reader *reader)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *at = reader->text + reader->at, *letter = at[1] ? strchr(letters, at[1]) : NULL;
    if (letter) {
        put_char(&reader->string, meanings[letter - letters]);
        reader->at += 2;
        return true;
    }
    int32_t code = unicode_escape(at);
    if (code < 0)
        return fail(reader, "this is not a valid JSON escape");
    int32_t low = unicode_escape(at + 6);
    bool is_pair = code >= 0xD800 && code < 0xDC00 && low >= 0xDC00 && low < 0xE000;
    put_code_point(&reader->string, (uint32_t)(is_pair ? 0x10000 + ((code - 0xD800) << 10) + low - 0xDC00 : code));
    reader->at += is_pair ? 12 : 6;
    return true;
}

static bool add_scalar(Reader *reader, Str text, NodeKind kind, NodeStyle style, uint32_t start)
{
    Builder *builder = &reader->builder;
    return builder_add(builder, builder_scalar(builder, text, kind, style, (Range){start, reader->at}), NULL);
}

static bool read_string(Reader *reader)
{
    uint32_t start = reader->at++;
    buffer_truncate(&reader->string, 0);
    for (;;) {
        const char *run = reader->text + reader->at, *at = run;
        while ((unsigned char)*at >= 0x20 && *at != '"' && *at != '\\')
            at++;
        put_str(&reader->string, (Str){run, (size_t)(at - run)});
        reader->at += (uint32_t)(at - run);
        if (*at == '"')
            break;
        if (*at != '\\')
            return fail(reader, "a JSON string must end on its line, and control characters in it must be escaped");
        if (!read_escape(reader))
            return false;
    }
    reader->at++;
    return add_scalar(reader, buffer_str(&reader->string), NODE_STRING, STYLE_QUOTED, start);
}

/* 0 if no number starts here. */
static size_t number_length(const char *text)
{
    static const char decimal[] = "0123456789";
    const char *at = text + (*text == '-');
    if (!is_digit(*at))
        return 0;
    at += *at == '0' ? 1 : strspn(at, decimal);
    if (*at == '.' && is_digit(at[1]))
        at += 1 + strspn(at + 1, decimal);
    if (to_lower(*at) == 'e') {
        const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
        at = is_digit(*exponent) ? exponent + strspn(exponent, decimal) : at;
    }
    return (size_t)(at - text);
}

static bool read_literal(Reader *reader)
{
    uint32_t start = reader->at;
    const char *at = reader->text + start;
    size_t length = starts_with(at, "true") || starts_with(at, "null") ? 4
                    : starts_with(at, "false")                         ? 5
                                                                       : number_length(at);
    if (!length)
        return fail(reader, "expected a JSON value");
    reader->at += (uint32_t)length;
    return add_scalar(reader, (Str){at, length}, NODE_ABSENT, STYLE_PLAIN, start);
}

static bool read_key(Reader *reader)
{
    if (peek(reader) != '"')
        return fail(reader, "expected a key in double quotes");
    return read_string(reader) && (take(reader, ':') || fail(reader, "expected ':' after the key"));
}

/* The builder's depth limit bounds the recursion. */
static bool read_value(Reader *reader)
{
    char first = peek(reader);
    if (first != '{' && first != '[')
        return first == '"' ? read_string(reader) : read_literal(reader);
    bool is_map = first == '{';
    char closer = is_map ? '}' : ']';
    if (!builder_open(&reader->builder, is_map ? NODE_MAP : NODE_LIST, reader->at++, NULL))
        return false;
    if (!take(reader, closer)) {
        do {
            if ((is_map && !read_key(reader)) || !read_value(reader))
                return false;
        } while (take(reader, ','));
        if (!take(reader, closer))
            return fail(reader, is_map ? "expected ',' or '}'" : "expected ',' or ']'");
    }
    return builder_close(&reader->builder, reader->at);
}

Stream json_parse(Arena *arena, Source *source)
{
    Reader reader;
    builder_start(&reader.builder, arena, source);
    reader.text = source->text.data;
    reader.at = 0;
    reader.end = (uint32_t)source->text.length;
    reader.string = buffer_new(&reader.builder.scratch);
    while (peek(&reader), reader.at < reader.end && !reader.builder.exhausted) {
        uint32_t start = reader.at;
        bool broken = !read_value(&reader);
        if (broken) { /* the next value of a stream starts a line */
            const char *next = str_find(str_slice(source->text, MAX(reader.at, start + 1) - 1, reader.end), "\n{");
            reader.at = next ? (uint32_t)(next - reader.text) + 1 : reader.end;
        }
        builder_end_document(&reader.builder, (Range){start, reader.at}, broken);
    }
    reader.builder.stream.is_json = true;
    return builder_finish(&reader.builder);
}
