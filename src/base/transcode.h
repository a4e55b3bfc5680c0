/* Converts text between encodings, with iconv. On a system that lacks the converter, the run ends with exit 2. */
#pragma once

#include "base/buffer.h"

typedef struct {
    const char *name; /* as iconv knows it */
    size_t unit_bytes;
} Encoding;

/* What is not valid becomes U+FFFD. */
void put_as_utf8(Buffer *out, Str bytes, const Encoding *from);
/* `text` is valid UTF-8. */
void put_from_utf8(Buffer *out, Str text, const Encoding *to);
