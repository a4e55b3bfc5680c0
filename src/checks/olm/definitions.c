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
            draft_here(draft, "\"%s\" refers to this deployment", node_text(definition->name_at));
            if (package->is_v1)
                draft_symptom(draft, "webhook of type '%s' with name '%s' references non-existent deployment '%s'",
                              definition->type, node_text(definition->name_at), node_text(name));
            draft_symptom(draft, "strategyDetailsDeployment is missing deployment %s for %s", node_text(name),
                          node_text(definition->name_at));
            if (node_is_set(near)) {
                draft_label(draft, near, "did you mean this one?");
                draft_advice(draft, "write \"%s\"", node_text(near));
                draft_replace(draft, name, node_text(near));
            }
            draft_advice(draft, "use a name from spec.install.spec.deployments");
        }
    }
}

static bool has_known_type(const OlmDefinition *definition)
{
    return is_one_of(definition->type,
                     "ValidatingAdmissionWebhook MutatingAdmissionWebhook ConversionWebhook APIService");
}

static const char *definition_fault(Arena *arena, const OlmDefinition *definition, Node *at)
{
    if (!has_known_type(definition)) {
        *at = node_get(definition->node, "type");
        return "its type must be ValidatingAdmissionWebhook, MutatingAdmissionWebhook or ConversionWebhook";
    }
    *at = definition->name_at;
    if (definition->is_repeated)
        return "an earlier definition has the same generateName";
    const char *label_fault =
        ends_with(definition->type, "AdmissionWebhook") ? label_value_fault(arena, node_text(*at)) : NULL;
    if (label_fault)
        return format(arena, "its generateName is used as a label value, and %s", label_fault);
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

static void report_missing_under_v1(Lint *lint, const OlmDefinition *definition)
{
    const char *field = definition->missing_field;
    bool is_conversion = equal(definition->type, "ConversionWebhook");
    Draft *draft = lint_report(lint, LEVEL_ERROR, node_get(definition->node, field), "this %s definition has no %s",
                               definition->type, field);
    if (equal(field, "containerPort")) {
        draft_symptom(draft,
                      "the API server rejects the objects that OLM v1 creates from it, because the Service port is 0");
        draft_advice(draft, "add `containerPort: 443`; only OLM v0 has that default");
    }
    draft_symptom(draft, "the API server rejects the %s that OLM v1 creates from it",
                  is_conversion ? "conversion" : "webhook configuration");
    draft_advice(draft, "add `%s: %s`", field, equal(field, "sideEffects") ? "None" : "[v1]");
}

static void check_definition_under_v1(Lint *lint, const OlmDefinition *definition)
{
    const char *name = node_text(definition->name_at), *type = definition->type;
    const char *fault = is_variable(name) ? NULL : name_fault(lint->arena, name, NAME_SUBDOMAIN);
    if (!has_known_type(definition)) {
        Draft *draft = lint_report(lint, LEVEL_ERROR, node_get(definition->node, "type"),
                                   "OLM v1 skips the definition \"%s\", because its type is unknown", name);
        draft_symptom(draft, "the webhook is never created");
        draft_advice(draft, "write ValidatingAdmissionWebhook, MutatingAdmissionWebhook or ConversionWebhook");
    } else if (fault) {
        Draft *draft = lint_report(lint, LEVEL_ERROR, definition->name_at,
                                   "OLM v1 rejects the definition \"%s\": its generateName %s", name, fault);
        draft_symptom(draft, "webhook of type '%s' has invalid name '%s'", type, name);
        draft_advice(draft, "write a DNS name, such as validate.widgets.example.com");
    } else if (definition->is_repeated) {
        Draft *draft = lint_report(
            lint, LEVEL_ERROR, definition->name_at,
            "OLM v1 rejects the definition \"%s\": an earlier one of the same type has the same generateName", name);
        draft_symptom(draft, "duplicate webhook '%s' of type '%s'", name, type);
        draft_advice(draft, "give it a unique name");
    } else if (definition->missing_field) {
        report_missing_under_v1(lint, definition);
    }
}

void check_olm_definition_invalid(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (OlmPackage, package, wiring->packages) {
        for_each (const OlmDefinition, definition, package->definitions) {
            Node at;
            const char *fault = definition_fault(lint->arena, definition, &at);
            if (package->is_v1)
                check_definition_under_v1(lint, definition);
            else if (fault)
                draft_symptom(lint_report(lint, LEVEL_ERROR, at, "OLM rejects the definition \"%s\": %s",
                                          node_text(definition->name_at), fault),
                              "the CSV goes to Failed");
            else if (definition->missing_field)
                report_missing_field(lint, definition);
        }
    }
}
