/* Cuts a YAML stream into documents before any is parsed, as kubectl does, so that an error costs one document. */
#pragma once

#include "syntax/node.h"

/* The block under a key, which the fast path has checked and libyaml need not see. */
typedef struct {
    uint32_t key_start;
    Range block;
} Cut;

typedef struct {
    Range range;
    Vec(Cut) cuts;
} Chunk;

/* Whether the line holds the key of a CRD's schema and nothing else. */
bool yaml_is_schema_key(Str line, size_t *indent);
/* Adds a cut for each value of the chunk's mapping that is a mapping too. */
void yaml_cut_values(Arena *arena, Str text, Chunk *chunk);
/* Finds the document that starts at or after `*offset`, and moves `*offset` past it. False at the end. */
bool yaml_next_chunk(Arena *arena, Str text, uint32_t *offset, bool fast_path, Chunk *chunk);
