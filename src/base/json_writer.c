#include "base/json_writer.h"

#include "base/utf8.h"

void put_quoted(Buffer *out, const char *text)
{
    put_char(out, '"');
    for (Str rest = str_of(text); rest.length;) {
        uint32_t c;
        size_t width = utf8_decode(rest, &c);
        /* GitHub's runner obeys `##[` anywhere in a line of a log. */
        bool starts_command = c == '#' && starts_with(rest.data, "##[");
        if (!width)
            put(out, "\\ufffd");
        else if (c == '"' || c == '\\')
            put_str(out, (Str){c == '"' ? "\\\"" : "\\\\", 2});
        else if (c == '\n')
            put(out, "\\n");
        else if (c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) || starts_command)
            put_format(out, "\\u%04x", c);
        else
            put_str(out, (Str){rest.data, width});
        rest = str_slice(rest, MAX(width, 1), rest.length);
    }
    put_char(out, '"');
}

static void new_line(JsonWriter *json)
{
    put_char(json->out, '\n');
    put_repeated(json->out, ' ', 2 * json->depth);
}

static void begin_value(JsonWriter *json, const char *key)
{
    if (json->needs_comma)
        put_char(json->out, ',');
    if (json->depth)
        new_line(json);
    if (key) {
        put_quoted(json->out, key);
        put(json->out, ": ");
    }
    json->needs_comma = true;
}

void json_open(JsonWriter *json, const char *key, char bracket)
{
    begin_value(json, key);
    put_char(json->out, bracket);
    json->depth++;
    json->needs_comma = false;
}

void json_close(JsonWriter *json, char bracket)
{
    json->depth--;
    if (json->needs_comma)
        new_line(json);
    put_char(json->out, bracket);
    json->needs_comma = true;
    if (!json->depth)
        put_char(json->out, '\n');
}

void json_string(JsonWriter *json, const char *key, const char *text)
{
    begin_value(json, key);
    put_quoted(json->out, text);
}

void json_number(JsonWriter *json, const char *key, size_t number)
{
    begin_value(json, key);
    put_format(json->out, "%zu", number);
}

void json_bool(JsonWriter *json, const char *key, bool value)
{
    begin_value(json, key);
    put(json->out, value ? "true" : "false");
}

void json_strings(JsonWriter *json, const char *key, Strings strings)
{
    json_open(json, key, '[');
    for_each_ptr (const char, text, strings)
        json_string(json, NULL, text);
    json_close(json, ']');
}
