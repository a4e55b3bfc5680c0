/* What can still be told from the text of a document that does not parse. */
#pragma once

#include "kube/unseen.h"

typedef struct {
    bool has_object_keys; /* it was meant to be a manifest */

    const char *template_at; /* a template's directive, or NULL */
    bool is_flattened;
    const char *cause; /* a trace of pasting that explains the error better than the parser does, or NULL */
} BrokenDocument;

BrokenDocument broken_document_examine(Str text, size_t error_offset);
/* The object that it was meant to define, as far as its lines show that. */
Unseen broken_document_object(Arena *arena, Str text);
