#include "run/catalog_storage.h"

typedef struct {
    Arena scratch;
    Vec(CarriedVersion *) all;
    MapOf(CarriedVersion) by_name;
} Collection;

static void collect(Collection *collection, CarriedVersion version)
{
    CarriedVersion *kept =
        typed_ensure(&collection->scratch, collection->by_name, KEY(version.known.crd, version.known.version));
    if (!kept->witness)
        vec_push(&collection->scratch, collection->all, kept);
    if (!kept->witness ||
        (kept->known.is_certain != version.known.is_certain ? version.known.is_certain
                                                            : version.witness->position > kept->witness->position))
        *kept = version;
}

/* Where the chain breaks off, any older version may have been stored. */
static void collect_own(Arena *arena, Collection *collection, const UpgradeNode *node, const ObjectDigest *crd,
                        bool has_unknown_past)
{
    collect(collection, (CarriedVersion){{crd->name, crd->storage, true}, node});
    Strings names = has_unknown_past ? split(arena, crd->versions, ' ') : (Strings){0};
    for_each_ptr (const char, name, names)
        if (!api_version_came_later(name, crd->storage))
            collect(collection, (CarriedVersion){{crd->name, name, false}, node});
}

CarriedVersions storage_carry(Arena *arena, const CarriedVersions *by_position, const UpgradeNode *node,
                              UpgradeNodes sources, CarriedVersions *dropped)
{
    Collection collection = {0};
    bool has_unknown_past = node->names_unknown || !sources.count;
    for_each_ptr (UpgradeNode, source, sources) {
        has_unknown_past |= !source->content->has_objects;
        for_each (const CarriedVersion, version, by_position[source->position])
            collect(&collection, *version);
    }
    for_each (const ObjectDigest, object, node->content->objects)
        if (object->storage)
            collect_own(arena, &collection, node, object, has_unknown_past);
    CarriedVersions carried = {0};
    for_each_ptr (CarriedVersion, version, collection.all) {
        /* OLM leaves a CRD in the cluster when a bundle no longer has it. */
        const ObjectDigest *crd = record_find(node->content, KIND_CRD, version->known.crd);
        bool is_dropped = crd && crd->storage && !is_one_of(version->known.version, crd->versions);
        if (crd && crd->storage && !is_dropped && node->content->may_migrate &&
            !equal(crd->storage, version->known.version))
            version->known.is_certain = false;
        if (crd && !is_dropped && !version->known.is_certain)
            version->witness = node;
        vec_push(arena, *(is_dropped ? dropped : &carried), *version);
    }
    arena_free(&collection.scratch);
    return carried;
}
