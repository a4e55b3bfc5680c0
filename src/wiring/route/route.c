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

typedef enum { FOR_OTHER_SERVER, FOR_ANYTHING, FOR_TLS, FOR_WEBHOOK, LEADS_TO_WANTED } Likelihood;

/* How much speaks for a port being the one that a caller meant. */
static Likelihood likelihood(Node port, int wanted)
{
    const char *name = text_at(port, "name"), *target = text_at(port, "targetPort");
    if (node_integer(node_get(port, "targetPort"), 0) == wanted)
        return LEADS_TO_WANTED;
    if (name_means(name, MEANS_OTHER_SERVER) || name_means(target, MEANS_OTHER_SERVER))
        return FOR_OTHER_SERVER;
    if (name_means(name, MEANS_WEBHOOK) || name_means(target, MEANS_WEBHOOK))
        return FOR_WEBHOOK;
    return name_means(name, MEANS_TLS_PORT) ? FOR_TLS : FOR_ANYTHING;
}

static void find_likely_port(Route *route, Node ports)
{
    Likelihood best = FOR_OTHER_SERVER;
    size_t candidates = 0;
    for_each_item (port, ports) {
        Likelihood points = likelihood(port, route->port);
        if (points >= best)
            route->likely_port = points > best ? port : (Node){0};
        best = MAX(best, points);
        candidates += points > FOR_OTHER_SERVER;
    }
    route->likely_port_certainty = candidates == 1 || best >= FOR_WEBHOOK ? CERTAINTY_STRONG : CERTAINTY_WEAK;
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
    Destination *destination = typed_ensure(wiring->arena, wiring->memo->destinations, key);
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

/* The Service and the Certificate that its CA comes from are both absent, and one workload may create both. */
static bool is_set_up_by_maker(Wiring *wiring, const Caller *caller)
{
    const Link *service = &caller->route.service;
    const char *source = node_text(object_annotation(caller->owner, "cert-manager.io/inject-ca-from"));
    Right right = {ACTION_CREATE, KIND_CERTIFICATE, service->namespace, text_after(source, '/')};
    return service->maker && !service->near && *right.name &&
           !bundle_named(wiring->bundle, KIND_CERTIFICATE, right.name).count && !caller->route.is_certified &&
           rbac_allows(wiring->linker.rbac, right, service->maker);
}

/* A controller that may update the object can replace what its generator wrote, as it writes the CA. */
static bool may_be_rewritten(Wiring *wiring, const Caller *caller)
{
    return name_means(caller->route.service.namespace, MEANS_SCAFFOLD_NAMESPACE) &&
           rbac_holder(wiring->linker.rbac, (Right){ACTION_CHANGE, caller->owner->kind, "", caller->owner->name}, NULL);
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
    route->is_certified =
        typed_get(wiring->handover->secrets_by_host,
                  KEY(format(wiring->arena, "%s.%s.svc", reference.name, reference.namespace))) != NULL;
    if (!service) {
        route->is_set_up_at_run_time = is_set_up_by_maker(wiring, caller);
        if (may_be_rewritten(wiring, caller))
            route->service.certainty = MAX(route->service.certainty, CERTAINTY_WEAK);
        return;
    }

    route->is_headless = shape_of(service) == SERVICE_HEADLESS;
    route->port_from = node_get(caller->service, "port");
    route->port = (int)node_integer(route->port_from, 443);
    bool port_is_unclear = node_is_set(route->port_from) ? route->port_from.kind != NODE_INTEGER
                                                         : wiring_has_field_fault(wiring, caller->owner);
    Node port = node_at(service->root, "spec.ports");
    if (inspect_shape(wiring, service) || port_is_unclear)
        route->port_state = LINK_UNKNOWN;
    else
        route->port_state =
            shape_of(service) == SERVICE_EXTERNAL_NAME ? LINK_FOUND : find_port(service, route->port, &port);
    if (route->port_state == LINK_FOUND)
        route->destination = destination_of(wiring, caller, port);
    else if (route->port_state == LINK_MISSING)
        find_likely_port(route, port);
    else
        linker_note_unknown(&wiring->linker, "port", service->namespace, service->name);
}
