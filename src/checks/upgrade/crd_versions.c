/* What an upgrade does to the objects that a cluster holds. */
#include "checks/checks.h"

#include "kube/crd_schema.h"
#include "wiring/versions/change.h"

static void explain_stored(const Lint *lint, Draft *draft, const Object *crd, const char *version)
{
    if (is_under_olm_v1(lint->wiring))
        draft_symptom(draft, "validating upgrade for CRD \"%s\": storedVersionRemoval: stored versions removed : [%s]",
                      crd->name, version);
    else if (lint->wiring->bundle->settings.is_olm_layout)
        draft_symptom(draft,
                      "risk of data loss updating \"%s\": new CRD removes version %s that is listed as a stored "
                      "version on the existing CRD",
                      crd->name, version);
    draft_symptom(draft, "status.storedVersions[0]: Invalid value: \"%s\": missing from spec.versions", version);
    draft_advice(
        draft,
        "keep it with `served: false` until the objects are migrated and it is removed from status.storedVersions");
}

static void report_dropped(Lint *lint, const ApiType *new, const char *version, Node evidence)
{
    Draft *draft =
        lint_report_cause(lint, cause_in(new->crd, version), LEVEL_ERROR, node_at(new->crd->root, "spec.versions"),
                          "%s removes version %s, in which objects are stored", title_of(lint, new->crd), version);
    draft_label(draft, evidence, "it was the storage version");
    explain_stored(lint, draft, new->crd, version);
}

/* Old versions are often cleared out together, and one look at the cluster settles them all. */
static void report_maybe_stored(Lint *lint, const Change *change)
{
    Strings names = {0};
    for_each (const StoredVersion, stored, change->stored)
        if (!stored->is_certain && !api_version(change->new_type, stored->name))
            vec_push(lint->arena, names, stored->name);
    if (!names.count)
        return;
    Draft *draft =
        lint_report_cause(lint, cause_in(change->new, ""), LEVEL_WARNING, node_at(change->new->root, "spec.versions"),
                          "%s removes version%s %s, in which an earlier release may have stored objects",
                          title_of(lint, change->new), plural_s(names.count), join(lint->arena, names, ", "));
    for_each (const StoredVersion, stored, change->stored)
        if (!stored->is_certain && !api_version(change->new_type, stored->name))
            draft_label(draft, stored->at, "the previous release still has it");
    explain_stored(lint, draft, change->new, names.items[0]);
    /* A version that is also withdrawn is reported at the same place, with advice that keeps it too. */
    draft->gives_way = true;
}

void check_stored_version_dropped(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (const ApiType, type, wiring->bundle->apis.types)
        for_each_item (listed, node_at(type->crd->root, "status.storedVersions"))
            if (type->crd->is_live && !api_version(type, node_text(listed)))
                report_dropped(lint, type, node_text(listed), listed);
    for_each (const Change, change, wiring->changes) {
        for_each (const StoredVersion, stored, change->stored)
            if (stored->is_certain && !api_version(change->new_type, stored->name))
                report_dropped(lint, change->new_type, stored->name, stored->at);
        report_maybe_stored(lint, change);
    }
}

static Node owned_entry(const Change *change, const ApiVersion *version)
{
    for_each (const Node, entry, change->owned_before)
        if (node_is(node_get(*entry, "version"), version->name))
            return node_get(*entry, "version");
    return (Node){0};
}

void check_upgrade_owned_version_unserved(Lint *lint, const Wiring *wiring)
{
    for_each (const Change, change, wiring->changes) {
        if (!change->old_type)
            continue;
        for_each (const ApiVersion, old, change->old_type->versions) {
            if (!change_withdraws(change, old->name) || !node_is_set(owned_entry(change, old)))
                continue;
            Draft *draft = lint_report_cause(
                lint, cause_in(change->new, old->name), LEVEL_WARNING, change_place_of(change, old->name),
                "%s no longer serves %s, which the previous CSV owns", title_of(lint, change->new), old->name);
            draft_label(draft, owned_entry(change, old), "owned here");
            draft_symptom(draft,
                          "the old CSV fails its requirements, and the upgrade can stall: CRD version not served");
            draft_advice(draft, "keep serving it for one more release, with a CSV that no longer owns it");
        }
    }
}

void check_upgrade_version_removed(Lint *lint, const Wiring *wiring)
{
    for_each (const Change, change, wiring->changes) {
        if (!change->old_type)
            continue;
        for_each (const ApiVersion, old, change->old_type->versions) {
            if (!change_withdraws(change, old->name) || old->marked_deprecated ||
                node_is_set(owned_entry(change, old)) || change_has_client(change, old->name))
                continue;
            Draft *draft = lint_report_cause(
                lint, cause_in(change->new, old->name), LEVEL_WARNING, change_place_of(change, old->name),
                "%s stops serving %s, which was never deprecated", title_of(lint, change->new), old->name);
            draft_label(draft, node_or(node_get(old->at, "name"), old->at), "the previous release served it");
            draft_symptom(draft, "clients of %s get: the server could not find the requested resource (get %s)",
                          old->name, change->new->name);
            draft_advice(draft, "first serve it with `deprecated: true` for one release");
        }
    }
}

/* A served version whose fields are not those of `stored`, or NULL. */
static const ApiVersion *served_unlike(const ApiType *type, const ApiVersion *stored)
{
    for_each (const ApiVersion, version, type->versions)
        if (stored && version != stored && version->served && crd_schemas_differ(stored, version))
            return version;
    return NULL;
}

void check_upgrade_conversion_removed(Lint *lint, const Wiring *wiring)
{
    for_each (const Change, change, wiring->changes) {
        if (!change->lost_conversion.source)
            continue;
        const ApiVersion *stored = api_storage_version(change->new_type),
                         *served = served_unlike(change->new_type, stored);
        for_each (const StoredVersion, before, change->stored) {
            if (!served && before->is_certain) {
                stored = api_version(change->new_type, before->name);
                served = served_unlike(change->new_type, stored);
            }
        }
        if (!served)
            continue;
        Draft *draft =
            lint_report_cause(lint, cause_in(change->new, ""), LEVEL_WARNING, node_get(served->at, "name"),
                              "%s no longer has a conversion webhook, but %s and %s still have different fields",
                              title_of(lint, change->new), served->name, stored->name);
        draft_label(draft, node_get(stored->at, "name"), "objects are stored with this schema");
        draft_label(draft, change->lost_conversion, "the previous release converted between them");
        draft_symptom(draft, "clients of %s silently lose the fields that the two versions do not share", served->name);
        draft_advice(draft,
                     "keep the webhook until all objects are stored in one version, and only that one is served");
    }
}
