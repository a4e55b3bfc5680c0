#include "base/utf8.h"

size_t utf8_decode(Str text, uint32_t *code_point)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)text.data[0];
    *code_point = lead;
    if (lead < 0x80)
        return 1;
    size_t width = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || lead > 0xF4 || width > text.length)
        return 0;
    uint32_t value = lead & (0xFFU >> (width + 1));
    for (size_t i = 1; i < width; i++) {
        if (!utf8_is_continuation(text.data[i]))
            return 0;
        value = value << 6 | ((unsigned char)text.data[i] & 0x3F);
    }
    if (value < smallest[width] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return 0;
    *code_point = value;
    return width;
}

void put_code_point(Buffer *buffer, uint32_t code_point)
{
    static const unsigned char leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    if (code_point > 0x10FFFF || (code_point >= 0xD800 && code_point <= 0xDFFF))
        code_point = REPLACEMENT_CHARACTER;
    int trailing = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    put_char(buffer, (char)(leads[trailing] | code_point >> (6 * trailing)));
    while (trailing--)
        put_char(buffer, (char)(0x80 | (code_point >> (6 * trailing) & 0x3F)));
}

size_t ascii_prefix_length(Str text)
{
    size_t at = 0;
    for (uint64_t words[4]; at + sizeof words <= text.length; at += sizeof words) {
        memcpy(words, text.data + at, sizeof words);
        if ((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080U)
            break;
    }
    while (at < text.length && (unsigned char)text.data[at] < 0x80)
        at++;
    return at;
}

bool utf8_is_valid(Str text)
{
    for (;;) {
        text = str_slice(text, ascii_prefix_length(text), text.length);
        uint32_t code_point;
        size_t width = text.length ? utf8_decode(text, &code_point) : 0;
        if (!width)
            return !text.length;
        text = str_slice(text, width, text.length);
    }
}

size_t utf8_length(Str text)
{
    size_t length = 0;
    for (size_t i = 0; i < text.length; i++)
        length += !utf8_is_continuation(text.data[i]);
    return length;
}
