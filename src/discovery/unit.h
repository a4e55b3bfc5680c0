/* A unit of work: files that are read, or rendered, together. Each kind of unit is one file and one entry of
 * FOLDER_KINDS; nothing else names the kinds. */
#pragma once

#include "discovery/ledger.h"
#include "discovery/snapshot.h"
#include "render/variations.h"

typedef struct UnitKind UnitKind;

typedef struct {
    const UnitKind *kind;
    const char *name;
    const char *path;
    const char *reason;    /* why it is a bundle, or why it is skipped */
    const char *namespace; /* "" for that of the run */
    Strings named_files;   /* these stay one bundle, and must parse */
    Strings files;         /* the others that it reads. An OLM bundle is listed only when it is read */
    const HelmOptions *helm;
    const char *cluster; /* the name of the one that the configuration puts it into, or NULL */
    const void *details; /* for its kind alone */
    bool is_required;    /* named or configured: failing to check it fails the run */
    bool is_configured;
    bool is_skipped;
    bool is_older_release; /* a neighbour is a later release of it */

    bool is_variant;     /* a chart again, with other values */
    bool values_guessed; /* we turned its switches */
    VariationScope varies;
} Unit;

typedef Vec(Unit *) Units;

/* The manifests of a snapshot that are installed together: one bundle. */
typedef struct {
    const char *name, *reason; /* NULL for those of the unit */
    const char *scope;         /* see Finding */
    Manifests manifests;
    bool is_fragment; /* split off from its neighbours, with no pods of its own */
} Part;

typedef Vec(Part) Parts;

/* A folder that a search is looking at. */
typedef struct {
    const Tree *tree;
    const char *path, *name;
    FolderEntries entries;
} Listing;

bool listing_has(const Listing *listing, const char *name);

/* What the name of a folder suggests. */
typedef enum { FOLDER_ORDINARY, FOLDER_EXAMPLES, FOLDER_TESTS, FOLDER_VENDORED } FolderRole;

/* A unit that a search found, and what its own name suggests. Its structure may say otherwise. */
typedef struct {
    Unit *unit;
    FolderRole name_suggests;
} Candidate;

typedef Vec(Candidate) Candidates;

/* Every function but `load` may be NULL. */
struct UnitKind {
    const char *name;
    const char *reason; /* why a folder that it detects is a bundle */
    bool is_rendered;
    bool stands_alone; /* it has no siblings, and is nobody's */

    bool (*detect)(const Listing *listing);
    /* For a kind that owns its folder: the search goes no deeper, and lists the entries that are not read. */
    bool (*reads_entry)(const Listing *listing, const char *name);
    const char *unread_reason;
    /* Given all of this kind that were found together: finds their files, and which of them are installs. */
    void (*plan)(Arena *arena, const Workspace *workspace, Candidates candidates);
    /* Its files, where `plan` does not list them. */
    Strings (*list_files)(Arena *arena, const Tree *tree, const Unit *unit);

    /* Whether one snapshot cannot serve several target releases. */
    bool (*reads_release)(const Tree *tree, const Unit *unit);
    /* What its rendering would record as missing, without a renderer. */
    ChartRequests (*list_missing_charts)(Arena *arena, const Unit *unit, const RenderOptions *options);
    void (*load)(Snapshot *snapshot, const Unit *unit, const RenderOptions *options);
    /* The snapshot is NULL where the unit is not loaded. */
    void (*yield)(Arena *arena, const Tree *tree, const Unit *unit, const Snapshot *snapshot, Units *more);
    void (*account)(Arena *arena, const Unit *unit, const Snapshot *snapshot, Ledger *ledger);
    /* Without it, a snapshot is one bundle. The parts live in the snapshot, and the ledger in `arena`. */
    Parts (*split)(Arena *arena, const Unit *unit, Snapshot *snapshot, Ledger *ledger);
};

extern const UnitKind CHART_UNIT, OLM_UNIT, CATALOG_ENTRY_UNIT, KUSTOMIZATION_UNIT, LOOSE_UNIT, EXAMPLES_UNIT;

/* The kinds that a folder may be, in the order in which they are tried. The last entry is NULL. */
extern const UnitKind *const FOLDER_KINDS[];

/* Every file that the unit reads. */
Strings unit_files(Arena *arena, const Tree *tree, const Unit *unit);
bool unit_reads_release(const Tree *tree, const Unit *unit);
/* The snapshot must not move afterwards. `options->namespace` is that of the run. */
void unit_load(Snapshot *snapshot, const Unit *unit, RenderOptions options);
/* Its bundles, which live in the snapshot. What became of its files goes into the ledger, in `arena`. */
Parts unit_parts(Arena *arena, const Unit *unit, Snapshot *snapshot, Ledger *ledger);
