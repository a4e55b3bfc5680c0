/* The objects of one source, and what in it could not be read as one. */
#pragma once

#include "kube/unseen.h"
#include "syntax/stream.h"

typedef enum {
    FAULT_SYNTAX,
    FAULT_LIMIT,
    FAULT_TEMPLATE,
    FAULT_FLATTENED,
    FAULT_DUPLICATE_KEY,
    FAULT_MISSING_SEPARATOR,
    FAULT_INCOMPLETE,
} FaultKind;

typedef struct {
    FaultKind kind;
    const char *message;
    Node at, earlier;
} Fault;

typedef struct {
    Source *source;
    Stream stream;
    Vec(Object *) objects; /* in the order of the text */
    Vec(Fault) faults;
    UnseenList unread; /* what the documents that could not be read may have been */
    bool is_template;
    bool is_helm_output;
    bool is_markdown;
} Manifest;

typedef Vec(Manifest *) Manifests;

/* `expected`: the file was named or belongs to a bundle, so whatever does not parse is a fault. In any other file,
 * only what looks like a manifest and is no template is. */
Manifest *manifest_read(Arena *arena, Source *source, Stream stream, bool expected);
/* Reads a file of an OLM bundle again where that matters: OLM knows some objects by their kind alone. */
void manifest_read_as_olm(Arena *arena, Manifest *manifest);
/* A quick test that spares parsing most other YAML and JSON. */
bool may_hold_manifests(Str text);
/* Whether the object is all of the file's first document. Anything above a `---`, even a comment, is a document. */
bool manifest_starts_with(const Manifest *manifest, const Object *object);
/* The object whose text holds the offset, or NULL. */
const Object *manifest_object_at(const Manifest *manifest, uint32_t offset);
