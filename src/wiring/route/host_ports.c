/* Ports that a pod takes on its node, and who else wants them. */
#include "wiring/steps.h"

typedef struct {
    const Workload *workload;
    Node at;
} Claimant;

typedef Vec(Claimant) Claimants;

enum { MOST_CLAIMANTS = 8 };

static const char *node_daemon_on(int port)
{
    return port == 10248 || port == 10250 ? "the kubelet" : port == 10249 || port == 10256 ? "kube-proxy" : NULL;
}

static bool uses_host_network(const Workload *workload)
{
    return node_is_true(node_get(workload->spec, "hostNetwork"));
}

static Nodes host_ports(Arena *arena, const Workload *workload)
{
    Nodes entries = {0}, ports = {0};
    node_collect(arena, workload->spec, "containers.*.ports.*", &entries);
    for_each (const Node, entry, entries) {
        Node port = node_get(*entry, uses_host_network(workload) ? "containerPort" : "hostPort");
        if (node_integer(port, 0) > 0 && equal(node_text_or(node_get(*entry, "protocol"), "TCP"), "TCP"))
            vec_push(arena, ports, port);
    }
    return ports;
}

static bool run_on_different_nodes(const Workload *a, const Workload *b)
{
    for_each_entry (label, node_get(a->spec, "nodeSelector")) {
        Node other = node_get(node_get(b->spec, "nodeSelector"), label.key);
        if (node_is_set(other) && !node_is(other, node_text(label)))
            return true;
    }
    return false;
}

static void check_port(Wiring *wiring, Pod *pod, const Map *claims, int port, Node at)
{
    for_each (const HostPortClash, known, pod->clashes)
        if (known->port == port)
            return;
    HostPortClash clash = {.port = port, .at = at, .node_daemon = node_daemon_on(port)};
    const Claimants *claimants = map_get(claims, KEY(format(wiring->arena, "%d", port)));
    for (size_t i = 0; claimants && i < claimants->count && !clash.other && !clash.node_daemon; i++) {
        const Claimant *claimant = &claimants->items[i];
        if (claimant->workload != pod->workload && !run_on_different_nodes(pod->workload, claimant->workload)) {
            clash.other = claimant->workload;
            clash.other_at = claimant->at;
        }
    }
    if ((clash.other || clash.node_daemon) && pod->clashes.count < MOST_CLAIMANTS)
        vec_push(wiring->arena, pod->clashes, clash);
}

void find_host_port_clashes(Wiring *wiring)
{
    Map claims = {0};
    for_each_ptr (const Workload, workload, wiring->workloads) {
        Nodes ports = workload->is_job || workload->object->is_live ? (Nodes){0} : host_ports(wiring->arena, workload);
        for_each (const Node, port, ports) {
            Claimants *list = map_ensure(wiring->arena, &claims, KEY(node_text(*port)), sizeof *list);
            if (list->count < MOST_CLAIMANTS)
                vec_push(wiring->arena, *list, (Claimant){workload, *port});
        }
    }
    for_each_ptr (Pod, pod, wiring->pods) {
        Nodes ports = host_ports(wiring->arena, pod->workload);
        for_each (const Node, port, ports)
            check_port(wiring, pod, &claims, (int)node_integer(*port, 0), *port);
    }
    for_each_ptr (Destination, destination, wiring->destinations)
        for_each (const Backend, backend, destination->backends)
            if (!backend->is_stray && backend->listens_on && uses_host_network(backend->pod->workload))
                check_port(wiring, backend->pod, &claims, backend->listens_on, backend->port_at);
}
