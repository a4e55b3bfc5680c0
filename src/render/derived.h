/* Files that hooklint writes for a renderer, in memory, from parts of other texts: the values of a HelmRelease, or the
 * kustomization that Flux would make. Each line knows where it came from, so no report shows such a file. */
#pragma once

#include "base/buffer.h"
#include "render/rendering.h"

typedef struct DerivedFile {
    Buffer text;
    Nodes origins; /* by line */
} DerivedFile;

DerivedFile *derived_new(Arena *arena);
/* Appends the entries of a mapping as a document of YAML, with each scalar on a line of its own. */
void derived_put_document(DerivedFile *file, Node mapping);
/* What a line of a derived source was made from. */
Node derived_origin(Source *source, uint32_t offset);
/* From a place in any text, through derived files and renders, to the file that the user edits. */
Origin origin_in_written_file(Source *source, Range range);
