/* The webhook and APIService definitions of a ClusterServiceVersion. */
#include "checks/checks.h"

#include "kube/names.h"

void check_olm_deployment_not_found(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (OlmPackage, package, wiring->packages) {
        for_each (const OlmDefinition, definition, package->definitions) {
            Node name = node_get(definition->node, "deploymentName"), near = definition->near_deployment;
            if (node_is_set(definition->deployment))
                continue;
            Draft *draft =
                lint_report_cause(lint, cause_in(package->csv, node_text(name)), LEVEL_ERROR, name,
                                  "%s has no deployment \"%s\"", title_of(lint, package->csv), node_text(name));
            draft_here(draft, "\"%s\" is to be served by this", node_text(definition->name_at));
            draft_symptom(draft, "strategyDetailsDeployment is missing deployment %s for %s", node_text(name),
                          node_text(definition->name_at));
            if (node_is_set(near)) {
                draft_label(draft, near, "did you mean this one?");
                draft_advice(draft, "write \"%s\"", node_text(near));
                draft_replace(draft, name, node_text(near));
            }
            draft_advice(draft, "name one of spec.install.spec.deployments");
        }
    }
}

static const char *definition_fault(Arena *arena, const OlmDefinition *definition, Node *at)
{
    if (!is_one_of(definition->type,
                   "ValidatingAdmissionWebhook MutatingAdmissionWebhook ConversionWebhook APIService")) {
        *at = node_get(definition->node, "type");
        return "its type must be ValidatingAdmissionWebhook, MutatingAdmissionWebhook or ConversionWebhook";
    }
    *at = definition->name_at;
    if (definition->is_repeated)
        return "an earlier definition has the same generateName";
    const char *label_fault =
        ends_with(definition->type, "AdmissionWebhook") ? label_value_fault(arena, node_text(*at)) : NULL;
    if (label_fault)
        return format(arena, "its generateName becomes a label, and %s", label_fault);
    *at = node_get(definition->node, "conversionCRDs");
    return equal(definition->type, "ConversionWebhook") && !at->count && !node_is_scalar(*at)
               ? "a conversion webhook must list at least one CRD"
               : NULL;
}

static void report_missing_field(Lint *lint, const OlmDefinition *definition)
{
    const char *field = definition->missing_field;
    Draft *draft = lint_report(lint, LEVEL_ERROR, node_get(definition->node, field), "this %s definition has no %s",
                               definition->type, field);
    if (is_one_of(field, "sideEffects admissionReviewVersions")) {
        draft_symptom(draft, "the InstallPlan fails: spec.webhookdefinitions[%zu].%s: Required value",
                      definition->index, field);
        draft_advice(draft, "add `%s: %s`; OLM requires it for every type of webhook", field,
                     equal(field, "sideEffects") ? "None" : "[v1]");
    }
    draft_symptom(draft, "the CSV never reaches Succeeded");
    draft_advice(draft, "add %s", field);
}

void check_olm_definition_invalid(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (OlmPackage, package, wiring->packages) {
        for_each (const OlmDefinition, definition, package->definitions) {
            Node at;
            const char *fault = definition_fault(lint->arena, definition, &at);
            if (fault)
                draft_symptom(lint_report(lint, LEVEL_ERROR, at, "OLM refuses the definition \"%s\": %s",
                                          node_text(definition->name_at), fault),
                              "the CSV goes to Failed");
            else if (definition->missing_field)
                report_missing_field(lint, definition);
        }
    }
}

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

void check_olm_forbidden_rule(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (OlmPackage, package, wiring->packages) {
        for_each (const OlmDefinition, definition, package->definitions) {
            for_each_item (rule, node_get(definition->node, "rules")) {
                Node at;
                const char *target = forbidden_target(rule, &at);
                if (!target)
                    continue;
                Draft *draft = lint_report(lint, LEVEL_ERROR, at, "OLM forbids a webhook rule for %s", target);
                draft_here(draft, "in \"%s\"", node_text(definition->name_at));
                draft_symptom(draft, "the CSV goes to Failed: webhook rules cannot include %s", target);
                draft_advice(draft, "name only the groups and resources that the operator guards");
            }
        }
    }
}

void check_olm_install_modes(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (OlmPackage, package, wiring->packages) {
        Node modes = node_at(package->root, "spec.installModes");
        if (!package->converted.count)
            continue;
        for_each_item (mode, modes) {
            Node supported = node_get(mode, "supported");
            if (node_is_true(supported) == node_is(node_get(mode, "type"), "AllNamespaces"))
                continue;
            Draft *draft =
                lint_report_cause(lint, cause_in(package->csv, ""), LEVEL_ERROR, supported,
                                  "%s has a conversion webhook, so it must support AllNamespaces and no other mode",
                                  title_of(lint, package->csv));
            draft_here(draft, "%s", text_at(mode, "type"));
            draft_label(draft, node_get(package->converted.items[0].entry, "type"), "the conversion webhook");
            draft_symptom(draft, "CSVs with conversion webhooks must support only AllNamespaces");
            draft_advice(draft, "set `supported: true` for AllNamespaces alone");
        }
    }
}
