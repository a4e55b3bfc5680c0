/* Reads the state of each destination from the objects that came from a cluster. */
#include "wiring/steps.h"

enum { MOST_FAULTS = 3 };

typedef struct {
    Wiring *wiring;
    MapOf(Objects) slices;           /* by their Service */
    MapOf(Workloads) pods;           /* by namespace and selector */
    MapOf(WorkloadHealth) workloads; /* by workload and selector */
} Reader;

/* ---- Pods ---- */

static void add_fault(Arena *arena, StatusFaults *faults, StatusFault fault)
{
    if (!fault.object)
        return;
    if (faults->count && (fault.weight == STATUS_LEFTOVER) != (faults->items[0].weight == STATUS_LEFTOVER)) {
        if (fault.weight == STATUS_LEFTOVER)
            return;
        faults->count = 0;
    }
    for_each (const StatusFault, known, *faults)
        if (equal(known->reason, fault.reason))
            return;
    if (faults->count < MOST_FAULTS)
        vec_push(arena, *faults, fault);
}

static void count_pod(Arena *arena, WorkloadHealth *health, const Object *pod)
{
    if (pod_is_ready(pod)) {
        health->pods++;
        health->ready++;
        health->restarts = MAX(health->restarts, pod_restarts(pod));
        return;
    }
    StatusFault fault = pod_fault(arena, pod);
    health->pods += fault.object && fault.weight != STATUS_LEFTOVER;
    add_fault(arena, &health->faults, fault);
}

static bool is_pod_of(const Workload *pod, const Object *workload)
{
    Node selector = node_at(workload->root, "spec.selector");
    if (!selector.count)
        return false;
    bool is_plain = !node_is_set(node_get(selector, "matchLabels")) && !node_get(selector, "matchExpressions").count;
    return (is_plain ? labels_match(selector, pod->labels) : selector_matches(selector, pod->labels, true)) == YES;
}

static WorkloadHealth health_of(Arena *arena, const Object *workload, Workloads pods)
{
    WorkloadHealth health = {0};
    bool is_pod = equal(workload->kind_name, "Pod");
    if (is_pod && workload->is_live)
        count_pod(arena, &health, workload);
    for (size_t i = 0; i < pods.count && !is_pod; i++)
        if (is_pod_of(pods.items[i], workload))
            count_pod(arena, &health, pods.items[i]->object);
    if (!is_pod && !health.ready && status_is_known(workload)) {
        StatusFault own = workload_fault(arena, workload);
        health.ready = health.pods ? 0 : (size_t)workload_ready_replicas(workload);
        if (!health.ready && (!health.faults.count || own.weight == STATUS_CAUSE))
            add_fault(arena, &health.faults, own);
    }
    health.is_up = health.ready ? YES : health.faults.count ? NO : MAYBE;
    return health;
}

static void read_pods(Reader *reader, Destination *destination)
{
    Arena *arena = reader->wiring->arena;
    const Object *service = destination->service;
    const char *selector = labels_text(arena, node_at(service->root, "spec.selector"));
    Workloads *pods = typed_get(reader->pods, KEY(service->namespace, selector));
    if (!pods) {
        pods = typed_ensure(arena, reader->pods, KEY(service->namespace, selector));
        *pods = select_live_pods(reader->wiring, service);
    }
    for_each (Backend, backend, destination->backends) {
        const Object *workload = backend->pod->workload->object;
        Key key = KEY(workload->kind_name, workload->namespace, workload->name, selector);
        WorkloadHealth *health = typed_get(reader->workloads, key);
        if (!health) {
            health = typed_ensure(arena, reader->workloads, key);
            *health = health_of(arena, workload, *pods);
        }
        backend->health = health;
        destination->health.has_ready_pod |= health->is_up == YES && !backend->is_stray;
    }
}

/* ---- Endpoints ---- */

/* A pod that lacks a named target port is listed without that port. */
static bool lists_port(Node group, const Destination *destination)
{
    for_each_item (port, node_get(group, "ports"))
        if (equal(text_at(port, "name"), text_at(destination->port, "name")))
            return true;
    return !node_get(group, "ports").count && destination->shape == SERVICE_NO_SELECTOR;
}

static bool has_ready_endpoint(const Object *object, const Destination *destination)
{
    for_each_item (subset, node_get(object->root, "subsets"))
        if (node_get(subset, "addresses").count && lists_port(subset, destination))
            return true;
    for_each_item (endpoint, node_get(object->root, "endpoints"))
        if (!node_is_false(node_at(endpoint, "conditions.ready")))
            return lists_port(object->root, destination);
    return false;
}

static StatusFault endpoints_fault(Arena *arena, const Object *object, const Destination *destination)
{
    Node list = node_get(object->root, object->kind == KIND_ENDPOINTS ? "subsets" : "endpoints");
    const char *lack = list.count ? format(arena, "no ready endpoint for port %s", text_at(destination->port, "port"))
                                  : "no endpoints";
    return (StatusFault){.object = object,
                         .at = list.kind == NODE_ABSENT ? object_name_node(object) : node_key(list),
                         .weight = STATUS_EFFECT,
                         .reason = list.count ? "NoReadyEndpoints" : "NoEndpoints",
                         .text = format(arena, "%s has %s", object_title(arena, object), lack)};
}

static void read_endpoints(const Reader *reader, Destination *destination)
{
    const Object *service = destination->service;
    const Object *older = bundle_find(reader->wiring->bundle, KIND_ENDPOINTS, service->namespace, service->name);
    const Objects *slices = typed_get(reader->slices, KEY(service->namespace, service->name));
    Objects lists = slices ? *slices : (Objects){&older, older && older->is_live, 0};
    for_each_ptr (const Object, object, lists) {
        destination->health.endpoints = object;
        if (has_ready_endpoint(object, destination))
            return;
    }
    if (lists.count)
        destination->health.endpoints_fault = endpoints_fault(reader->wiring->arena, vec_last(lists), destination);
}

void read_health(Wiring *wiring)
{
    bool has_live_object = false;
    for_each_ptr (const Object, object, wiring->bundle->written)
        has_live_object |= object->is_live;
    if (!has_live_object)
        return;
    Reader reader = {.wiring = wiring};
    for_each_ptr (const Object, slice, wiring->bundle->of_kind[KIND_ENDPOINT_SLICE]) {
        if (!slice->is_live)
            continue;
        Objects *slices = typed_ensure(wiring->arena, reader.slices, KEY(slice->namespace, service_of_slice(slice)));
        vec_push(wiring->arena, *slices, slice);
    }
    for_each_ptr (Destination, destination, wiring->destinations) {
        read_pods(&reader, destination);
        read_endpoints(&reader, destination);
    }
}
