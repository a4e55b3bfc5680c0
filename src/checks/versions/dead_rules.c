#include "checks/checks.h"

static const char *reason_for(const Lint *lint, const RuleMatch *match)
{
    Arena *arena = lint->arena;
    if (match->fault == RULE_WRONG_SCOPE)
        return format(arena, "%s are %s", match->resource, match->type->namespaced ? "namespaced" : "cluster-scoped");
    const char *named = equal(match->group, "*") && match->type ? match->type->group : match->group;
    const char *group = *named ? format(arena, "group \"%s\"", named) : "the core group";
    if (match->fault != RULE_WRONG_VERSION)
        return format(arena, "%s has no resource \"%s\"", group, match->resource);
    return format(arena, "%s does not serve \"%s\" at %s", group, match->resource,
                  equal(match->version, "*") ? "any version" : match->version);
}

static void suggest(const Lint *lint, Draft *draft, const RuleMatch *match)
{
    const ApiType *type = match->type;
    const char *versions = api_served_versions(lint->arena, type, lint->wiring->bundle->settings.release);
    if (match->fault == RULE_WRONG_RESOURCE) {
        draft_advice(draft, "use the plural, \"%s\"", type->resource);
        if (node_is(match->at, match->resource))
            draft_replace(draft, match->at, type->resource);
    } else if (match->fault == RULE_WRONG_GROUP) {
        draft_advice(draft, "%s are in the group \"%s\"", type->resource, type->group);
    } else if (match->fault == RULE_WRONG_SCOPE) {
        draft_advice(draft, "remove the scope");
    } else if (api_best_version(type, lint->wiring->bundle->settings.release)) {
        draft_advice(draft, "use a version that is served: %s", versions);
    }
    if (type->crd)
        draft_label(draft,
                    node_at(type->crd->root, match->fault == RULE_WRONG_VERSION ? "spec.versions"
                                             : match->fault == RULE_WRONG_GROUP ? "spec.group"
                                                                                : "spec.names.plural"),
                    "the CRD has this");
}

void check_rule_never_matches(Lint *lint, const Wiring *wiring)
{
    for_each (const RuleMatch, match, wiring->rule_matches) {
        /* A rule for older or newer clusters, beside one for this cluster, is meant so. */
        bool is_for_other_clusters = match->state == API_NOT_YET || (match->state == API_REMOVED && match->is_covered);
        Draft *draft = lint_report(lint, is_for_other_clusters ? LEVEL_NOTE : LEVEL_WARNING, match->at,
                                   "this rule never matches: %s", reason_for(lint, match));
        draft_here(draft, "in %s", match->owner_title);
        draft_symptom(draft, "there is no error, and those requests are not checked");
        if (match->type)
            suggest(lint, draft, match);
        draft_advice(draft, "fix the rule, or remove it");
        lint_attach(lint, draft, match->owner_title);
    }
}

void check_policy_not_found(Lint *lint, const Wiring *wiring)
{
    for_each (const DanglingBinding, dangling, wiring->dangling_bindings) {
        /* Operators create policies at run time, and a platform may bind those of a library. */
        Draft *draft = lint_report(lint, dangling->meant ? LEVEL_WARNING : LEVEL_NOTE, dangling->name,
                                   "%s refers to the policy \"%s\", which is not in the manifests",
                                   title_of(lint, dangling->binding), node_text(dangling->name));
        draft_symptom(draft, "the binding is accepted and does nothing");
        if (dangling->meant) {
            label_object(lint, draft, dangling->meant, "no binding refers to this policy");
            draft_advice(draft, "write \"%s\"", dangling->meant->name);
        }
        draft_advice(draft, "add the policy, or remove the binding");
    }
}
