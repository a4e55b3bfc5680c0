/* The rules of a webhook that could lock OLM out. */
#include "checks/checks.h"

static const char *forbidden_target(Node rule, Node *at)
{
    Node groups = node_get(rule, "apiGroups"), resources = node_get(rule, "resources");
    if (node_is_set(*at = node_find_text(groups, "*")))
        return "all groups";
    if (node_is_set(*at = node_find_text(groups, "operators.coreos.com")))
        return "the OLM group";
    *at = node_or(node_find_text(resources, "*"), node_or(node_find_text(resources, "MutatingWebhookConfiguration"),
                                                          node_find_text(resources, "ValidatingWebhookConfiguration")));
    return node_is_set(*at) && node_lists(groups, "admissionregistration.k8s.io")
               ? "MutatingWebhookConfiguration or ValidatingWebhookConfiguration resources"
               : NULL;
}

static const char *forbidden_target_of_v1(Arena *arena, Node rule, Node *at)
{
    Node groups = node_get(rule, "apiGroups");
    *at = node_or(node_find_text(groups, "*"), node_find_text(groups, "olm.operatorframework.io"));
    if (node_is_set(*at))
        return format(arena, "API group \"%s\"", node_text(*at));
    if (!node_lists(groups, "admissionregistration.k8s.io"))
        return NULL;
    for_each_item (resource, node_get(rule, "resources")) {
        *at = resource;
        if (is_one_of(lower_case(arena, node_text(resource)),
                      "* mutatingwebhookconfiguration mutatingwebhookconfigurations "
                      "validatingwebhookconfiguration validatingwebhookconfigurations"))
            return format(arena, "resource \"%s\" for API group \"admissionregistration.k8s.io\"", node_text(resource));
    }
    return NULL;
}

static void check_rule(Lint *lint, const OlmPackage *package, const OlmDefinition *definition, Node rule)
{
    Node at;
    const char *name = node_text(definition->name_at);
    const char *target = package->is_v1 ? forbidden_target_of_v1(lint->arena, rule, &at) : forbidden_target(rule, &at);
    if (!target)
        return;
    Draft *draft = lint_report(lint, LEVEL_ERROR, at, "OLM does not allow a webhook rule for %s", target);
    draft_here(draft, "in \"%s\"", name);
    if (package->is_v1)
        draft_symptom(draft, "webhook \"%s\" contains forbidden rule: admission webhook rules cannot reference %s",
                      name, target);
    draft_symptom(draft, "the CSV goes to Failed: webhook rules cannot include %s", target);
    draft_advice(draft, "list only the groups and resources that the webhook needs to check");
}

void check_olm_forbidden_rule(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (OlmPackage, package, wiring->packages)
        for_each (const OlmDefinition, definition, package->definitions)
            for_each_item (rule, node_get(definition->node, "rules"))
                if (!package->is_v1 || !equal(definition->type, "ConversionWebhook"))
                    check_rule(lint, package, definition, rule);
}
