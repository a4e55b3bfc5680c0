/* Text built piece by piece in an arena. `data` always ends with a NUL. */
#pragma once

#include "base/str.h"

typedef struct {
    Arena *arena;
    char *data;
    size_t length, capacity;
} Buffer;

Buffer buffer_new(Arena *arena);
Str buffer_str(const Buffer *buffer);
/* Makes room for `extra` more bytes. */
void buffer_reserve(Buffer *buffer, size_t extra);
void buffer_truncate(Buffer *buffer, size_t length);
void put(Buffer *buffer, const char *text);
void put_str(Buffer *buffer, Str text);
void put_char(Buffer *buffer, char c);
void put_repeated(Buffer *buffer, char c, size_t count);
void put_format(Buffer *buffer, const char *pattern, ...) PRINTF_LIKE(2);
