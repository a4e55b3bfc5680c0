#include "base/base64.h"

#include "base/buffer.h"

static int digit_value(char c)
{
    if (is_upper(c))
        return c - 'A';
    if (is_lower(c))
        return c - 'a' + 26;
    if (is_digit(c))
        return c - '0' + 52;
    return c == '+' ? 62 : c == '/' ? 63 : -1;
}

bool base64_decode(Arena *arena, Str text, Str *decoded)
{
    char *bytes = arena_bytes(arena, text.length / 4 * 3 + 4);
    size_t length = 0, digits = 0, padding = 0;
    uint32_t bits = 0;
    for (size_t i = 0; i < text.length; i++) {
        char c = text.data[i];
        if (c == '\n' || c == '\r')
            continue;
        if (c == '=') {
            padding++;
            continue;
        }
        int value = digit_value(c);
        if (value < 0 || padding)
            return false;
        bits = (bits & 0xFFFF) << 6 | (uint32_t)value;
        size_t place = digits++ % 4;
        if (place)
            bytes[length++] = (char)(bits >> (6 - 2 * place));
    }
    bytes[length] = '\0';
    *decoded = (Str){bytes, length};
    return padding <= 2 && (digits + padding) % 4 == 0;
}

const char *base64_encode(Arena *arena, Str bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Buffer text = buffer_new(arena);
    for (size_t at = 0; at < bytes.length; at += 3) {
        size_t count = MIN(bytes.length - at, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)(unsigned char)bytes.data[at + i] << (16 - 8 * i);
        for (size_t i = 0; i <= count; i++)
            put_char(&text, digits[bits >> (18 - 6 * i) & 0x3F]);
        put_repeated(&text, '=', 3 - count);
    }
    return text.data;
}
