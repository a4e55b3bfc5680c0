/* A file-based catalog of OLM: a stream of packages, channels and bundles, in JSON or YAML. Such a file can be very
 * large, so it is only cut into its entries. Each entry is then a unit of its own. */
#pragma once

#include "files/tree.h"

typedef struct {
    Range range; /* in the file */
    Position start;
    Str text; /* only if it cannot be read from the file again */
} CatalogEntry;

typedef struct {
    const char *path;
    bool is_template; /* opm makes a catalog of it; it has no entries */
    Vec(CatalogEntry) entries;
} CatalogFile;

typedef Vec(const CatalogFile *) CatalogFiles;

/* NULL if the source is something else. The result does not point into the source. */
const CatalogFile *catalog_file_read(Arena *arena, const Tree *tree, Source *source);
