#include "base/transcode.h"

#include "base/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <unistd.h>

static const Encoding UTF8 = {"UTF-8", 1};

static void put_converted(Buffer *out, Str bytes, const Encoding *from, const Encoding *to)
{
    enum { CHUNK = 4096 };
    iconv_t converter = iconv_open(to->name, from->name);
    if ((intptr_t)converter == -1) {
        fprintf(stderr, "hooklint: error: this system's iconv cannot convert %s to %s; save the files as UTF-8\n",
                from->name, to->name);
        _exit(2);
    }
    while (bytes.length) {
        buffer_reserve(out, CHUNK);
        char *input = (char *)bytes.data, *output = out->data + out->length;
        size_t room = CHUNK;
        bool is_invalid = iconv(converter, &input, &bytes.length, &output, &room) == (size_t)-1 && errno != E2BIG;
        bytes.data = input;
        buffer_truncate(out, (size_t)(output - out->data));
        if (is_invalid) {
            put_code_point(out, REPLACEMENT_CHARACTER);
            bytes = str_slice(bytes, MIN(from->unit_bytes, bytes.length), bytes.length);
        }
    }
    iconv_close(converter);
}

void put_as_utf8(Buffer *out, Str bytes, const Encoding *from)
{
    put_converted(out, bytes, from, &UTF8);
}

void put_from_utf8(Buffer *out, Str text, const Encoding *to)
{
    put_converted(out, text, &UTF8, to);
}
