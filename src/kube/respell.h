/* Reads a CRD as it was meant. Its misspelt keys are then one fault each, and no rule takes a field for missing. */
#pragma once

#include "kube/object.h"

typedef struct {
    Node key; /* as it is written */
    const char *meant;
    bool is_read;     /* by the wiring */
    bool is_required; /* by the API server */
} Misspelling;

typedef struct Respelling {
    Node written_root;
    Vec(Misspelling) misspellings;
} Respelling;

/* Replaces the root, and sets `respelling`, if a key is misspelt. */
void object_respell(Arena *arena, Object *object);
Node object_written_root(const Object *object);
