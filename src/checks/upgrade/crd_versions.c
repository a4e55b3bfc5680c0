/* What an upgrade does to the objects that a cluster holds. */
#include "checks/checks.h"

static bool was_stored(const ApiType *old, const ApiVersion *version)
{
    return version->storage || node_lists(node_at(old->crd->root, "status.storedVersions"), version->name);
}

static void report_dropped(Lint *lint, const ApiType *new, const char *version, Node evidence)
{
    Draft *draft =
        lint_report_cause(lint, cause_in(new->crd, version), LEVEL_ERROR, node_at(new->crd->root, "spec.versions"),
                          "%s drops version %s, in which objects are stored", title_of(lint, new->crd), version);
    draft_label(draft, evidence, "it was the storage version");
    draft_symptom(draft, "status.storedVersions[0]: Invalid value: \"%s\": missing from spec.versions", version);
    draft_advice(
        draft, "keep it with `served: false` until the objects are migrated and it is gone from status.storedVersions");
}

static void check_stored_list(Lint *lint, const Object *holder, const ApiType *new)
{
    for_each_item (stored, node_at(holder->root, "status.storedVersions"))
        if (holder->is_live && !api_version(new, node_text(stored)))
            report_dropped(lint, new, node_text(stored), stored);
}

void check_stored_version_dropped(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (const ApiType, type, wiring->bundle->apis.types)
        check_stored_list(lint, type->crd, type);
    for_each (const Change, change, wiring->changes) {
        const ApiVersion *stored = change->old_type ? api_storage_version(change->old_type) : NULL;
        if (stored && !api_version(change->new_type, stored->name))
            report_dropped(lint, change->new_type, stored->name, node_or(node_get(stored->at, "name"), stored->at));
        if (stored)
            check_stored_list(lint, change->old, change->new_type);
    }
}

static bool is_withdrawn(const Change *change, const ApiVersion *old)
{
    const ApiVersion *new = api_version(change->new_type, old->name);
    bool is_reported_as_dropped = !new &&was_stored(change->old_type, old);
    return old->served && !(new &&new->served) && !is_reported_as_dropped;
}

static Node owned_entry(const Change *change, const ApiVersion *version)
{
    for_each (const Node, entry, change->owned_before)
        if (node_is(node_get(*entry, "version"), version->name))
            return node_get(*entry, "version");
    return (Node){0};
}

static Node place_in_new(const Change *change, const ApiVersion *old)
{
    const ApiVersion *new = api_version(change->new_type, old->name);
    return new ? node_get(new->at, "served") : node_at(change->new->root, "spec.versions");
}

void check_upgrade_owned_version_unserved(Lint *lint, const Wiring *wiring)
{
    for_each (const Change, change, wiring->changes) {
        if (!change->old_type)
            continue;
        for_each (const ApiVersion, old, change->old_type->versions) {
            if (!is_withdrawn(change, old) || !node_is_set(owned_entry(change, old)))
                continue;
            Draft *draft = lint_report_cause(
                lint, cause_in(change->new, old->name), LEVEL_ERROR, place_in_new(change, old),
                "%s no longer serves %s, which the previous CSV owns", title_of(lint, change->new), old->name);
            draft_label(draft, owned_entry(change, old), "owned here");
            draft_symptom(draft,
                          "the old CSV fails its requirements, and the upgrade can stall: CRD version not served");
            draft_advice(draft, "serve it for one more release, whose CSV no longer owns it");
        }
    }
}

void check_upgrade_version_removed(Lint *lint, const Wiring *wiring)
{
    for_each (const Change, change, wiring->changes) {
        if (!change->old_type)
            continue;
        for_each (const ApiVersion, old, change->old_type->versions) {
            if (!is_withdrawn(change, old) || old->marked_deprecated || node_is_set(owned_entry(change, old)))
                continue;
            Draft *draft = lint_report_cause(
                lint, cause_in(change->new, old->name), LEVEL_WARNING, place_in_new(change, old),
                "%s stops serving %s, which was never deprecated", title_of(lint, change->new), old->name);
            draft_label(draft, node_or(node_get(old->at, "name"), old->at), "the previous release served it");
            draft_symptom(draft, "clients of %s get: the server could not find the requested resource (get %s)",
                          old->name, change->new->name);
            draft_advice(draft, "serve it with `deprecated: true` for a release first");
        }
    }
}
