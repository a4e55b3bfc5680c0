#include "checks/checks.h"

#include "kube/crd_schema.h"
#include "kube/names.h"

static bool has_unknown_flags(const ApiType *type)
{
    for_each (const ApiVersion, version, type->versions)
        if (node_get(version->at, "storage").kind == NODE_STRING)
            return true;
    return false;
}

void check_crd_storage_version(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (const ApiType, type, wiring->bundle->apis.types) {
        size_t count = 0;
        for_each (const ApiVersion, version, type->versions)
            count += version->storage;
        if (count == 1 || !type->versions.count || has_unknown_flags(type))
            continue;
        Draft *draft = lint_report(
            lint, LEVEL_ERROR,
            count ? node_get(api_storage_version(type)->at, "storage") : node_at(type->crd->root, "spec.versions"),
            "%s has %zu storage versions, but must have exactly one", title_of(lint, type->crd), count);
        for_each (const ApiVersion, version, type->versions)
            if (version->storage)
                draft_label(draft, node_get(version->at, "storage"), "%s is marked as the storage version",
                            version->name);
        draft_symptom(draft, "must have exactly one version marked as storage version");
        draft_advice(draft, "set `storage: true` on one version, and false on the others");
    }
}

void check_crd_name_mismatch(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (const ApiType, type, wiring->bundle->apis.types) {
        const char *expected = format(lint->arena, "%s.%s", type->resource, type->group);
        if (!*type->crd->name || !*type->resource || !*type->group || equal(type->crd->name, expected) ||
            is_variable(expected) || is_variable(type->crd->name))
            continue;
        Draft *draft = lint_report(lint, LEVEL_ERROR, object_name_node(type->crd), "%s must be named \"%s\"",
                                   title_of(lint, type->crd), expected);
        draft_label(draft, node_at(type->crd->root, "spec.names.plural"), "its plural");
        draft_label(draft, node_at(type->crd->root, "spec.group"), "its group");
        draft_symptom(draft, "must be spec.names.plural+\".\"+spec.group");
        draft_advice(draft, "change the name, the plural or the group so that they match");
    }
}

static const char *conversion_fault(const Object *crd, Node *at)
{
    Node spec = node_get(crd->root, "spec"), conversion = node_get(spec, "conversion"),
         preserve = node_get(spec, "preserveUnknownFields");
    Node client = node_or(node_at(conversion, "webhook.clientConfig"), node_get(conversion, "webhookClientConfig"));
    const char *strategy = node_text_or(*at = node_get(conversion, "strategy"), "None");
    if (is_variable(strategy))
        return NULL;
    if (!is_one_of(strategy, "None Webhook"))
        return "its strategy must be None or Webhook";
    if (equal(strategy, "None"))
        return node_is_set(client) || node_at(conversion, "webhook.conversionReviewVersions").count
                   ? "it has a webhook, but its strategy is not Webhook"
                   : NULL;
    if (!node_is_set(client))
        return "its strategy is Webhook, but it has no clientConfig";
    *at = node_or(preserve, *at);
    return node_is_true(preserve) || (equal(crd->version, "v1beta1") && !node_is_set(preserve))
               ? "a webhook needs preserveUnknownFields: false"
               : NULL;
}

void check_crd_conversion_invalid(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (const ApiType, type, wiring->bundle->apis.types) {
        Node at;
        const char *fault = wiring_has_field_fault(wiring, type->crd) ? NULL : conversion_fault(type->crd, &at);
        if (!fault)
            continue;
        Draft *draft =
            lint_report(lint, LEVEL_ERROR, at, "the conversion of %s is invalid: %s", title_of(lint, type->crd), fault);
        draft_symptom(draft, "the API server rejects the CRD");
    }
}

void check_crd_schemas_differ(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (const ApiType, type, wiring->bundle->apis.types) {
        const ApiVersion *stored = api_storage_version(type);
        Node at;
        if (!stored || wiring_converts(wiring, type->crd) || conversion_fault(type->crd, &at))
            continue;
        for_each (const ApiVersion, version, type->versions) {
            if (version == stored || !version->served || !crd_schemas_differ(stored, version))
                continue;
            Draft *draft = lint_report(lint, LEVEL_NOTE, node_get(version->at, "name"),
                                       "the versions of %s have different fields, and nothing converts between them",
                                       title_of(lint, type->crd));
            draft_label(draft, node_get(stored->at, "name"), "objects are stored with this schema");
            draft_symptom(draft, "fields that the other version does not have are silently dropped");
            draft_advice(draft, "add a conversion webhook, unless that is intended");
            draft->gives_way = true;
            break;
        }
    }
}
