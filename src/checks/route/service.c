#include "checks/checks.h"

static Level service_level(const Caller *caller)
{
    const Link *link = &caller->route.service;
    /* An operator that may create Services is common; a certificate for this one shows that it was to be shipped. */
    Level level = set_up_level(
        caller, missing_level(link, LEVEL_ERROR, caller->route.is_certified ? LEVEL_ERROR : LEVEL_WARNING));
    return node_is_set(caller->url_at) ? MIN(level, LEVEL_WARNING) : level;
}

void check_service_not_found(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Caller, caller, wiring->callers) {
        const Link *link = &caller->route.service;
        if (link->state != LINK_MISSING ||
            (wiring->bundle->settings.is_olm_layout && caller->kind == CALLER_CONVERSION))
            continue;
        Draft *draft = report_missing(lint, service_level(caller), link);
        draft_here(draft, "%s calls this", caller->title);
        draft_label(draft, link->from, "%s calls this", caller->title);
        offer_near_miss(draft, link);
        blame_caller(lint, draft, caller, format(lint->arena, "service \"%s\" not found", link->name));
    }
}

void check_service_port_not_found(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Caller, caller, wiring->callers) {
        const Route *route = &caller->route;
        if (route->port_state != LINK_MISSING || is_undefined_value(lint, route->port_from))
            continue;
        const Object *service = route->service.target;
        Node meant = node_get(route->likely_port, "port");
        Draft *draft = lint_report_cause(lint, cause_in(service, number_text(lint, route->port)),
                                         caller_level(caller, LEVEL_ERROR), route->port_from, "%s has no port %d",
                                         title_of(lint, service), route->port);
        draft_here(draft, node_is_set(route->port_from) ? "%s calls this port" : "%s sets no port, so it calls 443",
                   caller->title);
        for_each_item (port, node_at(service->root, "spec.ports"))
            draft_label(draft, node_get(port, "port"), "the Service has this port");
        draft_label(draft, object_name_node(service), "the Service");
        if (node_is_set(meant) && node_integer(meant, 0) != route->port) {
            draft_advice(draft, "call port %s, or add port %d to the Service", node_text(meant), route->port);
            if (is_reliable(route->likely_port_certainty) && node_is_set(route->port_from))
                draft_replace(draft, route->port_from, node_text(meant));
            else if (is_reliable(route->likely_port_certainty))
                draft_insert(draft, caller->service, "port", node_text(meant));
        }
        draft_advice(draft, "add TCP port %d to the Service, or call a port that it has", route->port);
        blame_caller(lint, draft, caller,
                     format(lint->arena, "no service port %d found for service \"%s\"", route->port, service->name));
    }
}

void check_service_headless(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Caller, caller, wiring->callers) {
        const Route *route = &caller->route;
        if (!route->is_headless || caller->kind == CALLER_EXTENSION)
            continue;
        Node spec = node_get(route->service.target->root, "spec");
        /* It works where the API server runs with --enable-aggregator-routing. */
        Draft *draft = lint_report(
            lint, LEVEL_WARNING, node_or(node_get(spec, "clusterIP"), node_get(spec, "clusterIPs")),
            "%s is headless, so the API server has no address to call", title_of(lint, route->service.target));
        draft_advice(draft, "remove `clusterIP: None`, or add a second Service for the webhook");
        const char *cause = "cannot route to service with ClusterIP \"None\"";
        if (route->destination) {
            blame_destination(lint, draft, route->destination, cause);
        } else {
            draft_label(draft, route->service.from, "%s calls this Service", caller->title);
            blame_caller(lint, draft, caller, cause);
        }
    }
}

void check_service_external_name(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Destination, destination, wiring->destinations) {
        if (destination->shape != SERVICE_EXTERNAL_NAME)
            continue;
        Draft *draft = lint_report(lint, LEVEL_NOTE, node_at(destination->service->root, "spec.type"),
                                   "%s points outside the cluster, so its server cannot be checked",
                                   title_of(lint, destination->service));
        draft_label(draft, destination->caller->route.service.from, "%s calls this Service",
                    destination->caller->title);
        draft_advice(draft, "the server there must present a certificate for \"%s\"; a url is simpler",
                     destination->host);
    }
}
