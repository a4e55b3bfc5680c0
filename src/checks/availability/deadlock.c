#include "checks/checks.h"

static const Object *server_of(const Caller *caller)
{
    return caller->route.destination->backends.items[0].pod->workload->object;
}

static void blame_no_endpoints(Lint *lint, Draft *draft, const Caller *caller)
{
    blame_caller(
        lint, draft, caller,
        format(lint->arena, "no endpoints available for service \"%s\"", caller->route.destination->service->name));
}

static void report_mutual(Lint *lint, const MutualDeadlock *deadlock)
{
    const Object *server = server_of(deadlock->caller), *other = server_of(deadlock->other);
    bool is_certain = deadlock->is_certain == YES;
    Draft *draft =
        lint_report_cause(lint, cause_in(server, format(lint->arena, "%s/%s", other->namespace, other->name)),
                          is_certain ? LEVEL_WARNING : LEVEL_NOTE, node_get(deadlock->rule, "resources"),
                          "%s and %s %s the creation of each other's pods", deadlock->caller->title,
                          deadlock->other->title, is_certain ? "block" : "may block");
    draft_here(draft, "this webhook is called for %s", object_pods_title(lint->arena, other));
    draft_label(draft, node_get(deadlock->other_rule, "resources"), "and this one is called for %s",
                object_pods_title(lint->arena, server));
    draft_advice(draft,
                 "if both are down, neither can start: exclude namespace \"%s\" from the first, or \"%s\" from the "
                 "second, with a namespaceSelector",
                 other->namespace, server->namespace);
    blame_no_endpoints(lint, draft, deadlock->caller);
}

void check_webhook_deadlock(Lint *lint, const Wiring *wiring)
{
    for_each (const MutualDeadlock, deadlock, wiring->deadlocks)
        report_mutual(lint, deadlock);
    for_each_ptr (Caller, caller, wiring->callers) {
        if (caller->blocks_own_pods == NO)
            continue;
        const Object *server = server_of(caller);
        bool is_certain = caller->blocks_own_pods == YES;
        /* The first install works if the pods win the race against the configuration. */
        Draft *draft =
            lint_report_cause(lint, cause_in(caller->owner, caller->name), is_certain ? LEVEL_WARNING : LEVEL_NOTE,
                              node_get(caller->blocking_rule, "resources"), "%s %s the creation of its own pods",
                              caller->title, is_certain ? "blocks" : "may block");
        draft_label(draft, node_or(node_get(caller->node, "failurePolicy"), caller->name_at),
                    "it has failurePolicy: Fail");
        draft_label(draft, object_name_node(server), "if all these pods stop, no new pod can start");
        if (!is_certain)
            draft_advice(draft, "this depends on matchConditions, or on a namespace that is not in the manifests");
        draft_advice(draft, "exclude namespace \"%s\" with a namespaceSelector, or these pods with an objectSelector",
                     server->namespace);
        blame_no_endpoints(lint, draft, caller);
    }
}
