/* Probes that knock where nothing listens. Pods that are not ready are no endpoints. */
#include "wiring/steps.h"

#include "kube/names.h"

static const char *const PROBES[] = {"readinessProbe", "startupProbe", "livenessProbe"};

static Node probed_port(const Container *container, const char *probe)
{
    Node handlers = node_get(container->node, probe);
    return node_or(node_at(handlers, "httpGet.port"), node_at(handlers, "tcpSocket.port"));
}

/* Names are looked up in the probe's own container. 0 if the number is not known. */
static int number_of(const Container *container, Node port)
{
    Node declared = node_find(node_get(container->node, "ports"), "name", node_text(port));
    return (int)node_integer(port.kind == NODE_STRING ? node_get(declared, "containerPort") : port, 0);
}

static bool is_missing_name(const Container *container, Node port)
{
    for_each_item (declared, node_get(container->node, "ports"))
        if (is_variable(text_at(declared, "name")) || node_is(node_get(declared, "name"), node_text(port)))
            return false;
    return port.kind == NODE_STRING && !is_variable(port.text) && !parse_count(port.text, &(int){0});
}

static bool has_other_server(const Pod *pod, int port)
{
    for_each (const Container, container, pod->containers) {
        for_each (const Setting, setting, container->settings)
            if (setting_port(setting) == port)
                return true;
        for_each_item (declared, node_get(container->node, "ports"))
            if (node_integer(node_get(declared, "containerPort"), 0) == port &&
                !name_means(text_at(declared, "name"), MEANS_HEALTH_SERVER))
                return true;
    }
    return false;
}

/* controller-runtime also takes an empty address for no server. */
static bool turns_health_off(const Setting *setting)
{
    bool is_empty_address =
        contains(setting->name, "addr") && ends_with(node_text(setting->at), "=") && !*setting->value;
    return name_means(setting->name, MEANS_HEALTH_LISTENER) && (setting_closes_port(setting) || is_empty_address);
}

/* The flag that places the health server or turns it off, unless some probe goes there. */
static const Setting *unprobed_health_flag(const Container *container)
{
    const Setting *flag = NULL;
    for_each (const Setting, setting, container->settings)
        if (name_means(setting->name, MEANS_HEALTH_SERVER) && (setting_port(setting) || turns_health_off(setting)))
            flag = setting;
    for (size_t i = 0; flag && setting_port(flag) && i < COUNT_OF(PROBES); i++)
        if (number_of(container, probed_port(container, PROBES[i])) == setting_port(flag))
            return NULL;
    return flag;
}

void check_probes(const Destination *destination, Backend *backend)
{
    const Container *container = backend->container;
    if (!container || node_is_true(node_at(destination->service->root, "spec.publishNotReadyAddresses")))
        return;
    const Setting *flag = unprobed_health_flag(container);
    for (size_t i = 0; i < COUNT_OF(PROBES) && !node_is_set(backend->lost_probe); i++) {
        Node port = probed_port(container, PROBES[i]);
        int number = number_of(container, port);
        /* The kubelet discards a liveness probe that it cannot even start. */
        if (is_missing_name(container, port) && !equal(PROBES[i], "livenessProbe")) {
            backend->lost_probe = port;
        } else if (flag && number && number != backend->port && !has_other_server(backend->pod, number)) {
            backend->lost_probe = port;
            backend->health_flag = flag;
            backend->health_is_off = turns_health_off(flag);
        }
    }
}
