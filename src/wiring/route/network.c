/* Whether NetworkPolicies let the API server reach a pod's port. Policies add up, and the API server is not a pod. */
#include "wiring/steps.h"

#include "kube/names.h"

static Answer port_admitted(Node entry, const Backend *backend)
{
    Node port = node_get(entry, "port");
    if (!equal(node_text_or(node_get(entry, "protocol"), "TCP"), "TCP"))
        return NO;
    if (!node_is_set(port))
        return YES;
    if (!backend->port || is_variable(node_text(port)))
        return MAYBE;
    if (port.kind == NODE_INTEGER) {
        int64_t first = node_integer(port, 0);
        return first <= backend->port && backend->port <= node_integer(node_get(entry, "endPort"), first) ? YES : NO;
    }
    for_each (const Container, container, backend->pod->containers)
        if (node_integer(
                node_get(node_find(node_get(container->node, "ports"), "name", node_text(port)), "containerPort"), 0) ==
            backend->port)
            return YES;
    return NO;
}

/* OpenShift gives traffic from the host network the labels of a namespace, and some clouds tunnel it through a pod. */
static bool selects_control_plane(Node node)
{
    if (name_means(node.key, MEANS_CONTROL_PLANE_LABEL) || name_means(node_text(node), MEANS_CONTROL_PLANE_LABEL))
        return true;
    for (size_t i = 0; (node.kind == NODE_MAP || node.kind == NODE_LIST) && i < node.count; i++)
        if (selects_control_plane(node.children[i]))
            return true;
    return false;
}

static NetworkState peer_state(Node peer)
{
    Node block = node_get(peer, "ipBlock");
    if (!node_is_set(block))
        return selects_control_plane(peer) ? NETWORK_SOME_ADDRESSES : NETWORK_PODS_ONLY;
    return ends_with(text_at(block, "cidr"), "/0") && !node_get(block, "except").count ? NETWORK_OPEN
                                                                                       : NETWORK_SOME_ADDRESSES;
}

static NetworkState rule_state(Node rule, const Backend *backend)
{
    bool port_is_open = !node_get(rule, "ports").count;
    for_each_item (entry, node_get(rule, "ports"))
        port_is_open |= port_admitted(entry, backend) != NO;
    if (!port_is_open)
        return NETWORK_CLOSED;
    NetworkState state = node_get(rule, "from").count ? NETWORK_CLOSED : NETWORK_OPEN;
    for_each_item (peer, node_get(rule, "from"))
        state = MIN(state, peer_state(peer));
    return state;
}

static void apply_policies(Wiring *wiring, Backend *backend, const Objects *policies, bool *isolated)
{
    enum { MOST_SHOWN = 4 };
    for (size_t i = 0; policies && i < policies->count && backend->network != NETWORK_OPEN; i++) {
        Node spec = node_get(policies->items[i]->root, "spec"), types = node_get(spec, "policyTypes");
        Answer selects = selector_matches(node_get(spec, "podSelector"), backend->pod->workload->labels, true);
        if (selects == NO || (types.count && !node_lists(types, "Ingress")))
            continue;
        *isolated |= selects == YES;
        if (backend->policies.count < MOST_SHOWN)
            vec_push(wiring->arena, backend->policies, policies->items[i]);
        for_each_item (rule, node_get(spec, "ingress")) {
            NetworkState state = rule_state(rule, backend);
            if (state < backend->network) {
                backend->network = state;
                backend->closest_policy_rule = node_or(node_get(rule, "from"), rule);
            }
        }
    }
}

bool is_plugin_policy(const Object *object)
{
    return object->kind == KIND_OTHER && ends_with(object->kind_name, "NetworkPolicy") &&
           node_at(object->root, "spec.ingress").count;
}

/* Under the last label that each demands, which is usually the most particular, or under the namespace alone. */
static void index_policies(Wiring *wiring)
{
    for_each_ptr (const Object, policy, wiring->bundle->of_kind[KIND_NETWORK_POLICY]) {
        Key key = KEY(policy->namespace);
        for_each_entry (label, node_at(policy->root, "spec.podSelector.matchLabels"))
            if (!is_variable(node_text(label)))
                key = KEY(policy->namespace, label.key, node_text(label));
        Objects *list = typed_ensure(wiring->arena, wiring->memo->policies, key);
        vec_push(wiring->arena, *list, policy);
    }
    for_each_ptr (const Object, other, wiring->bundle->of_kind[KIND_OTHER])
        wiring->memo->has_plugin_policies |= is_plugin_policy(other);
}

void evaluate_network(Wiring *wiring, Backend *backend)
{
    const Workload *workload = backend->pod->workload;
    const Map *index = &wiring->memo->policies.map;
    bool port_is_broken = backend->port_state == PORT_ELSEWHERE || backend->port_state == PORT_NAME_MISSING;
    if (port_is_broken || node_is_true(node_get(workload->spec, "hostNetwork")) ||
        wiring->bundle->settings.is_partial ||
        unseen_could_be(&wiring->bundle->unseen, KIND_NETWORK_POLICY, workload->object->namespace, ""))
        return;
    if (!index->count && wiring->bundle->of_kind[KIND_NETWORK_POLICY].count)
        index_policies(wiring);
    bool isolated = false;
    backend->network = NETWORK_CLOSED;
    for_each_entry (label, workload->labels)
        apply_policies(wiring, backend, map_get(index, KEY(workload->object->namespace, label.key, node_text(label))),
                       &isolated);
    apply_policies(wiring, backend, map_get(index, KEY(workload->object->namespace)), &isolated);
    if (!isolated)
        backend->network = NETWORK_OPEN;
    else if (wiring->memo->has_plugin_policies)
        backend->network = MIN(backend->network, NETWORK_SOME_ADDRESSES);
}
