#include "checks/checks.h"

void check_webhook_deadlock(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Caller, caller, wiring->callers) {
        if (caller->blocks_own_pods == NO)
            continue;
        const Destination *destination = caller->route.destination;
        const Object *server = destination->backends.items[0].pod->workload->object;
        bool is_certain = caller->blocks_own_pods == YES;
        /* The first install works if the pods win the race against the configuration. */
        Draft *draft =
            lint_report_cause(lint, cause_in(caller->owner, caller->name), is_certain ? LEVEL_WARNING : LEVEL_NOTE,
                              node_get(caller->blocking_rule, "resources"), "%s %s the creation of its own pods",
                              caller->title, is_certain ? "blocks" : "may block");
        draft_label(draft, node_or(node_get(caller->node, "failurePolicy"), caller->name_at), "it fails closed");
        draft_label(draft, object_name_node(server), "once these pods are gone, none can start");
        if (!is_certain)
            draft_advice(draft, "that depends on matchConditions, or on a namespace that the manifests do not show");
        draft_advice(draft, "exclude namespace \"%s\" with a namespaceSelector, or these pods with an objectSelector",
                     server->namespace);
        blame_caller(lint, draft, caller,
                     format(lint->arena, "no endpoints available for service \"%s\"", destination->service->name));
    }
}
