#include "checks/checks.h"

void check_network_policy_blocks(Lint *lint, const Wiring *wiring)
{
    static const char *const verdicts[] = {
        [NETWORK_SOME_ADDRESSES] = "only some IP addresses can reach",
        [NETWORK_PODS_ONLY] = "only pods, not the API server, can reach",
        [NETWORK_CLOSED] = "no NetworkPolicy allows the API server to reach",
    };
    static const char *const certainties[] = {
        [NETWORK_SOME_ADDRESSES] =
            "make sure that they include the control plane's addresses, as the network plugin sees them",
        [NETWORK_PODS_ONLY] = "this works only if control plane traffic comes through a pod or from the same node; add "
                              "an ingress rule for the port with no `from`",
        [NETWORK_CLOSED] = "every network plugin that enforces policies blocks the calls, unless the pod runs on the "
                           "API server's node; add an ingress rule for the port with no `from`",
    };
    for_each_ptr (Destination, destination, wiring->destinations) {
        for_each (const Backend, backend, destination->backends) {
            /* Cluster API calls its extensions from a pod. */
            if (backend->network == NETWORK_OPEN ||
                (destination->caller->kind == CALLER_EXTENSION && backend->network != NETWORK_CLOSED))
                continue;
            Node at =
                node_or(backend->closest_policy_rule, node_at(backend->policies.items[0]->root, "spec.podSelector"));
            Draft *draft = lint_report_cause(
                lint, cause_in(backend->pod->workload->object, number_text(lint, backend->port)),
                backend->network == NETWORK_SOME_ADDRESSES ? LEVEL_NOTE : LEVEL_WARNING, at, "%s port %d of %s",
                verdicts[backend->network], backend->port, title_of(lint, backend->pod->workload->object));
            for_each_ptr (const Object, policy, backend->policies)
                draft_label(draft, object_name_node(policy), "this policy selects the pods");
            draft_label(draft, destination->target, "traffic goes to this port");
            draft_advice(draft, "%s", certainties[backend->network]);
            blame_destination(lint, draft, destination, "context deadline exceeded");
        }
    }
}
