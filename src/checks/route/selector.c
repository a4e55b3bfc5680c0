#include "checks/checks.h"

#include "base/similar.h"

static const char *no_endpoints(const Lint *lint, const Destination *destination)
{
    return format(lint->arena, "no endpoints available for service \"%s\"", destination->service->name);
}

void check_selector_missing(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Destination, destination, wiring->destinations) {
        const Selection *pods = destination->pods;
        Node selector = node_at(destination->service->root, "spec.selector");
        if (pods->state != LINK_MISSING || selector.count)
            continue;
        Draft *draft =
            lint_report(lint, caller_level(destination->caller, pods->maker ? LEVEL_WARNING : LEVEL_ERROR), selector,
                        "%s has no selector, and nothing provides its endpoints", title_of(lint, destination->service));
        if (pods->near)
            draft_label(draft, pods->near->labels, "the labels of %s",
                        object_pods_title(lint->arena, pods->near->object));
        draft_advice(draft, "add a selector for the webhook's pods, or an EndpointSlice");
        blame_destination(lint, draft, destination, no_endpoints(lint, destination));
    }
}

static void show_difference(Lint *lint, Draft *draft, Node selector, const Workload *near)
{
    for_each_entry (wanted, selector) {
        Node actual = node_get(near->labels, wanted.key);
        if (node_is(actual, node_text(wanted)))
            continue;
        draft_label(draft, wanted, "the selector requires this label");
        draft_label(draft, actual, node_is_set(actual) ? "the label on %s" : "that label is missing from %s",
                    object_pods_title(lint->arena, near->object));
        if (is_typo(node_text(wanted), node_text(actual)))
            draft_replace(draft, wanted, node_text(actual));
        draft_advice(draft, "use the same labels in the selector and the pod template");
    }
    draft_label(draft, object_name_node(near->object), "%s is in namespace \"%s\"", title_of(lint, near->object),
                near->object->namespace);
    draft_advice(draft, "put the Service and its pods in the same namespace");
}

void check_selector_no_pods(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Destination, destination, wiring->destinations) {
        const Selection *pods = destination->pods;
        Node selector = node_at(destination->service->root, "spec.selector");
        if (pods->state != LINK_MISSING || !selector.count)
            continue;
        bool is_excused = pods->maker && !pods->near_is_close;
        Draft *draft = lint_report_cause(lint, cause_resting_on(cause_here(""), pods->certainty),
                                         caller_level(destination->caller, is_excused ? LEVEL_WARNING : LEVEL_ERROR),
                                         selector, "%s selects no pods: no pod in its namespace has %s",
                                         title_of(lint, destination->service), labels_text(lint->arena, selector));
        if (pods->near)
            show_difference(lint, draft, selector, pods->near);
        for (size_t i = 0; !pods->near && i < selector.count; i++)
            draft_label(draft, selector.children[i], "the selector requires this label");
        draft_lacks(draft, (Lack){"selector:", "Service", destination->service->name});
        draft_advice(draft, "add the workload that serves the webhook");
        blame_destination(lint, draft, destination, no_endpoints(lint, destination));
    }
}

static void report_other_program(Lint *lint, const Destination *destination, const Backend *backend)
{
    const Workload *stray = backend->pod->workload;
    Draft *draft =
        lint_report_cause(lint, cause_resting_on(cause_here("program"), CERTAINTY_WEAK), LEVEL_WARNING,
                          node_at(destination->service->root, "spec.selector"),
                          "%s selects the pods of different applications", title_of(lint, destination->service));
    for_each_entry (label, node_at(destination->service->root, "spec.selector"))
        draft_label(draft, label, "the selector requires only this");
    draft_label(draft, stray->labels, "the selector also matches %s", object_pods_title(lint->arena, stray->object));
    draft_label(draft, node_get(backend->container->node, "image"), "they run this image");
    draft_label(draft, node_get(backend->other_program->node, "image"), "the other pods run this one");
    draft_advice(draft, "select a label that only the webhook's pods have");
    blame_destination(lint, draft, destination,
                      format(lint->arena, "x509: certificate is valid for another name, not %s, on some requests",
                             destination->host));
}

void check_selector_extra_pods(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Destination, destination, wiring->destinations) {
        for_each (const Backend, backend, destination->backends) {
            if (backend->other_program)
                report_other_program(lint, destination, backend);
            /* Pods that lack a named port are simply left out of the endpoints. */
            if (!backend->is_stray || backend->other_program || backend->port_state == PORT_NAME_MISSING)
                continue;
            const Workload *stray = backend->pod->workload;
            Draft *draft = lint_report_cause(lint, cause_here(number_text(lint, backend->port)), LEVEL_WARNING,
                                             node_at(destination->service->root, "spec.selector"),
                                             "%s also selects pods that do not seem to listen on port %d",
                                             title_of(lint, destination->service), backend->port);
            draft_label(draft, stray->labels, "the selector also matches %s",
                        object_pods_title(lint->arena, stray->object));
            draft_advice(draft, "select a label that only the webhook's pods have, or use a named targetPort");
            blame_destination(lint, draft, destination, "connect: connection refused, on some requests");
        }
    }
}
