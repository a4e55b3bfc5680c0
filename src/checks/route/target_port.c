#include "checks/checks.h"

#include "base/similar.h"

static void show_ports(Draft *draft, const Backend *backend, Node target)
{
    for_each (const Container, container, backend->pod->containers) {
        for_each_item (port, node_get(container->node, "ports")) {
            Node name = node_get(port, "name");
            draft_label(draft, node_or(name, node_get(port, "containerPort")), "the pods have this port");
            if (is_typo(node_text(target), node_text(name)) && !draft->corrections.count) {
                draft_advice(draft, "write \"%s\"", node_text(name));
                draft_replace(draft, target, node_text(name));
            }
        }
    }
    draft_label(draft, object_name_node(backend->pod->workload->object), "its pods are selected");
}

static void show_unselected(Lint *lint, Draft *draft, const Destination *destination)
{
    const char *title = title_of(lint, destination->unselected->object);
    for_each_entry (wanted, node_at(destination->service->root, "spec.selector"))
        if (!node_is(node_get(destination->unselected->labels, wanted.key), node_text(wanted)))
            draft_label(draft, wanted, "this does not match %s, which has that port", title);
    draft_advice(draft, "select %s", object_pods_title(lint->arena, destination->unselected->object));
}

void check_target_port_not_found(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Destination, destination, wiring->destinations) {
        if (!destination->backends.count || destination->has_endpoint)
            continue;
        Draft *draft = lint_report(lint, caller_level(destination->caller, LEVEL_ERROR), destination->target,
                                   "no pod selected by %s has a port named \"%s\"",
                                   title_of(lint, destination->service), node_text(destination->target));
        show_ports(draft, &destination->backends.items[0], destination->target);
        if (node_equal(destination->backends.items[0].lost_probe, destination->target))
            draft_label(draft, destination->backends.items[0].lost_probe, "a probe uses this name too");
        if (destination->unselected)
            show_unselected(lint, draft, destination);
        draft_lacks(draft, (Lack){"containerPort", NULL, node_text(destination->target)});
        draft_advice(draft, "give the container's port that name, or use a port number as targetPort");
        blame_destination(lint, draft, destination,
                          format(lint->arena, "no endpoints available for service \"%s\"", destination->service->name));
    }
}

void check_target_port_mismatch(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Destination, destination, wiring->destinations) {
        for_each (const Backend, backend, destination->backends) {
            /* A variation that moves only the declaration leaves the server where it was. */
            bool has_stayed = lint->variation && lint->variation->is_only_declared && backend->port_is_only_declared &&
                              node_is(backend->port_at, lint->variation->value);
            if (backend->port_state != PORT_ELSEWHERE || backend->is_stray || has_stayed ||
                is_undefined_value(lint, node_get(destination->port, "targetPort")))
                continue;
            const Object *server = backend->pod->workload->object;
            Cause cause = cause_in(destination->service, format(lint->arena, "%d %s", backend->port, server->name));
            Draft *draft = lint_report_cause(
                lint, cause_resting_on(cause, backend->port_certainty), LEVEL_WARNING, destination->target,
                "%s sends traffic to port %d, but %s %s %d", title_of(lint, destination->service), backend->port,
                title_of(lint, server),
                backend->port_is_only_declared ? "declares its webhook port as" : "is configured to listen on",
                backend->listens_on);
            draft_here(draft, "%s",
                       equal(destination->target.key, "port") ? "with no targetPort, traffic goes to this port"
                                                              : "traffic goes here");
            draft_label(draft, backend->port_at, "%s",
                        backend->port_is_only_declared
                            ? "the server may listen here, but a containerPort is only informational"
                            : "this sets the server's port");
            if (backend->port_is_only_declared)
                draft_advice(draft, "set targetPort and containerPort to the port that the server listens on");
            draft_advice(draft, "use the same port in targetPort, the container's ports and its flag");
            if (equal(destination->target.key, "targetPort") && destination->target.kind == NODE_INTEGER &&
                !backend->declares_target)
                draft_replace(draft, destination->target, number_text(lint, backend->listens_on));
            blame_destination(lint, draft, destination, "connect: connection refused");
        }
    }
}

static bool is_told(const Backend *backend, const char *port)
{
    for_each (const Container, container, backend->pod->containers)
        for_each (const Setting, setting, container->settings)
            if (contains(setting->value, port))
                return true;
    return false;
}

void check_port_not_passed(Lint *lint, const Wiring *wiring)
{
    const Variation *variation = lint->variation;
    if (!variation || !variation->is_only_declared)
        return;
    for_each_ptr (Destination, destination, wiring->destinations) {
        for_each (const Backend, backend, destination->backends) {
            if (backend->port_state != PORT_SERVED || !node_is(backend->port_at, variation->value) ||
                is_told(backend, variation->value))
                continue;
            Draft *draft = lint_report_cause(lint, cause_resting_on(cause_here(""), CERTAINTY_WEAK), LEVEL_WARNING,
                                             backend->port_at, "nothing configures %s to listen on port %d",
                                             title_of(lint, backend->pod->workload->object), backend->port);
            draft_here(draft, "this only declares the port");
            draft_label(draft, destination->target, "traffic goes here");
            draft_advice(draft, "pass .Values.%s to the server, in a flag or an environment variable", variation->key);
            blame_destination(lint, draft, destination, "connect: connection refused");
        }
    }
}
