/* From the bytes of a file to UTF-8 with line feeds, and back. */
#include "syntax/source.h"

#include "base/file.h"
#include "base/utf8.h"
#include "syntax/stray_bytes.h"

static const char UTF8_MARK[] = "\xEF\xBB\xBF";
static const Encoding WINDOWS_1252 = {"CP1252", 1};

/* The table of the YAML specification: a byte order mark, or the NUL bytes around a first character that is ASCII. */
static const struct {
    Encoding encoding;
    const char *mark;
    size_t ascii_byte;
} WIDE_ENCODINGS[] = {
    {{"UTF-32BE", 4}, "\0\0\xFE\xFF", 3},
    {{"UTF-32LE", 4}, "\xFF\xFE\0\0", 0},
    {{"UTF-16BE", 2}, "\xFE\xFF", 1},
    {{"UTF-16LE", 2}, "\xFF\xFE", 0},
};

static const Encoding *wide_encoding_of(Str bytes)
{
    for (size_t i = 0; i < COUNT_OF(WIDE_ENCODINGS) && bytes.length >= 4; i++) {
        size_t width = WIDE_ENCODINGS[i].encoding.unit_bytes, at = WIDE_ENCODINGS[i].ascii_byte;
        char ascii[4] = {0};
        ascii[at] = (char)(bytes.data[at] & 0x7F);
        if (!memcmp(bytes.data, WIDE_ENCODINGS[i].mark, width) || (ascii[at] && !memcmp(bytes.data, ascii, width)))
            return &WIDE_ENCODINGS[i].encoding;
    }
    return NULL;
}

static Str padded(Buffer *text)
{
    size_t length = text->length;
    put_repeated(text, '\0', FILE_PADDING);
    return (Str){text->data, length};
}

static void replace_all_bytes(Str text, char old, char replacement)
{
    for (char *at = (char *)text.data; at < text.data + text.length; at++)
        if (*at == old)
            *at = replacement;
}

static Str without_mark(Str text)
{
    return str_slice(text, str_starts_with(text, UTF8_MARK) ? strlen(UTF8_MARK) : 0, text.length);
}

/* `encoding` is NULL for UTF-8. */
static Source *decode(Arena *arena, const char *path, Str bytes, const Encoding *encoding)
{
    Source *source = NEW(arena, Source);
    *source = (Source){.arena = arena, .path = path, .encoding = encoding};
    Str text = bytes;
    if (encoding || !utf8_is_valid(bytes)) {
        Buffer converted = buffer_new(arena);
        buffer_reserve(&converted, bytes.length / (encoding ? encoding->unit_bytes : 1) + FILE_PADDING);
        if (!encoding) {
            source->with_stray_bytes = without_mark(bytes);
            put_replacing_stray_bytes(&converted, bytes);
        } else {
            put_as_utf8(&converted, bytes, encoding);
        }
        text = padded(&converted);
    }
    source->has_byte_order_mark = str_starts_with(text, UTF8_MARK);
    source->text = text = without_mark(text);
    source->ends_lines_with_cr = !memchr(text.data, '\n', text.length) && memchr(text.data, '\r', text.length);
    if (source->ends_lines_with_cr)
        replace_all_bytes(text, '\r', '\n');
    return source;
}

static const char *encoding_refused_by_kubectl(const Source *source)
{
    if (source->encoding && source->encoding->unit_bytes == 4)
        return "UTF-32";
    if (source->encoding && !source->has_byte_order_mark)
        return "UTF-16 without a byte order mark";
    /* After a UTF-8 mark, only kubectl's JSON reader replaces stray bytes. */
    if (source->with_stray_bytes.length && source->has_byte_order_mark && !str_starts_with(str_trim(source->text), "{"))
        return "another encoding after a UTF-8 byte order mark";
    return NULL;
}

Source *source_decode(Arena *arena, const char *path, Str bytes)
{
    Source *source = decode(arena, path, bytes, wide_encoding_of(bytes));
    source->refused_encoding = encoding_refused_by_kubectl(source);
    return source;
}

Source *source_decode_any(Arena *arena, const char *path, Str bytes)
{
    const Encoding *wide = wide_encoding_of(bytes);
    if (wide) /* `echo >>` leaves half a character at the end */
        return decode(arena, path, str_slice(bytes, 0, bytes.length - bytes.length % wide->unit_bytes), wide);
    return decode(arena, path, without_mark(bytes), utf8_is_valid(bytes) ? NULL : &WINDOWS_1252);
}

Source *source_from_text(Arena *arena, const char *path, Str text)
{
    Buffer copy = buffer_new(arena);
    buffer_reserve(&copy, text.length + FILE_PADDING);
    put_str(&copy, text);
    return source_decode(arena, path, padded(&copy));
}

Str source_encode(Arena *arena, const Source *source, Str text)
{
    Buffer utf8 = buffer_new(arena), bytes = buffer_new(arena);
    put(&utf8, source->has_byte_order_mark ? UTF8_MARK : "");
    size_t mark_length = utf8.length;
    if (!source->with_stray_bytes.length) {
        put_str(&utf8, text);
    } else if (!put_restoring_stray_bytes(&utf8, text, source->with_stray_bytes)) {
        buffer_truncate(&utf8, mark_length);
        put_str(&utf8, source->with_stray_bytes);
    }
    if (source->ends_lines_with_cr)
        replace_all_bytes(buffer_str(&utf8), '\n', '\r');
    if (!source->encoding)
        return padded(&utf8);
    put_from_utf8(&bytes, buffer_str(&utf8), source->encoding);
    return padded(&bytes);
}
