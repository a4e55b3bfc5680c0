/* The objects of one unit as they were read or rendered, with their origin. Linking never changes them, so one snapshot
 * serves every target release, sibling and upgrade. */
#pragma once

#include "discovery/catalog.h"
#include "discovery/ledger.h"
#include "kube/bundle.h"
#include "render/render.h"

/* What OLM knows of a bundle beside its objects. */
typedef struct {
    const char *package; /* NULL unless it is an OLM bundle */
    Node channels;       /* of a folder: their names, with commas between */
    Node catalog_entry;  /* of a file-based catalog: a bundle, a channel or a package */
} OlmMetadata;

typedef struct {
    Arena arena;
    Vec(Arena) file_arenas; /* one for each file, since they are read in parallel */
    Manifests manifests;    /* the named files first */
    size_t named_count;
    BundleSettings settings; /* those that follow from the unit */
    Rendering *rendering;    /* NULL unless it was rendered */
    Strings errors;
    Ledger unread;                 /* what lies among its files and is not read */
    const char *no_install;        /* why it turned out to be no install, or NULL */
    const char *obstacle, *remedy; /* why its bundle cannot be checked though nothing failed to render, or NULL */
    bool finds_catalogs;           /* set before its files are read */
    CatalogFiles catalogs;         /* the files that are file-based catalogs, and not manifests */
    OlmMetadata olm;
} Snapshot;

/* In the named files, whatever does not parse is a fault. Of the found ones, those without manifests are dropped. */
void snapshot_read_files(Snapshot *snapshot, const RenderOptions *options, Strings named, Strings found);
void snapshot_take_render(Snapshot *snapshot, Rendered rendered);
/* Whether the renderer made nothing that could be installed. */
bool snapshot_failed(const Snapshot *snapshot);
size_t snapshot_bytes(const Snapshot *snapshot);
void snapshot_free(Snapshot *snapshot);
