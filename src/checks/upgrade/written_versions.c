/* Versions that go away, though a dump shows that objects were written with them. */
#include "checks/checks.h"

#include "wiring/versions/change.h"

enum { MOST_CLIENTS_SHOWN = 4 };

static const char *objects_text(const Lint *lint, const WrittenVersion *written, size_t count)
{
    return format(lint->arena, "%zu %s object%s", count, written->kind_name, plural_s(count));
}

/* A write may be long past, so this is never an error. A status is written by the controller, which is upgraded too. */
static Level client_level(const WrittenVersion *written)
{
    return written->has_spec_client ? LEVEL_WARNING : LEVEL_NOTE;
}

static const char *client_label(const Lint *lint, const Write *write)
{
    if (!write->is_entry)
        return format(lint->arena, "kubectl apply last sent this object as %s", write->api_version);
    return format(lint->arena, "\"%s\" wrote %s with this version%s%s", write->manager, title_of(lint, write->object),
                  *write->time ? " on " : "", text_before(lint->arena, write->time, 'T'));
}

static void explain_clients(const Lint *lint, Draft *draft, const WrittenVersion *written, const ApiVersion *successor)
{
    const ApiType *type = written->type;
    for (size_t i = 0; i < MIN(written->clients.count, MOST_CLIENTS_SHOWN); i++)
        draft_label(draft, written->clients.items[i].at, "%s", client_label(lint, &written->clients.items[i]));
    draft_symptom(draft,
                  "no matches for kind \"%s\" in version \"%s\", or: the server could not find the requested resource "
                  "(get %s%s%s)",
                  written->kind_name, written->api_version, type->resource, *type->group ? "." : "", type->group);
    draft_advice(draft, "before the upgrade, check that these clients and their manifests %s",
                 successor ? format(lint->arena, "use %s", successor->name) : "no longer use it");
}

static void report_withdrawn(Lint *lint, const Change *change, const WrittenVersion *written)
{
    Draft *draft = lint_report_cause(
        lint, cause_in(change->new, written->version), client_level(written), change_place_of(change, written->version),
        "%s stops serving %s, but clients last wrote %s with that version", title_of(lint, change->new),
        written->version, objects_text(lint, written, written->client_objects));
    explain_clients(lint, draft, written, api_best_version(change->new_type, lint->wiring->bundle->settings.release));
}

static void report_removed(Lint *lint, const WrittenVersion *written)
{
    Cause cause = {written->kind_name, "", written->api_version, "", CERTAINTY_STATED};
    Draft *draft = lint_report_cause(lint, cause, client_level(written), written->clients.items[0].at,
                                     "%s is removed in Kubernetes 1.%d, but clients last wrote %s with that version",
                                     written->api_version, api_version(written->type, written->version)->removed,
                                     objects_text(lint, written, written->client_objects));
    explain_clients(lint, draft, written, api_best_version(written->type, lint->wiring->bundle->settings.release));
}

void check_upgrade_version_in_use(Lint *lint, const Wiring *wiring)
{
    for_each (const Change, change, wiring->changes)
        for_each_ptr (const WrittenVersion, written, change->written)
            if (written->clients.count && change_withdraws(change, written->version))
                report_withdrawn(lint, change, written);
    for_each_ptr (const WrittenVersion, written, wiring->written_versions)
        if (written->clients.count && written->type->origin == API_BUILT_IN && !written->is_known_gone &&
            api_state(written->type, written->version, wiring->bundle->settings.release) == API_REMOVED)
            report_removed(lint, written);
}

static void report_entries(Lint *lint, const ApiType *type, const WrittenVersion *written)
{
    if (!written->entry.object || !type->versions.count || api_version(type, written->version))
        return;
    Draft *draft = lint_report_cause(
        lint, cause_in(type->crd, written->version), written->is_applied ? LEVEL_ERROR : LEVEL_NOTE,
        node_at(type->crd->root, "spec.versions"), "%s removes version %s, which is still in the managedFields of %s",
        title_of(lint, type->crd), written->version, objects_text(lint, written, written->entry_objects));
    draft_label(draft, written->entry.at, "server-side apply %s for %s", written->is_applied ? "fails" : "would fail",
                title_of(lint, written->entry.object));
    draft_symptom(draft, "request to convert CR to an invalid group/version: %s", written->api_version);
    draft_advice(draft, "keep it with `served: false` until no object has it in metadata.managedFields");
}

void check_upgrade_managed_fields_stale(Lint *lint, const Wiring *wiring)
{
    for_each (const Change, change, wiring->changes)
        for_each_ptr (const WrittenVersion, written, change->written)
            if (api_version(change->old_type, written->version) && !change_surely_stores(change, written->version))
                report_entries(lint, change->new_type, written);
    for_each_ptr (const WrittenVersion, written, wiring->written_versions)
        if (written->type->crd)
            report_entries(lint, written->type, written);
}
