/* Writes indented JSON. Any bytes are safe in a string: controls are escaped and bad UTF-8 is replaced.
 * `key` is NULL for the top value and inside an array. */
#pragma once

#include "base/buffer.h"

typedef struct {
    Buffer *out;
    size_t depth;
    bool needs_comma;
} JsonWriter;

/* `bracket` is '{' or '['. */
void json_open(JsonWriter *json, const char *key, char bracket);
void json_close(JsonWriter *json, char bracket);
void json_string(JsonWriter *json, const char *key, const char *text);
void json_number(JsonWriter *json, const char *key, size_t number);
void json_bool(JsonWriter *json, const char *key, bool value);
void json_strings(JsonWriter *json, const char *key, Strings strings);
/* A string in double quotes, which YAML reads too. */
void put_quoted(Buffer *out, const char *text);
