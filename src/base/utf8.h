/* UTF-8, one code point at a time. */
#pragma once

#include "base/buffer.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

/* The width in bytes of the first code point of a text that is not empty, or 0 if it is malformed. */
size_t utf8_decode(Str text, uint32_t *code_point);
void put_code_point(Buffer *buffer, uint32_t code_point);
bool utf8_is_valid(Str text);
size_t utf8_length(Str text);
/* The number of leading bytes below 0x80. */
size_t ascii_prefix_length(Str text);

static inline bool utf8_is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}
