#include "checks/checks.h"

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
        draft_advice(draft, "keep the old Service, or tell users to %s the %s during the upgrade",
                     stale->successor ? "apply" : "delete", old->owner->kind_name);
        blame_caller(lint, draft, old, format(lint->arena, "service \"%s\" not found", stale->service.name));
    }
}
