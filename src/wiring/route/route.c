/* From a caller to its Service and port. */
#include "wiring/steps.h"

#include "kube/names.h"

static ServiceShape shape_of(const Object *service)
{
    Node spec = node_get(service->root, "spec");
    if (node_is(node_get(spec, "type"), "ExternalName"))
        return SERVICE_EXTERNAL_NAME;
    if (node_is(node_get(spec, "clusterIP"), "None") || node_lists(node_get(spec, "clusterIPs"), "None"))
        return SERVICE_HEADLESS;
    return node_get(spec, "selector").count ? SERVICE_ORDINARY : SERVICE_NO_SELECTOR;
}

static LinkState find_port(const Object *service, int wanted, Node *found)
{
    LinkState state = LINK_MISSING;
    for_each_item (port, node_at(service->root, "spec.ports")) {
        Node number = node_get(port, "port");
        if (node_integer(number, -1) == wanted && equal(node_text_or(node_get(port, "protocol"), "TCP"), "TCP")) {
            *found = port;
            return LINK_FOUND;
        }
        if (number.kind == NODE_STRING)
            state = LINK_UNKNOWN;
    }
    return state;
}

/* How much speaks for a port being the one that a caller meant. */
static int likelihood(Node port, int wanted)
{
    const char *name = text_at(port, "name"), *target = text_at(port, "targetPort");
    if (node_integer(node_get(port, "targetPort"), 0) == wanted)
        return 4;
    if (contains_one_of(name, "metric health prof") || contains_one_of(target, "metric health prof"))
        return 0;
    if (contains_one_of(name, "webhook admission") || contains_one_of(target, "webhook admission"))
        return 3;
    return contains(name, "https") ? 2 : 1;
}

static Node likely_port(Node ports, int wanted)
{
    Node likely = {0};
    int best = 0;
    for_each_item (port, ports) {
        int points = likelihood(port, wanted);
        if (points >= best)
            likely = points > best ? port : (Node){0};
        best = MAX(best, points);
    }
    return likely;
}

static const char *port_fault(Arena *arena, const Object *service, Node port, Map *seen)
{
    const char *name = text_at(port, "name");
    if (!map_add(arena, seen, KEY(text_at(port, "port"), node_text_or(node_get(port, "protocol"), "TCP"))))
        return format(arena, "has port %s twice", text_at(port, "port"));
    if (service->made_by || node_at(service->root, "spec.ports").count == 1)
        return NULL;
    if (!*name)
        return "has several ports, and one has no name";
    return map_add(arena, seen, KEY(name)) ? NULL : format(arena, "has two ports named \"%s\"", name);
}

static void validate_ports(Arena *arena, Destination *destination)
{
    Map seen = {0};
    for_each_item (port, node_at(destination->service->root, "spec.ports")) {
        destination->ports_fault = port_fault(arena, destination->service, port, &seen);
        destination->ports_fault_at = node_get(port, "port");
        if (destination->ports_fault)
            return;
    }
}

static Destination *destination_of(Wiring *wiring, const Caller *caller, Node port)
{
    const Object *service = caller->route.service.target;
    Key key = KEY(service->namespace, service->name, format(wiring->arena, "%d", caller->route.port));
    Destination *destination = map_ensure(wiring->arena, &wiring->caches->destinations, key, sizeof *destination);
    if (!destination->service) {
        Node target = node_get(port, "targetPort");
        *destination = (Destination){
            .service = service,
            .host = format(wiring->arena, "%s.%s.svc", service->name, service->namespace),
            .caller = caller,
            .shape = shape_of(service),
            .port = port,
            .target = *node_text(target) && !node_is(target, "0") ? target : node_get(port, "port"),
        };
        validate_ports(wiring->arena, destination);
        vec_push(wiring->arena, wiring->destinations, destination);
    }
    if (destination->caller->is_dormant && !caller->is_dormant)
        destination->caller = caller;
    destination->fails_closed |= caller->fails_closed && !caller->is_dormant;
    return destination;
}

void follow_route(Wiring *wiring, Caller *caller)
{
    Route *route = &caller->route;
    Reference reference = {.kind = KIND_SERVICE, .referrer = caller->owner};
    if (caller->client_fault || (node_is_set(caller->url_at) && !*caller->url.service))
        return;
    if (node_is_set(caller->url_at)) {
        reference.from = reference.namespace_from = caller->url_at;
        reference.name = caller->url.service;
        reference.namespace = caller->url.namespace;
        route->service = link_resolve(&wiring->linker, reference);
        return;
    }
    reference.name = node_text(reference.from = node_get(caller->service, "name"));
    reference.namespace = node_text(reference.namespace_from = node_get(caller->service, "namespace"));
    if (!*reference.namespace)
        return;
    route->service = link_resolve(&wiring->linker, reference);
    const Object *service = route->service.target;
    route->is_certified = map_get(&wiring->caches->makers_by_host,
                                  KEY(format(wiring->arena, "%s.%s.svc", reference.name, reference.namespace))) != NULL;
    if (!service)
        return;

    route->is_headless = shape_of(service) == SERVICE_HEADLESS;
    route->port_from = node_get(caller->service, "port");
    route->port = (int)node_integer(route->port_from, 443);
    bool port_is_unclear =
        node_is_set(route->port_from) ? route->port_from.kind != NODE_INTEGER : wiring_is_flawed(wiring, caller->owner);
    Node port = node_at(service->root, "spec.ports");
    if (inspect_shape(wiring, service) || port_is_unclear)
        route->port_state = LINK_UNKNOWN;
    else
        route->port_state =
            shape_of(service) == SERVICE_EXTERNAL_NAME ? LINK_FOUND : find_port(service, route->port, &port);
    if (route->port_state == LINK_FOUND)
        route->destination = destination_of(wiring, caller, port);
    else if (route->port_state == LINK_MISSING)
        route->likely_port = likely_port(port, route->port);
}
