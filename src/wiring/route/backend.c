/* From a Service's targetPort to the container that listens there. A declared port is only a hint, so a number counts
 * as wrong only where the pod shows that it listens elsewhere. */
#include "wiring/steps.h"

#include "kube/names.h"

typedef enum { SAYS_NOTHING, SAYS_OTHER_SERVER, SAYS_LISTENS, SAYS_SECURE, SAYS_WEBHOOK } Claim;

typedef struct {
    const Container *container;
    Claim claim;
    int port;
    Node at;
    const char *name; /* of the flag or the port */
} Evidence;

/* `9443`, `:9443` or `0.0.0.0:9443`; else 0. */
static int port_in(const char *value)
{
    const char *colon = strrchr(value, ':');
    int port = 0;
    return !contains(value, "://") && parse_count(colon ? colon + 1 : value, &port) && port <= 65535 ? port : 0;
}

/* What stands before the port, or "". */
static Str host_in(const char *value)
{
    const char *colon = strrchr(value, ':');
    return (Str){value, colon ? (size_t)(colon - value) : 0};
}

static bool host_means(const char *value, Meaning meaning)
{
    char host[16];
    Str written = host_in(value);
    snprintf(host, sizeof host, "%.*s", (int)MIN(written.length, sizeof host), written.data);
    return name_means(host, meaning);
}

/* A server can only listen on an address of its own pod. */
static bool names_other_host(const char *value)
{
    Str host = host_in(value);
    return host.length && !memchr(host.data, '$', host.length) && !host_means(value, MEANS_LOCAL_HOST) &&
           !host_means(value, MEANS_LOOPBACK_HOST);
}

static Claim claim_of(const Setting *setting)
{
    const char *name = setting->name;
    if (!port_in(setting->value) || names_other_host(setting->value) || name_means(name, MEANS_CLIENT_FLAG) ||
        !(name_means(name, MEANS_PORT_FLAG) || (name_means(name, MEANS_ADDRESS_FLAG) && strchr(setting->value, ':'))))
        return SAYS_NOTHING;
    if (name_means(name, MEANS_OTHER_SERVER))
        return SAYS_OTHER_SERVER;
    if (name_means(name, MEANS_WEBHOOK))
        return SAYS_WEBHOOK;
    return name_means(name, MEANS_SECURE_PORT_FLAG) ? SAYS_SECURE : SAYS_LISTENS;
}

int setting_port(const Setting *setting)
{
    return claim_of(setting) ? port_in(setting->value) : 0;
}

static Claim claim_of_port_name(const char *name)
{
    return name_means(name, MEANS_OTHER_SERVER) ? SAYS_OTHER_SERVER
           : name_means(name, MEANS_WEBHOOK)    ? SAYS_WEBHOOK
                                                : SAYS_LISTENS;
}

/* `port` and `claim` each narrow the search unless they are 0. The last of repeated flags wins. */
static Evidence find_flag(const Container *container, int port, Claim claim)
{
    Evidence found = {0};
    for_each (const Setting, setting, container->settings) {
        Claim said = claim_of(setting);
        if (said && (!claim || said == claim) && (!port || port_in(setting->value) == port))
            found = (Evidence){container, said, port_in(setting->value), setting->at, setting->name};
    }
    return found;
}

static Evidence declaration(const Container *container, Node entry)
{
    Node number = node_get(entry, "containerPort");
    const char *name = text_at(entry, "name");
    return (Evidence){container, claim_of_port_name(name), (int)node_integer(number, 0), number, name};
}

static Evidence find_declared(const Container *container, int port, Claim claim)
{
    for_each_item (entry, node_get(container->node, "ports")) {
        Evidence found = declaration(container, entry);
        if (found.port && (!claim || found.claim == claim) && (!port || found.port == port))
            return found;
    }
    return (Evidence){0};
}

static Evidence search_pod(const Pod *pod, Evidence (*find)(const Container *, int, Claim), int port, Claim claim)
{
    for_each (const Container, container, pod->containers) {
        Evidence found = container->is_init ? (Evidence){0} : find(container, port, claim);
        if (found.container)
            return found;
    }
    return (Evidence){0};
}

static Evidence find_named(const Pod *pod, const char *name)
{
    for_each (const Container, container, pod->containers) {
        Node entry = node_find(node_get(container->node, "ports"), "name", name);
        if (!container->is_init && node_is_set(entry))
            return declaration(container, entry);
    }
    return (Evidence){0};
}

/* The first container that mounts a Secret, else the first that is no proxy. */
static const Container *likely_server(const Pod *pod)
{
    const Container *first = NULL;
    for_each (const Mount, mount, pod->mounts)
        if (mount->secrets.count && !mount->container->is_init &&
            !name_means(text_at(mount->container->node, "name"), MEANS_PROXY))
            return mount->container;
    for_each (const Container, container, pod->containers)
        if (!container->is_init && (!first || name_means(text_at(first->node, "name"), MEANS_PROXY)))
            first = container;
    return first;
}

static Evidence webhook_port(const Pod *pod)
{
    Evidence flag = search_pod(pod, find_flag, 0, SAYS_WEBHOOK);
    return flag.container ? flag : search_pod(pod, find_declared, 0, SAYS_WEBHOOK);
}

/* The container has the target port. Is it told to serve somewhere else? */
static Evidence contradiction(const Pod *pod, Evidence target, bool is_webhook)
{
    bool is_for_other_server =
        target.claim == SAYS_OTHER_SERVER ||
        (target.claim == SAYS_LISTENS && find_flag(target.container, target.port, SAYS_OTHER_SERVER).container);
    if (is_for_other_server && is_webhook && !find_flag(target.container, target.port, SAYS_WEBHOOK).container)
        return webhook_port(pod);
    if (find_flag(target.container, target.port, SAYS_NOTHING).container)
        return (Evidence){0};
    Evidence flag = is_webhook ? find_flag(target.container, 0, SAYS_WEBHOOK) : (Evidence){0};
    if (!flag.container && (!is_webhook || target.port != CONTROLLER_RUNTIME_PORT))
        flag = find_flag(target.container, 0, SAYS_SECURE);
    bool is_second_server = flag.container && target.claim != SAYS_WEBHOOK &&
                            find_declared(target.container, flag.port, SAYS_NOTHING).container;
    return is_second_server ? (Evidence){0} : flag;
}

/* Nothing in the pod mentions the target port. Does it show where it does serve? */
static Evidence alternative(const Pod *pod, const Container *server, int target, bool is_webhook)
{
    Evidence found = is_webhook ? webhook_port(pod) : (Evidence){0};
    if (found.container || !server || (is_webhook && target == CONTROLLER_RUNTIME_PORT))
        return found;
    found = find_flag(server, 0, SAYS_SECURE);
    for_each (const Setting, setting, server->settings)
        if (!found.container && name_means(setting->name, MEANS_PLAIN_PORT_FLAG) && port_in(setting->value))
            found = (Evidence){server, SAYS_LISTENS, port_in(setting->value), setting->at, setting->name};
    return found.container || node_get(server->node, "ports").count != 1 ? found
                                                                         : find_declared(server, 0, SAYS_WEBHOOK);
}

static void find_listener(const Destination *destination, Backend *backend, bool is_webhook, int moved_port)
{
    const Pod *pod = backend->pod;
    bool is_named = destination->target.kind == NODE_STRING;
    backend->container = likely_server(pod);
    if (is_variable(node_text(destination->target)))
        return;
    backend->port = (int)node_integer(destination->target, 0);
    Evidence target = is_named ? find_named(pod, destination->target.text)
                               : search_pod(pod, find_declared, backend->port, SAYS_NOTHING);
    if (!target.container && !is_named)
        target = search_pod(pod, find_flag, backend->port, SAYS_NOTHING);
    Evidence elsewhere = {0};
    if (target.container) {
        backend->container = target.container;
        backend->port = backend->listens_on = target.port;
        backend->port_state = PORT_SERVED;
        backend->declares_target = true;
        backend->port_at = target.at;
        elsewhere = target.port ? contradiction(pod, target, is_webhook) : elsewhere;
    } else if (is_named) {
        backend->port_state = PORT_NAME_MISSING;
    } else {
        elsewhere = alternative(pod, backend->container, backend->port, is_webhook);
        if (!elsewhere.container && moved_port)
            elsewhere = search_pod(pod, find_flag, moved_port, SAYS_LISTENS);
    }
    if (elsewhere.container && elsewhere.port != backend->port) {
        backend->container = elsewhere.container;
        backend->port_state = PORT_ELSEWHERE;
        backend->listens_on = elsewhere.port;
        backend->port_at = elsewhere.at;
        backend->port_is_only_declared = equal(elsewhere.at.key, "containerPort");
        /* A declared port binds nothing, `--port` may be any server's, and `--alert-webhook-port` a client's. */
        bool is_own = !backend->port_is_only_declared && elsewhere.claim != SAYS_LISTENS &&
                      name_means(elsewhere.name, MEANS_OWN_LISTENER);
        backend->port_certainty = is_own ? CERTAINTY_STRONG : CERTAINTY_WEAK;
    }
}

/* A proxy in the pod may take the same port on the pod's own address. */
static const Setting *find_loopback(const Backend *backend)
{
    const Setting *loopback = NULL;
    for_each (const Container, container, backend->pod->containers) {
        for_each (const Setting, setting, container->settings) {
            if (setting_port(setting) != backend->port)
                continue;
            if (!host_means(setting->value, MEANS_LOOPBACK_HOST))
                return NULL;
            loopback = claim_of(setting) == SAYS_OTHER_SERVER ? loopback : setting;
        }
    }
    return loopback;
}

static void follow_backend(Wiring *wiring, const Destination *destination, Backend *backend)
{
    Pod *pod = backend->pod;
    if (!pod->destinations.count)
        vec_push(wiring->arena, wiring->pods, pod);
    vec_push(wiring->arena, pod->destinations, destination);
    if (backend->container && !wiring_has_field_fault(wiring, pod->workload->object)) {
        if (destination->caller->kind == CALLER_ADMISSION ||
            (destination->caller->kind == CALLER_CONVERSION && !destination->caller->is_dormant))
            backend->switched_off = find_off_switch(backend);
        if (!backend->switched_off)
            backend->switched_off = find_closed_secure_port(backend);
        if (backend->port_state == PORT_SERVED && backend->port)
            backend->loopback = find_loopback(backend);
        check_probes(destination, backend);
    }
    find_certificate_path(wiring, destination, backend);
    find_own_hosts(wiring, destination, backend);
    evaluate_network(wiring, backend);
}

void find_backends(Wiring *wiring, Destination *destination)
{
    static const Selection unreached;
    destination->pods = destination->shape == SERVICE_EXTERNAL_NAME || destination->ports_fault
                            ? &unreached
                            : select_pods(wiring, destination->service);
    bool is_webhook = destination->caller->kind != CALLER_API_SERVICE;
    int moved_port = wiring->bundle->settings.moved_port;
    for_each_ptr (const Workload, workload, destination->pods->workloads) {
        Backend backend = {.pod = pod_of(wiring, workload)};
        if (!inspect_shape(wiring, workload->object)) {
            find_listener(destination, &backend, is_webhook, moved_port);
            /* With no webhook in the bundle, a port that is named for one can only be the API's. */
            if (!is_webhook && !wiring->handover->has_webhooks && backend.port_state != PORT_ELSEWHERE)
                find_listener(destination, &backend, true, moved_port);
        }
        destination->has_endpoint |= backend.port_state != PORT_NAME_MISSING;
        vec_push(wiring->arena, destination->backends, backend);
    }
    if (destination->backends.count && !destination->has_endpoint)
        destination->unselected = workload_with_port(wiring, destination);
    mark_strays(wiring, destination);
    for_each (Backend, backend, destination->backends)
        if (!backend->is_stray)
            follow_backend(wiring, destination, backend);
}
