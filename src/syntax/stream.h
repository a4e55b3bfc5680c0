/* The documents of one source, and what was wrong with them. */
#pragma once

#include "syntax/node.h"

typedef enum { PROBLEM_SYNTAX, PROBLEM_LIMIT, PROBLEM_DUPLICATE_KEY } ProblemKind;

typedef struct {
    ProblemKind kind;
    const char *message;
    Node at;      /* for a duplicate key, the entry that wins */
    Node earlier; /* the entry that loses, or where the unfinished construct began */
    bool at_root;
    size_t document;
} Problem;

typedef struct {
    Node root; /* absent if the document is broken */
    Range range;
    bool broken;
} Document;

typedef struct {
    Vec(Document) documents;
    Vec(Problem) problems;
    bool is_json;
} Stream;

typedef struct {
    bool fast_path;
} ParseOptions;

/* Reads YAML, or a stream of JSON values. A broken document does not stop those after it. */
Stream stream_parse(Arena *arena, Source *source, ParseOptions options);
/* Reads `text`, which is written somewhere inside `place` in another form: indented, quoted or escaped. The nodes
 * point at the real lines. */
Stream stream_parse_embedded(Arena *arena, Node place, Str text);
/* The first document that is not empty, or an absent node. */
Node stream_first_root(const Stream *stream, Source *source);
/* The first problem that broke a document, or NULL. */
const Problem *stream_first_error(const Stream *stream);
