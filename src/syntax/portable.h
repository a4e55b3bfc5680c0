/* A second reading by libfyaml, a YAML 1.2 parser: where do such tools and Kubernetes disagree? */
#pragma once

#include "syntax/stream.h"

typedef struct {
    Node at;
    const char *message;
} Disagreement;

typedef Vec(Disagreement) Disagreements;

/* Only for a document that libyaml accepted: old libfyaml releases hang on some malformed text. */
void portable_compare(Arena *arena, const Document *document, Disagreements *found);
