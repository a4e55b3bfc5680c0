/* Pairs the objects of the previous release with their successors, and finds the callers that it leaves behind. */
#include "wiring/steps.h"

static bool is_helm_release(const Bundle *bundle)
{
    for_each_ptr (Manifest, manifest, bundle->manifests)
        if (manifest->is_helm_output)
            return true;
    return false;
}

static bool helm_keeps(const Object *object)
{
    return is_in_crds_folder(object) || node_is(object_annotation(object, "helm.sh/resource-policy"), "keep") ||
           node_is_set(object_annotation(object, "helm.sh/hook"));
}

/* A dump holds everyone's objects. A Service is this release's if it selects the release's pods. */
static bool belonged_to_release(Wiring *wiring, const Caller *old)
{
    const Object *service = old->route.service.target;
    if (!service || !wiring->previous->bundle->is_dump)
        return service != NULL;
    return bundle_counterpart(wiring->bundle, old->owner) ||
           (node_at(service->root, "spec.selector").count && select_pods(wiring, service)->state == LINK_FOUND);
}

static void check_caller(Wiring *wiring, const Caller *old, bool by_helm)
{
    const Object *successor = bundle_counterpart(wiring->bundle, old->owner), *service = old->route.service.target;
    bool is_removed_by_olm = old->trust.anchor == ANCHOR_OLM &&
                             (old->kind != CALLER_CONVERSION || successor || wiring->bundle->settings.is_for_olm_v1);
    bool stays = successor
                     ? is_in_crds_folder(successor)
                     : !by_helm || helm_keeps(old->owner) || (old->owner->is_live && old->kind == CALLER_CONVERSION);
    if (!stays || is_removed_by_olm || old->is_dormant || !belonged_to_release(wiring, old) ||
        bundle_counterpart(wiring->bundle, service))
        return;
    Link link = link_resolve(&wiring->linker,
                             (Reference){KIND_SERVICE, service->namespace, service->name, old->route.service.from,
                                         old->route.service.namespace_from, old->owner, NULL, NULL});
    if (link.state == LINK_MISSING && !helm_keeps(service))
        vec_push(wiring->arena, wiring->stale_callers, (StaleCaller){old, successor, link, by_helm});
}

static void add_stored(Arena *arena, Change *change, const ApiVersion *version, bool is_certain)
{
    vec_push(arena, change->stored,
             (StoredVersion){version->name, node_or(node_get(version->at, "name"), version->at), is_certain});
}

/* The storage version also counts where it stays, for the rule about conversions. */
static void take_stored_versions(Arena *arena, const KnownStorages *stored, Change *change)
{
    const ApiVersion *storage = api_storage_version(change->old_type), *version;
    if (storage && api_version(change->new_type, storage->name))
        add_stored(arena, change, storage, true);
    for_each (const KnownStorage, known, *stored)
        if (equal(known->crd, change->old->name) && (version = api_version(change->old_type, known->version)))
            add_stored(arena, change, version, known->is_certain);
}

/* A cluster lists its stored versions. Without that list, an earlier release may have stored any older version. */
static void find_stored_versions(Arena *arena, Change *change)
{
    const ApiVersion *storage = api_storage_version(change->old_type);
    Node listed = change->old->is_live ? node_at(change->old->root, "status.storedVersions") : (Node){0};
    if (!storage)
        return;
    for_each (const ApiVersion, version, change->old_type->versions)
        if (version == storage || (!listed.count && !api_version_came_later(version->name, storage->name)))
            add_stored(arena, change, version, version == storage);
    for_each_item (entry, listed)
        vec_push(arena, change->stored, (StoredVersion){node_text(entry), entry, true});
}

static Node lost_conversion(const Wiring *wiring, const Object *old, const Object *new)
{
    Node strategy = node_at(new->root, "spec.conversion.strategy");
    /* Many operators add their webhook to the CRD as they start, so a dump has it and the manifests do not. */
    bool may_be_set_at_run_time = old->is_live && !node_is_set(strategy);
    if (may_be_set_at_run_time || wiring_converts(wiring, new) || !wiring_converts(wiring->previous, old) ||
        !equal(node_text_or(strategy, "None"), "None") || node_at(new->root, "spec.conversion").count > 1)
        return (Node){0};
    const Node *by_olm = typed_get(wiring->previous->handover->olm_converted, KEY(old->name));
    return by_olm ? *by_olm : node_at(old->root, "spec.conversion.strategy");
}

static Change pair(Wiring *wiring, const Object *old, const Object *new)
{
    Change change = {.old = old, .new = new};
    if (new->kind != KIND_CRD)
        return change;
    change.old_type = bundle_crd_type(wiring->previous->bundle, old);
    change.new_type = bundle_crd_type(wiring->bundle, new);
    const WrittenVersions *written = typed_get(wiring->previous->handover->written_by_crd, KEY(old->name));
    change.written = written ? *written : change.written;
    change.lost_conversion = lost_conversion(wiring, old, new);
    if (wiring->previous->bundle->settings.stored)
        take_stored_versions(wiring->arena, wiring->previous->bundle->settings.stored, &change);
    else
        find_stored_versions(wiring->arena, &change);
    for_each_ptr (const Object, csv, wiring->previous->bundle->of_kind[KIND_CSV])
        for_each_item (entry, node_at(csv->root, "spec.customresourcedefinitions.owned"))
            if (node_is(node_get(entry, "name"), old->name) && !wiring->bundle->settings.is_for_olm_v1)
                vec_push(wiring->arena, change.owned_before, entry);
    return change;
}

void compare_with_previous(Wiring *wiring)
{
    static const Kind compared[] = {KIND_CRD, KIND_WORKLOAD};
    if (!wiring->previous)
        return;
    const Bundle *previous = wiring->previous->bundle;
    for (size_t i = 0; i < COUNT_OF(compared); i++) {
        for_each_ptr (const Object, new, wiring->bundle->of_kind[compared[i]]) {
            const Object *old = bundle_counterpart(previous, new);
            if (old)
                vec_push(wiring->arena, wiring->changes, pair(wiring, old, new));
        }
    }
    /* Of several bundles in a run, only those that share objects with the previous release upgrade it. */
    bool is_successor = false;
    for_each_ptr (const Object, object, wiring->bundle->written)
        is_successor |= bundle_counterpart(previous, object) != NULL;
    bool by_helm = is_helm_release(wiring->bundle);
    for_each_ptr (Caller, old, wiring->previous->callers)
        if (is_successor)
            check_caller(wiring, old, by_helm);
}
