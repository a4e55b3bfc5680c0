/* A log as its errors were first written: without the escapes, colours, bold marks, links and folding of whatever
 * carried them. */
#pragma once

#include "base/buffer.h"

typedef struct {
    Str text;                  /* followed by a NUL; all white space is single spaces and line breaks */
    Vec(uint32_t) line_starts; /* where each line of the log but the first went in `text` */
} LogText;

LogText log_text_clean(Arena *arena, Str log);
