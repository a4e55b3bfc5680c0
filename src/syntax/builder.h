/* Turns a reader's events into nodes: pairs keys with values, resolves aliases and merge keys, finds duplicate keys
 * and enforces the limits. After a call returns false the document is broken and the problem is recorded. */
#pragma once

#include "base/limits.h"
#include "base/map.h"
#include "syntax/stream.h"

typedef struct {
    Node node;
    const char *anchor;
    size_t first_child; /* in `pending` */
    size_t weight_before;
    size_t height;
} OpenCollection;

typedef struct {
    Arena *arena;
    Arena scratch;
    Source *source;
    Stream stream;
    Nodes pending; /* the children of open collections; for a mapping, keys and values in turn */
    OpenCollection open[LIMIT_DEPTH];
    size_t depth;
    Map anchors;
    size_t values, aliased_values;
    bool exhausted; /* a limit on the whole file was passed */
} Builder;

void builder_start(Builder *builder, Arena *arena, Source *source);
Stream builder_finish(Builder *builder);

/* `anchor` may be NULL. */
bool builder_open(Builder *builder, NodeKind kind, uint32_t start, const char *anchor);
bool builder_close(Builder *builder, uint32_t end);
bool builder_add(Builder *builder, Node leaf, const char *anchor);
bool builder_alias(Builder *builder, const char *anchor, Range range);
/* A scalar with a copy of `text`. Its kind is read from the text if `kind` is NODE_ABSENT. */
Node builder_scalar(Builder *builder, Str text, NodeKind kind, NodeStyle style, Range range);
/* Whether the next value belongs to the key that starts at this offset. */
bool builder_expects_value_of(const Builder *builder, uint32_t key_start);

/* Always false. */
bool builder_fail(Builder *builder, ProblemKind kind, Range range, const char *message);
void builder_end_document(Builder *builder, Range range, bool broken);
/* Forgets the document in hand and the problems from `problem_count` on, to read it again. */
void builder_rewind(Builder *builder, size_t problem_count);
