#include "syntax/stray_bytes.h"

#include "base/utf8.h"

/* As in Go, a character that was cut short counts once. */
static size_t stray_length(Str bytes)
{
    char completed[] = "\x80\x80\x80\x80";
    uint32_t ignored;
    size_t length = 1;
    for (; length < MIN(bytes.length, 3); length++) {
        memcpy(completed, bytes.data, length + 1);
        if (!utf8_decode((Str){completed, 4}, &ignored))
            break;
    }
    return length;
}

/* Takes from `rest` all up to and including the next bytes that read as U+FFFD. Those are `replaced`, which is empty
 * at the end. Returns what came before them. */
static Str take_through_replacement(Str *rest, Str *replaced)
{
    size_t start = 0, length = 0;
    while (start < rest->length && !length) {
        Str ahead = str_slice(*rest, start, rest->length);
        uint32_t code_point;
        size_t width = utf8_decode(ahead, &code_point);
        if (width && code_point != REPLACEMENT_CHARACTER)
            start += width;
        else
            length = width ? width : stray_length(ahead);
    }
    Str before = str_slice(*rest, 0, start);
    *replaced = str_slice(*rest, start, start + length);
    *rest = str_slice(*rest, start + length, rest->length);
    return before;
}

void put_replacing_stray_bytes(Buffer *out, Str bytes)
{
    for (Str replaced; bytes.length;) {
        put_str(out, take_through_replacement(&bytes, &replaced));
        if (replaced.length)
            put_code_point(out, REPLACEMENT_CHARACTER);
    }
}

bool put_restoring_stray_bytes(Buffer *out, Str text, Str bytes)
{
    for (Str replacement, original;;) {
        put_str(out, take_through_replacement(&text, &replacement));
        take_through_replacement(&bytes, &original);
        if (!replacement.length || !original.length)
            return !replacement.length && !original.length;
        put_str(out, original);
    }
}
