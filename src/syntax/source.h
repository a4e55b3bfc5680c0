/* A text that nodes point into: a file, standard input, or what a renderer printed. It is always UTF-8, whatever the
 * file was saved as. Places are byte offsets; lines and columns are worked out on demand. */
#pragma once

#include "base/buffer.h"

typedef enum {
    ENCODING_UTF8,
    ENCODING_LATIN1,
    ENCODING_UTF16_LE,
    ENCODING_UTF16_BE,
    ENCODING_UTF32_LE,
    ENCODING_UTF32_BE
} Encoding;

typedef struct {
    uint32_t start, end;
} Range;

/* Both count from 1; columns count code points. */
typedef struct {
    uint32_t line, column;
} Position;

typedef struct {
    Arena *arena;
    const char *path;
    Str text; /* followed by FILE_PADDING NUL bytes */
    Encoding encoding;
    bool has_byte_order_mark;
    bool ends_lines_with_cr;
    Vec(Range) secrets;
    bool secrets_sorted;
    Vec(Position) checkpoints;
} Source;

/* Takes over `bytes`, which must be writable and padded as file_read leaves them. */
Source *source_decode(Arena *arena, const char *path, Str bytes);
/* From a copy of UTF-8 text. */
Source *source_from_text(Arena *arena, const char *path, Str text);
/* A changed text, saved the way the source was. */
Str source_encode(Arena *arena, const Source *source, Str text);

Position source_position(Source *source, uint32_t offset);
/* The offset at which a line starts, or the end of the text. */
uint32_t source_line_start(const Source *source, uint32_t line);

/* Marks text that no excerpt may show. */
void source_hide(Source *source, Range secret);
/* Sorts `secrets`, and joins those that touch. */
void source_settle_secrets(Source *source);
bool source_is_hidden(Source *source, Range range);

typedef struct {
    const char *text;
    size_t mark_start, mark_end; /* the part of `text` that was asked for, in bytes */
} Excerpt;

/* The line on which a range starts, cut short around it, with hidden text replaced. */
Excerpt source_excerpt(Arena *arena, Source *source, Range range);
