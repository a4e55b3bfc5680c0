/* Fields that the API server does not let an upgrade change. */
#include "checks/checks.h"

#include "kube/names.h"

/* A hook is deleted and created again. */
static bool is_updated_in_place(const Change *change)
{
    return !node_is_set(object_annotation(change->new, "helm.sh/hook"));
}

void check_upgrade_selector_changed(Lint *lint, const Wiring *wiring)
{
    for_each (const Change, change, wiring->changes) {
        Node old = node_at(change->old->root, "spec.selector"), new = node_at(change->new->root, "spec.selector");
        if (!equal(change->new->group, "apps") || !node_is_set(old) || !is_updated_in_place(change))
            continue;
        if (node_equal(node_get(old, "matchLabels"), node_get(new, "matchLabels")) &&
            node_equal(node_get(old, "matchExpressions"), node_get(new, "matchExpressions")))
            continue;
        Draft *draft = lint_report(lint, LEVEL_ERROR, new, "the selector of %s changed, but that field is immutable",
                                   title_of(lint, change->new));
        draft_label(draft, old, "it was %s", labels_text(lint->arena, node_get(old, "matchLabels")));
        draft_symptom(draft, "spec.selector: Invalid value: field is immutable");
        draft_advice(draft, "keep the old selector, or give the %s a new name", change->new->kind_name);
    }
}

/* "" if another rule reports the scope. */
static const char *scope_of(const Object *crd)
{
    const char *scope =
        node_text_or(node_at(crd->root, "spec.scope"), equal(crd->version, "v1beta1") ? "Namespaced" : "");
    return is_one_of(scope, "Namespaced Cluster") ? scope : "";
}

static void compare_field(Lint *lint, const Change *change, const char *path, const char *old, const char *new)
{
    if (!*old || !*new || equal(old, new) || is_variable(old) || is_variable(new))
        return;
    Draft *draft = lint_report_cause(lint, cause_in(change->new, path), LEVEL_ERROR, node_at(change->new->root, path),
                                     "%s changes %s from %s to %s, but that field is immutable",
                                     title_of(lint, change->new), path, old, new);
    draft_label(draft, node_at(change->old->root, path), "it was %s", old);
    if (is_under_olm_v1(lint->wiring) && equal(path, "spec.scope"))
        draft_symptom(draft, "validating upgrade for CRD \"%s\": scope: scope changed : \"%s\" -> \"%s\"",
                      change->new->name, old, new);
    draft_symptom(draft, "%s: Invalid value: \"%s\": field is immutable", path, new);
    draft_advice(draft, "keep %s, or add a CRD with another name and move the objects to it", old);
}

void check_upgrade_crd_immutable(Lint *lint, const Wiring *wiring)
{
    for_each (const Change, change, wiring->changes) {
        if (!change->old_type || !is_updated_in_place(change))
            continue;
        compare_field(lint, change, "spec.scope", scope_of(change->old), scope_of(change->new));
        compare_field(lint, change, "spec.names.kind", change->old_type->kind, change->new_type->kind);
    }
}
