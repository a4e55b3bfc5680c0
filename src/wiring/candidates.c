/* An object that was renamed beyond a near miss. It is shown as the other end, and does not change a finding's level.
 */
#include "wiring/steps.h"

/* Among more, one that fits says little, and the search would not be linear. */
enum { MOST_CONSIDERED = 32 };

static bool mounts_secret(const Workload *workload)
{
    for_each_item (volume, node_get(workload->spec, "volumes"))
        if (node_is_set(node_get(volume, "secret")) || node_is_set(node_get(volume, "projected")))
            return true;
    return false;
}

/* 0 if the Service cannot be a webhook's. More speaks for one whose pods mount a Secret. */
static int fit_of_service(const Wiring *wiring, const Object *service)
{
    bool has_port = false;
    for_each_item (port, node_at(service->root, "spec.ports"))
        has_port |= !name_means(text_at(port, "name"), MEANS_OTHER_SERVER) &&
                    !name_means(text_at(port, "targetPort"), MEANS_OTHER_SERVER);
    if (!has_port || name_means(service->name, MEANS_OTHER_SERVER))
        return 0;
    int fit = 0;
    for (size_t i = 0; i < MIN(wiring->workloads.count, MOST_CONSIDERED); i++) {
        const Workload *workload = wiring->workloads.items[i];
        Node selector = node_at(service->root, "spec.selector");
        if (!workload->is_job && selector.count && equal(workload->object->namespace, service->namespace) &&
            labels_match(selector, workload->labels) == YES)
            fit = MAX(fit, 1 + mounts_secret(workload));
    }
    return fit;
}

static bool serves_an_api(const Wiring *wiring, const Object *service)
{
    for (size_t i = 0; i < MIN(wiring->destinations.count, MOST_CONSIDERED); i++) {
        const Destination *destination = wiring->destinations.items[i];
        if (destination->service == service && destination->caller->kind == CALLER_API_SERVICE)
            return true;
    }
    return false;
}

static int fit_of_certificate(const Wiring *wiring, const Object *certificate)
{
    for (size_t i = 0; i < MIN(wiring->destinations.count, MOST_CONSIDERED); i++)
        if (node_lists(node_at(certificate->root, "spec.dnsNames"), wiring->destinations.items[i]->host))
            return 2;
    return !name_means(certificate->name, MEANS_OTHER_SERVER);
}

static bool is_unused_account(const Wiring *wiring, const Object *account)
{
    for (size_t i = 0; i < MIN(wiring->workloads.count, MOST_CONSIDERED); i++)
        if (equal(wiring->workloads.items[i]->account, account->name))
            return false;
    return true;
}

static int fit_of(const Wiring *wiring, const Link *link, const Object *object)
{
    if (object->kind == KIND_SERVICE) {
        int fit = fit_of_service(wiring, object);
        /* Each sign only decides a tie of those before it. */
        return fit ? 4 * fit + 2 * name_means(object->name, MEANS_WEBHOOK) + !serves_an_api(wiring, object) : 0;
    }
    if (object->kind == KIND_SERVICE_ACCOUNT)
        return is_unused_account(wiring, object);
    if (object->kind == KIND_SECRET)
        return (object->made_by || node_is(node_get(object->root, "type"), "kubernetes.io/tls")) &&
               name_means(link->name, MEANS_CERTIFICATE) && !map_get(&wiring->handover->in_use, object_key(object));
    return object->kind == KIND_CERTIFICATE ? fit_of_certificate(wiring, object) : object->kind == KIND_ISSUER;
}

const Object *wiring_only_candidate(const Wiring *wiring, const Link *link)
{
    Objects objects = bundle_in_namespace(wiring->bundle, link->kind, link->namespace);
    const Object *best = NULL;
    int best_fit = 0;
    for (size_t i = 0; i < objects.count && objects.count <= MOST_CONSIDERED; i++) {
        int fit = fit_of(wiring, link, objects.items[i]);
        best = fit > best_fit ? objects.items[i] : fit == best_fit ? NULL : best;
        best_fit = MAX(best_fit, fit);
    }
    return best;
}

const Workload *workload_with_port(const Wiring *wiring, const Destination *destination)
{
    for (size_t i = 0; i < MIN(wiring->workloads.count, MOST_CONSIDERED); i++) {
        const Workload *workload = wiring->workloads.items[i];
        for_each_item (container, node_get(workload->spec, "containers"))
            if (equal(workload->object->namespace, destination->service->namespace) &&
                node_is_set(node_find(node_get(container, "ports"), "name", node_text(destination->target))))
                return workload;
    }
    return NULL;
}
