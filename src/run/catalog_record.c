#include "run/catalog_record.h"

#include "base/hash.h"

static UpgradeEdges read_edges(Arena *arena, const char *name, Node entry, Node skip_range)
{
    UpgradeEdges edges = {
        name, copy_text(arena, text_at(entry, "replaces")), copy_text(arena, node_text(skip_range)), {0}};
    for_each_item (skipped, node_get(entry, "skips"))
        vec_push(arena, edges.skips, copy_text(arena, node_text(skipped)));
    return edges;
}

static void read_version(Arena *arena, CatalogRecord *record, Node version)
{
    record->has_version = semver_parse(copy_text(arena, node_text(version)), &record->version);
}

static bool read_entry(Arena *arena, Node entry, CatalogRecord *record)
{
    const char *schema = text_at(entry, "schema"), *name = copy_text(arena, text_at(entry, "name"));
    record->package = copy_text(arena, text_at(entry, "package"));
    if (equal(schema, "olm.package")) {
        record->kind = RECORD_PACKAGE_ENTRY;
        record->package = name;
    } else if (equal(schema, "olm.channel")) {
        record->kind = RECORD_CHANNEL_ENTRY;
        for_each_item (item, node_get(entry, "entries"))
            vec_push(arena, record->edges,
                     read_edges(arena, copy_text(arena, text_at(item, "name")), item, node_get(item, "skipRange")));
    } else if (equal(schema, "olm.bundle")) {
        record->kind = RECORD_BUNDLE_ENTRY;
        record->name = name;
        for_each_item (property, node_get(entry, "properties"))
            if (node_is(node_get(property, "type"), "olm.package"))
                read_version(arena, record, node_at(property, "value.version"));
    }
    return record->kind != RECORD_FOLDER;
}

CatalogRecord *record_start(Arena *arena, const Unit *unit, const Snapshot *snapshot, bool is_reported)
{
    CatalogRecord record = {.unit = unit, .name = "", .is_reported = is_reported};
    const OlmMetadata *olm = &snapshot->olm;
    if (node_is_set(olm->catalog_entry) ? !read_entry(arena, olm->catalog_entry, &record) : !olm->package)
        return NULL;
    if (record.kind == RECORD_FOLDER) {
        record.package = copy_text(arena, olm->package);
        record.channels = copy_text(arena, node_text(olm->channels));
    }
    return arena_copy(arena, &record, sizeof record);
}

static uint64_t hash_node(uint64_t hash, Node node)
{
    hash = hash_text(hash, node_text(node)) + node.kind;
    for (size_t i = 0; (node.kind == NODE_MAP || node.kind == NODE_LIST) && i < node.count; i++)
        hash = hash_node(hash_text(hash, node.kind == NODE_MAP ? node.children[i].key : ""), node.children[i]);
    return hash + 1;
}

static ObjectDigest digest_crd(Arena *arena, const Wiring *wiring, const ApiType *type)
{
    ObjectDigest crd = {.name = copy_text(arena, type->crd->name),
                        .kind = KIND_CRD,
                        .is_converted = wiring_converts(wiring, type->crd)};
    crd.digest = hash_text(hash_text(crd.is_converted, type->kind), text_at(type->crd->root, "spec.scope"));
    Strings names = {0};
    for_each (const ApiVersion, version, type->versions) {
        vec_push(wiring->arena, names, version->name);
        crd.digest = hash_text(hash_text(crd.digest, version->name), version->served ? "served" : "");
    }
    crd.versions = join(arena, names, " ");
    const ApiVersion *storage = api_storage_version(type);
    crd.storage = storage ? copy_text(arena, storage->name) : NULL;
    return crd;
}

static bool lets_write_crd_status(Node rule)
{
    Node resources = node_get(rule, "resources"), verbs = node_get(rule, "verbs");
    return node_lists_or_any(node_get(rule, "apiGroups"), "apiextensions.k8s.io") &&
           (node_lists_or_any(resources, "customresourcedefinitions/status") || node_lists(resources, "*/status")) &&
           (node_lists_or_any(verbs, "update") || node_lists(verbs, "patch"));
}

static bool may_migrate(const Bundle *bundle)
{
    for_each_ptr (const Object, role, bundle->of_kind[KIND_CLUSTER_ROLE])
        for_each_item (rule, node_get(role->root, "rules"))
            if (lets_write_crd_status(rule))
                return true;
    return false;
}

static int by_identity(const void *first, const void *second)
{
    const ObjectDigest *a = first, *b = second;
    return a->kind != b->kind ? COMPARE(a->kind, b->kind) : strcmp(a->name, b->name);
}

void record_add_bundle(Arena *arena, CatalogRecord *record, const Wiring *wiring)
{
    const Bundle *bundle = wiring->bundle;
    if (!wiring->packages.count)
        return;
    const OlmPackage *package = wiring->packages.items[0];
    if (record->kind == RECORD_FOLDER) {
        record->name = copy_text(arena, package->csv->name);
        read_version(arena, record, node_at(package->root, "spec.version"));
        record->edges.items = NEW(arena, UpgradeEdges);
        record->edges.items[record->edges.count++] = read_edges(arena, record->name, node_get(package->root, "spec"),
                                                                object_annotation(package->csv, "olm.skipRange"));
    }
    /* Thousands of records stay in memory, so the list is no longer than it has to be. */
    record->objects.capacity = bundle->apis.types.count + bundle->of_kind[KIND_WORKLOAD].count;
    record->objects.items = NEW_ARRAY(arena, ObjectDigest, record->objects.capacity);
    for_each_ptr (const ApiType, type, bundle->apis.types)
        vec_push(arena, record->objects, digest_crd(arena, wiring, type));
    for_each_ptr (const Object, workload, bundle->of_kind[KIND_WORKLOAD])
        vec_push(arena, record->objects,
                 (ObjectDigest){.name = copy_text(arena, workload->name),
                                .kind = KIND_WORKLOAD,
                                .digest = hash_node(0, node_at(workload->root, "spec.selector"))});
    vec_sort(record->objects, by_identity);
    for_each (const ObjectDigest, object, record->objects)
        record->digest = hash_text(record->digest + object->digest, object->name);
    record->has_objects = true;
    record->may_migrate = may_migrate(bundle);
}

const ObjectDigest *record_find(const CatalogRecord *record, Kind kind, const char *name)
{
    if (!record->objects.count)
        return NULL;
    return bsearch(&(ObjectDigest){.name = name, .kind = kind}, record->objects.items, record->objects.count,
                   sizeof(ObjectDigest), by_identity);
}
