#include "base/buffer.h"

Buffer buffer_new(Arena *arena)
{
    enum { FIRST_CAPACITY = 32 };
    return (Buffer){arena, arena_zeroed(arena, FIRST_CAPACITY), 0, FIRST_CAPACITY};
}

Str buffer_str(const Buffer *buffer)
{
    return (Str){buffer->data, buffer->length};
}

void buffer_reserve(Buffer *buffer, size_t extra)
{
    if (buffer->length + extra < buffer->capacity)
        return;
    buffer->capacity = MAX(buffer->capacity * 2, buffer->length + extra + 1);
    buffer->data = memcpy(arena_bytes(buffer->arena, buffer->capacity), buffer->data, buffer->length + 1);
}

void buffer_truncate(Buffer *buffer, size_t length)
{
    buffer->length = length;
    buffer->data[length] = '\0';
}

void put_str(Buffer *buffer, Str text)
{
    if (!text.length)
        return;
    buffer_reserve(buffer, text.length);
    memcpy(buffer->data + buffer->length, text.data, text.length);
    buffer_truncate(buffer, buffer->length + text.length);
}

void put(Buffer *buffer, const char *text)
{
    put_str(buffer, str_of(text));
}

void put_char(Buffer *buffer, char c)
{
    put_str(buffer, (Str){&c, 1});
}

void put_repeated(Buffer *buffer, char c, size_t count)
{
    buffer_reserve(buffer, count);
    memset(buffer->data + buffer->length, c, count);
    buffer_truncate(buffer, buffer->length + count);
}

void put_format(Buffer *buffer, const char *pattern, ...)
{
    Arena scratch = {0};
    va_list arguments;
    va_start(arguments, pattern);
    put(buffer, format_list(&scratch, pattern, arguments));
    va_end(arguments);
    arena_free(&scratch);
}
