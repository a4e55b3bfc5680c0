/* What manifest.c could not read as an object: its fault, and what it may have been. */
#pragma once

#include "kube/manifest.h"

#define SOURCE_COMMENT "# Source: "

typedef struct {
    Arena *arena;
    Manifest *manifest;
    bool expected;
    bool is_for_olm;
    const char *template_path;
    Range document;
    bool has_source_comments; /* only worked out for a source that has problems */
} ManifestReader;

/* A mapping that lacks its apiVersion or its kind. */
void read_incomplete(ManifestReader *reader, Node root, const char *api_version, const char *kind_name);
/* Every finding of an object repeats its name, so a huge one would fill the memory. True if it is refused. */
bool refuse_long_name(ManifestReader *reader, Node root);
void read_broken(ManifestReader *reader, const Document *document, const Problem *problem);
void read_duplicate_keys(ManifestReader *reader, const Problem *first, const Problem *end);
/* Once all documents are read: a template has one fault, since its other errors come from its directives too. */
void settle_template(ManifestReader *reader);
