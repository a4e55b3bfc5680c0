/* What is kept of an OLM bundle, or of an entry of a file-based catalog, once its snapshot is freed: its place in the
 * upgrade graph, and enough of its objects to tell whether an upgrade changes anything that a rule looks at. */
#pragma once

#include "base/semver.h"
#include "discovery/unit.h"
#include "wiring/wiring.h"

typedef enum { RECORD_FOLDER, RECORD_BUNDLE_ENTRY, RECORD_CHANNEL_ENTRY, RECORD_PACKAGE_ENTRY } RecordKind;

/* The upgrades that lead to the bundle with this name. */
typedef struct {
    const char *name, *replaces, *skip_range;
    Strings skips;
} UpgradeEdges;

/* A CRD or a workload. */
typedef struct {
    const char *name;
    Kind kind;
    bool is_converted;
    uint64_t digest;      /* equal if no rule about upgrades can tell two of them apart */
    const char *versions; /* of a CRD, with spaces between */
    const char *storage;  /* its storage version, or NULL */
} ObjectDigest;

typedef struct {
    RecordKind kind;
    const Unit *unit;
    const char *package, *name; /* the name is that of the CSV, or "" */
    const char *channels;       /* of a folder, with commas between */
    Semver version;
    bool has_version;
    Vec(UpgradeEdges) edges;   /* one for a folder, and one for each entry of a channel */
    Vec(ObjectDigest) objects; /* sorted by kind and name */
    uint64_t digest;           /* of all of them */
    bool has_objects;          /* false for an entry that only names its image */
    bool may_migrate;          /* it has the right to take a version out of status.storedVersions */
    bool is_reported;
    bool is_older; /* its package has a newer bundle */
} CatalogRecord;

typedef Vec(CatalogRecord *) CatalogRecords;

/* NULL if the snapshot has nothing to do with OLM. */
CatalogRecord *record_start(Arena *arena, const Unit *unit, const Snapshot *snapshot, bool is_reported);
void record_add_bundle(Arena *arena, CatalogRecord *record, const Wiring *wiring);
/* NULL if the bundle has no such object. */
const ObjectDigest *record_find(const CatalogRecord *record, Kind kind, const char *name);
