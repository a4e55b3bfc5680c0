/* The values that a Helm template reads and the helpers that it calls, found without running it. What is computed, as
 * by `index` or inside `range`, is not followed. */
#pragma once

#include "syntax/source.h"

typedef struct {
    const char *key;    /* of a value, such as `a.b`; NULL for a call */
    const char *called; /* a helper, or a variable with its `$` */
    Range action;
    Range governed;       /* the block that it is a condition of, else its line */
    const char *compared; /* the string that `eq` or `ne` compares it with, or NULL */
    const char *fallback; /* what `default` gives in its place, or NULL */
} Read;

/* A helper, or the action that sets a variable. */
typedef struct {
    const char *name;
    Source *source;
    Range head, body;
} Definition;

typedef struct {
    Vec(Read) reads; /* in the order of the text */
    Vec(Definition) definitions;
    Vec(Range) literals; /* what it can write by itself: text between actions, and strings inside them */
} TemplateReads;

static inline bool read_is_condition(const Read *read)
{
    return read->governed.start > read->action.start;
}

/* Whether it is a condition of the block that holds the offset. */
static inline bool read_governs(const Read *read, uint32_t offset)
{
    return read_is_condition(read) && read->governed.start <= offset && offset < read->governed.end;
}

TemplateReads template_reads(Arena *arena, Source *source);
/* The length of the key that a text starts with. */
size_t values_key_length(const char *text);
