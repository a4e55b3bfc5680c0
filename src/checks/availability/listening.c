/* Pods that start, and still answer no call. */
#include "checks/checks.h"

void check_server_not_listening(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Destination, destination, wiring->destinations) {
        for_each (const Backend, backend, destination->backends) {
            const Setting *setting = backend->switched_off ? backend->switched_off : backend->loopback;
            if (!setting || backend->is_stray)
                continue;
            Draft *draft =
                lint_report_cause(lint, cause_resting_on(cause_here(""), CERTAINTY_STRONG), LEVEL_WARNING, setting->at,
                                  "%s is configured %s", title_of(lint, backend->pod->workload->object),
                                  backend->switched_off ? "with its server turned off" : "to listen only on localhost");
            draft_advice(draft, "%s",
                         backend->switched_off ? "turn the server on, or remove the webhook that calls it"
                                               : "listen on all addresses");
            blame_destination(lint, draft, destination, "connect: connection refused");
        }
    }
}

void check_probe_port_mismatch(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Destination, destination, wiring->destinations) {
        for_each (const Backend, backend, destination->backends) {
            /* One renamed port is one finding, and target-port-not-found has it. */
            if (!node_is_set(backend->lost_probe) ||
                (!destination->has_endpoint && node_equal(backend->lost_probe, destination->target)))
                continue;
            const Setting *flag = backend->health_flag;
            Draft *draft = lint_report_cause(
                lint, cause_resting_on(cause_here(""), flag ? CERTAINTY_WEAK : CERTAINTY_STATED),
                caller_level(destination->caller, LEVEL_ERROR), backend->lost_probe,
                "a probe of %s uses port %s, which its container %s", title_of(lint, backend->pod->workload->object),
                node_text(backend->lost_probe), flag ? "is not configured to listen on" : "does not have");
            if (flag && backend->health_is_off) {
                draft_label(draft, flag->at, "this turns the health server off");
                draft_advice(draft, "set the health server to the probe's port, or remove the probe");
            } else if (flag) {
                draft_label(draft, flag->at, "the health server listens here");
            } else {
                draft_label(draft, node_get(backend->container->node, "ports"), "the container's ports");
            }
            draft_advice(draft, "use the same port in the probe, the container's ports and its flag");
            blame_destination(
                lint, draft, destination,
                format(lint->arena, "no endpoints available for service \"%s\"", destination->service->name));
        }
    }
}
