/* Finds what was written for an object by the object's rendered name. kustomize only ever adds to a name, so the
 * written one is a part of it. */
#pragma once

#include "base/map.h"

enum { LONGEST_INDEXED_NAME = 253 };

typedef Vec(size_t) Positions;

typedef struct {
    Map by_name;
    Positions patterns; /* of the names that may fit any object */
    bool has_length[LONGEST_INDEXED_NAME + 1];
} NameIndex;

void name_index_add(Arena *arena, NameIndex *index, const char *written, size_t position);
/* In rising order, the positions of the names that could have become this one. */
Positions name_index_find(Arena *arena, const NameIndex *index, const char *rendered);
