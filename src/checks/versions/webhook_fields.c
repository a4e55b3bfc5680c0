/* The fields of a webhook that the API server validates. */
#include "checks/checks.h"

#include "kube/field_limits.h"
#include "kube/names.h"

/* An absent field has the place of its parent, so it takes its name to tell two of them apart. */
static void reject(Lint *lint, const Caller *caller, Node at, const char *field, const char *fault)
{
    Draft *draft =
        lint_report_cause(lint, cause_here(field), LEVEL_ERROR, at, "%s is invalid: %s", caller->title, fault);
    draft_symptom(draft, "the API server rejects the %s", caller->owner->kind_name);
    blame_caller(lint, draft, caller, NULL);
}

static void check_choice(Lint *lint, const Caller *caller, Node value, const char *field, const char *choices)
{
    if (node_is_set(value) && !is_one_of(node_text(value), choices) && !is_variable(node_text(value)))
        reject(lint, caller, value, field,
               format(lint->arena, "%s must be one of %s", field, replace_all(lint->arena, choices, " ", ", ")));
}

static void check_rule(Lint *lint, const Caller *caller, Node rule)
{
    static const char *const lists[] = {"operations", "apiGroups", "apiVersions", "resources"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        Node list = node_get(rule, lists[i]);
        if (!list.count || (!equal(lists[i], "apiGroups") && node_lists(list, "")))
            reject(lint, caller, list, lists[i], format(lint->arena, "the %s of a rule must not be empty", lists[i]));
        else if (list.count > 1 && node_lists(list, "*") && !equal(lists[i], "resources"))
            reject(lint, caller, list, lists[i], format(lint->arena, "in %s, \"*\" must be the only item", lists[i]));
    }
    const char *overlap = overlapping_resource(lint->arena, node_get(rule, "resources"));
    if (overlap)
        reject(lint, caller, node_get(rule, "resources"), "overlap",
               format(lint->arena, "\"%s\" overlaps with a wildcard in resources", overlap));
    for_each_item (operation, node_get(rule, "operations"))
        check_choice(lint, caller, operation, "an operation", "CREATE UPDATE DELETE CONNECT *");
    check_choice(lint, caller, node_get(rule, "scope"), "scope", "Cluster Namespaced *");
}

static void check_selector(Lint *lint, const Caller *caller, Node selector)
{
    for_each_item (expression, node_get(selector, "matchExpressions")) {
        Node operation = node_get(expression, "operator"), values = node_get(expression, "values");
        check_choice(lint, caller, operation, "a selector's operator", "In NotIn Exists DoesNotExist");
        if (is_one_of(node_text(operation), values.count ? "Exists DoesNotExist" : "In NotIn"))
            reject(lint, caller, values, "values",
                   format(lint->arena, "the operator %s takes %s", node_text(operation),
                          values.count ? "no values" : "at least one value"));
    }
}

static void check_name(Lint *lint, const Caller *caller)
{
    const char *fault = name_fault(lint->arena, caller->name, NAME_SUBDOMAIN);
    if (!fault && split(lint->arena, caller->name, '.').count < 3)
        fault = "must be a domain with at least three segments, such as validate.example.com";
    if (fault && !is_variable(caller->name))
        reject(lint, caller, caller->name_at, "name", format(lint->arena, "its name %s", fault));
}

void check_webhook_invalid(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Caller, caller, wiring->callers) {
        Node webhook = caller->node, timeout = node_get(webhook, "timeoutSeconds"),
             side_effects = node_get(webhook, "sideEffects");
        if (caller->kind != CALLER_ADMISSION || wiring_has_field_fault(wiring, caller->owner))
            continue;
        check_name(lint, caller);
        if (node_integer(timeout, 10) < 1 || node_integer(timeout, 10) > 30)
            reject(lint, caller, timeout, "timeoutSeconds", "timeoutSeconds must be between 1 and 30");
        if (!node_is_set(side_effects) && !caller->is_legacy)
            reject(lint, caller, caller->name_at, "sideEffects", "sideEffects must be set to None or NoneOnDryRun");
        check_choice(lint, caller, side_effects, "sideEffects",
                     caller->is_legacy ? "None NoneOnDryRun Some Unknown" : "None NoneOnDryRun");
        check_choice(lint, caller, node_get(webhook, "failurePolicy"), "failurePolicy", "Fail Ignore");
        check_choice(lint, caller, node_get(webhook, "matchPolicy"), "matchPolicy", "Equivalent Exact");
        check_choice(lint, caller, node_get(webhook, "reinvocationPolicy"), "reinvocationPolicy", "Never IfNeeded");
        check_selector(lint, caller, node_get(webhook, "namespaceSelector"));
        check_selector(lint, caller, node_get(webhook, "objectSelector"));
        for_each_item (rule, node_get(webhook, "rules"))
            check_rule(lint, caller, rule);
    }
}

static const char *review_fault(Arena *arena, const Caller *caller)
{
    Node versions = caller->review_versions;
    Map seen = {0};
    for_each_item (version, versions) {
        if (is_variable(node_text(version)))
            return NULL;
        if (!map_add(arena, &seen, KEY(node_text(version))))
            return format(arena, "lists %s twice", node_text(version));
        if (name_fault(arena, node_text(version), NAME_LABEL_WITH_LETTER))
            return format(arena, "lists \"%s\", which is not a valid version", node_text(version));
    }
    bool is_understood =
        node_lists(versions, "v1") || node_lists(versions, "v1beta1") || (!versions.count && caller->is_legacy);
    return is_understood ? NULL : "must include v1 or v1beta1";
}

void check_review_versions_unsupported(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Caller, caller, wiring->callers) {
        bool has_reviews =
            caller->kind == CALLER_ADMISSION || (caller->kind == CALLER_CONVERSION && node_is_set(caller->client));
        const char *fault =
            has_reviews && !wiring_has_field_fault(wiring, caller->owner) ? review_fault(lint->arena, caller) : NULL;
        if (!fault)
            continue;
        const char *field = caller->kind == CALLER_ADMISSION ? "admissionReviewVersions" : "conversionReviewVersions";
        Draft *draft = lint_report(lint, LEVEL_ERROR, caller->review_versions, "%s %s", field, fault);
        draft_here(draft, "of %s", caller->title);
        draft_symptom(draft, "the API server rejects the %s", caller->owner->kind_name);
        draft_advice(draft, "write [v1]: these are versions of the review request, not of your resource");
        blame_caller(lint, draft, caller, NULL);
    }
}

void check_duplicate_webhook_name(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Caller, caller, wiring->callers) {
        if (!caller->namesake || caller->is_legacy)
            continue;
        Draft *draft = lint_report(lint, LEVEL_ERROR, caller->name_at, "%s has two webhooks named \"%s\"",
                                   title_of(lint, caller->owner), caller->name);
        draft_label(draft, caller->namesake->name_at, "the first one");
        draft_rejected(lint, draft, caller->name_at, format(lint->arena, "Duplicate value: \"%s\"", caller->name));
        draft_advice(draft, "rename one");
        blame_caller(lint, draft, caller, NULL);
    }
}
