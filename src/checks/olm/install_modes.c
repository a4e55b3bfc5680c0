/* The install modes that a ClusterServiceVersion supports. */
#include "checks/checks.h"

/* Sorted, as OLM v1 prints them. */
static Strings supported_modes(Arena *arena, Node modes)
{
    static const char *const types[] = {"AllNamespaces", "MultiNamespace", "OwnNamespace", "SingleNamespace"};
    Strings supported = {0};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        for_each_item (mode, modes)
            if (node_is(node_get(mode, "type"), types[i]) && node_is_true(node_get(mode, "supported")))
                vec_push(arena, supported, types[i]);
    return supported;
}

/* OLM v1 also counts one that lists no CRD. */
static Node conversion_webhook(const OlmPackage *package)
{
    if (package->is_v1)
        return node_find(node_at(package->root, "spec.webhookdefinitions"), "type", "ConversionWebhook");
    return package->converted.count ? package->converted.items[0].entry : (Node){0};
}

static void report_without_all_namespaces(Lint *lint, const OlmPackage *package, Node modes)
{
    Node supported = node_get(node_find(modes, "type", "AllNamespaces"), "supported");
    Draft *draft =
        lint_report_cause(lint, cause_in(package->csv, ""), LEVEL_ERROR, node_or(supported, modes),
                          "%s does not support AllNamespaces, which OLM v1 requires", title_of(lint, package->csv));
    draft_symptom(draft, "unsupported bundle: bundle does not support AllNamespaces install mode");
    if (node_is_set(conversion_webhook(package)))
        draft_advice(draft, "set `supported: true` only for AllNamespaces, because there is a conversion webhook");
    draft_advice(draft, "support AllNamespaces; OwnNamespace and SingleNamespace need the alpha feature gate "
                        "SingleOwnNamespaceInstallSupport");
}

static void check_modes_of_conversion(Lint *lint, const OlmPackage *package, Node modes, Node conversion)
{
    for_each_item (mode, modes) {
        Node supported = node_get(mode, "supported");
        if (node_is_true(supported) == node_is(node_get(mode, "type"), "AllNamespaces"))
            continue;
        Draft *draft =
            lint_report_cause(lint, cause_in(package->csv, ""), LEVEL_ERROR, supported,
                              "%s has a conversion webhook, so it must support AllNamespaces and no other mode",
                              title_of(lint, package->csv));
        draft_here(draft, "%s", text_at(mode, "type"));
        draft_label(draft, node_get(conversion, "type"), "the conversion webhook");
        if (package->is_v1)
            draft_symptom(draft,
                          "bundle contains conversion webhook \"%s\" and supports install modes [%s] - conversion "
                          "webhooks are only supported for bundles that only support AllNamespaces install mode",
                          text_at(conversion, "generateName"),
                          join(lint->arena, supported_modes(lint->arena, modes), " "));
        draft_symptom(draft, "CSVs with conversion webhooks must support only AllNamespaces");
        draft_advice(draft, "set `supported: true` only for AllNamespaces");
    }
}

void check_olm_install_modes(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (OlmPackage, package, wiring->packages) {
        Node modes = node_at(package->root, "spec.installModes"), conversion = conversion_webhook(package);
        if (package->is_v1 && !strings_contain(supported_modes(lint->arena, modes), "AllNamespaces"))
            report_without_all_namespaces(lint, package, modes);
        else if (node_is_set(conversion))
            check_modes_of_conversion(lint, package, modes, conversion);
    }
}
