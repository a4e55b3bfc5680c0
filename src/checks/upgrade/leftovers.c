#include "checks/checks.h"

void check_upgrade_selector_changed(Lint *lint, const Wiring *wiring)
{
    for_each (const Change, change, wiring->changes) {
        Node old = node_at(change->old->root, "spec.selector"), new = node_at(change->new->root, "spec.selector");
        /* A hook is deleted and created again. */
        if (!equal(change->new->group, "apps") || !node_is_set(old) ||
            node_is_set(object_annotation(change->new, "helm.sh/hook")))
            continue;
        if (node_equal(node_get(old, "matchLabels"), node_get(new, "matchLabels")) &&
            node_equal(node_get(old, "matchExpressions"), node_get(new, "matchExpressions")))
            continue;
        Draft *draft =
            lint_report(lint, LEVEL_ERROR, new, "the selector of %s changed, and cannot", title_of(lint, change->new));
        draft_label(draft, old, "it was %s", labels_text(lint->arena, node_get(old, "matchLabels")));
        draft_symptom(draft, "spec.selector: Invalid value: field is immutable");
        draft_advice(draft, "keep the old selector, or give the %s a new name", change->new->kind_name);
    }
}

void check_upgrade_stale_caller(Lint *lint, const Wiring *wiring)
{
    for_each (const StaleCaller, stale, wiring->stale_callers) {
        const Caller *old = stale->caller;
        Draft *draft = lint_report_cause(
            lint, cause_in(old->owner, stale->service.name), stale->is_certain ? LEVEL_ERROR : LEVEL_WARNING,
            stale->successor ? object_name_node(stale->successor) : stale->service.from,
            "%s stays in the cluster and calls Service \"%s\", which this release no longer has",
            title_of(lint, old->owner), stale->service.name);
        if (stale->successor)
            draft_here(draft, "Helm never upgrades what is in crds/");
        draft_label(draft, stale->service.from, "the cluster keeps this");
        if (stale->service.near)
            label_object(lint, draft, stale->service.near, "the new Service");
        draft_advice(draft, "keep the old Service, or have users %s the %s as a step of the upgrade",
                     stale->successor ? "apply" : "delete", old->owner->kind_name);
        blame_caller(lint, draft, old, format(lint->arena, "service \"%s\" not found", stale->service.name));
    }
}
