/* From the bytes of a file to UTF-8 with line feeds, and back. */
#include "syntax/source.h"

#include "base/file.h"
#include "base/utf8.h"

enum { BYTE_ORDER_MARK = 0xFEFF };

static size_t unit_width(Encoding encoding)
{
    return encoding >= ENCODING_UTF32_LE ? 4 : encoding >= ENCODING_UTF16_LE ? 2 : 1;
}

static unsigned byte_shift(Encoding encoding, size_t index)
{
    bool big_endian = encoding == ENCODING_UTF16_BE || encoding == ENCODING_UTF32_BE;
    return 8 * (unsigned)(big_endian ? unit_width(encoding) - 1 - index : index);
}

static uint32_t read_unit(Encoding encoding, const char *bytes)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < unit_width(encoding); i++)
        unit |= (uint32_t)(unsigned char)bytes[i] << byte_shift(encoding, i);
    return unit;
}

static void put_unit(Buffer *out, Encoding encoding, uint32_t unit)
{
    for (size_t i = 0; i < unit_width(encoding); i++)
        put_char(out, (char)(unit >> byte_shift(encoding, i)));
}

/* As YAML says: by a byte order mark, or by the NUL bytes around the first character, which is ASCII. */
static Encoding detect(Str bytes)
{
    for (Encoding wide = ENCODING_UTF32_BE; wide >= ENCODING_UTF16_LE && bytes.length >= 4; wide--) {
        uint32_t first = read_unit(wide, bytes.data);
        if (first == BYTE_ORDER_MARK || (first && first < 0x80))
            return wide;
    }
    return utf8_is_valid(bytes) ? ENCODING_UTF8 : ENCODING_LATIN1;
}

static Str padded(Buffer *text)
{
    size_t length = text->length;
    put_repeated(text, '\0', FILE_PADDING);
    return (Str){text->data, length};
}

static Str to_utf8(Arena *arena, Encoding encoding, Str bytes)
{
    Buffer text = buffer_new(arena);
    size_t width = unit_width(encoding);
    buffer_reserve(&text, bytes.length / width + FILE_PADDING);
    for (size_t at = 0; at + width <= bytes.length; at += width) {
        uint32_t c = read_unit(encoding, bytes.data + at);
        uint32_t low = width == 2 && at + 4 <= bytes.length ? read_unit(encoding, bytes.data + at + 2) : 0;
        if (c >= 0xD800 && c < 0xDC00 && low >= 0xDC00 && low < 0xE000) {
            c = 0x10000 + ((c - 0xD800) << 10) + (low - 0xDC00);
            at += width;
        }
        /* Windows keeps quotes and dashes where Latin-1 has controls, which YAML forbids: park them in private use. */
        put_code_point(&text, encoding == ENCODING_LATIN1 && c >= 0x80 && c < 0xA0 ? 0xF700 + c : c);
    }
    return padded(&text);
}

Source *source_decode(Arena *arena, const char *path, Str bytes)
{
    Source *source = NEW(arena, Source);
    *source = (Source){.arena = arena, .path = path, .encoding = detect(bytes)};
    Str text = source->encoding == ENCODING_UTF8 ? bytes : to_utf8(arena, source->encoding, bytes);
    /* The second form is a UTF-8 mark in a file that has other bytes further on. */
    size_t mark = str_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
    if (source->encoding == ENCODING_LATIN1 && str_starts_with(bytes, "\xEF\xBB\xBF"))
        mark = 6;
    source->has_byte_order_mark = mark > 0;
    source->text = text = str_slice(text, mark, text.length);

    const char *first_feed = memchr(text.data, '\n', text.length);
    source->ends_lines_with_cr = !first_feed && memchr(text.data, '\r', text.length);
    for (char *at = (char *)text.data; source->ends_lines_with_cr && at < text.data + text.length; at++)
        if (*at == '\r')
            *at = '\n';
    return source;
}

Source *source_from_text(Arena *arena, const char *path, Str text)
{
    Buffer copy = buffer_new(arena);
    buffer_reserve(&copy, text.length + FILE_PADDING);
    put_str(&copy, text);
    return source_decode(arena, path, padded(&copy));
}

static void put_encoded(Buffer *out, Encoding encoding, uint32_t c)
{
    if (encoding == ENCODING_UTF8) {
        put_code_point(out, c);
    } else if (c >= 0x10000 && unit_width(encoding) == 2) {
        put_unit(out, encoding, 0xD800 + ((c - 0x10000) >> 10));
        put_unit(out, encoding, 0xDC00 + (c & 0x3FF));
    } else {
        put_unit(out, encoding, c);
    }
}

Str source_encode(Arena *arena, const Source *source, Str text)
{
    Buffer bytes = buffer_new(arena);
    if (source->has_byte_order_mark)
        put_encoded(&bytes, source->encoding == ENCODING_LATIN1 ? ENCODING_UTF8 : source->encoding, BYTE_ORDER_MARK);
    while (text.length) {
        uint32_t c;
        size_t width = utf8_decode(text, &c);
        put_encoded(&bytes, source->encoding, c == '\n' && source->ends_lines_with_cr ? '\r' : c);
        text = str_slice(text, MAX(width, 1), text.length);
    }
    return padded(&bytes);
}
