/* A text that nodes point into: a file, standard input, or what a renderer printed. It is always UTF-8, whatever the
 * file was saved as. Places are byte offsets; lines and columns are worked out on demand. */
#pragma once

#include "base/transcode.h"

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
    Str text;                 /* followed by FILE_PADDING NUL bytes */
    const Encoding *encoding; /* NULL for UTF-8 */
    const char
        *refused_encoding; /* its name if kubectl cannot read it: then `text` can be searched, but does not parse */
    Str with_stray_bytes;  /* `text` as it was saved, if that is UTF-8 with bytes that had to be replaced */
    bool has_byte_order_mark;
    bool ends_lines_with_cr;
    Vec(Range) secrets;
    bool secrets_sorted;
    Vec(Position) checkpoints;
    const char *base64_at; /* for text that was decoded from a part of its file: the path and the place; else NULL */
    struct Rendering *printed_by;      /* NULL unless it is a renderer's output */
    const struct DerivedFile *derived; /* NULL unless we wrote it for a renderer, from parts of other texts */
} Source;

/* Reads a manifest as kubectl does: UTF-16 after a byte order mark, else UTF-8 with stray bytes replaced. Takes over
 * `bytes`, which must be writable and padded as file_read leaves them. */
Source *source_decode(Arena *arena, const char *path, Str bytes);
/* For what kubectl never reads, such as configurations and logs: also UTF-32, UTF-16 without a mark and Windows-1252.
 */
Source *source_decode_any(Arena *arena, const char *path, Str bytes);
/* As source_decode, from a copy. */
Source *source_from_text(Arena *arena, const char *path, Str text);
/* A copy of the text that was decoded from `encoded`. Its places are those of the digits that spell them. */
Source *source_from_base64(Arena *arena, Source *outer, Range encoded, Str text);
/* For a part of a file, before any position is asked for. */
void source_start_at(Source *source, Position start);
/* Tells apart the sources of one bundle, which may lie in one file. */
const char *source_key(const Source *source);
/* A changed text, saved the way the source was. A change that adds or removes a stray byte is not made. */
Str source_encode(Arena *arena, const Source *source, Str text);

Position source_position(Source *source, uint32_t offset);
/* The offset at which a line starts, or the end of the text. */
uint32_t source_line_start(const Source *source, uint32_t line);

/* Marks text that no excerpt may show. */
void source_hide(Source *source, Range secret);
bool source_is_hidden(Source *source, Range range);

typedef struct {
    const char *text;
    size_t mark_start, mark_end; /* the part of `text` that was asked for, in bytes */
} Excerpt;

/* The line on which a range starts, cut short around it, with hidden text replaced. */
Excerpt source_excerpt(Arena *arena, Source *source, Range range);
