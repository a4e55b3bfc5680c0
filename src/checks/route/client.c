#include "checks/checks.h"

void check_client_config_invalid(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Caller, caller, wiring->callers) {
        Node skip = node_get(caller->client, "insecureSkipTLSVerify");
        bool has_both = node_is_true(skip) && caller->trust.ca_bundle->state != CA_BUNDLE_ABSENT;
        /* A conversion without any client is the business of crd-conversion-invalid. */
        if ((!caller->client_fault && !has_both) || (caller->kind == CALLER_CONVERSION && !node_is_set(caller->client)))
            continue;
        Draft *draft =
            lint_report(lint, LEVEL_ERROR, caller->client_fault ? caller->client_fault_at : skip,
                        "%s cannot be called: %s", caller->title,
                        caller->client_fault ? caller->client_fault : "it has a caBundle and also skips verification");
        draft_symptom(draft, "the API server rejects the %s", caller->owner->kind_name);
        blame_caller(lint, draft, caller, NULL);
    }
}

void check_url_names_service(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Caller, caller, wiring->callers) {
        /* Cluster API calls from a pod, where such names resolve. */
        if (!*caller->url.service || caller->client_fault || caller->kind == CALLER_EXTENSION ||
            caller->route.service.state == LINK_MISSING)
            continue;
        Draft *draft =
            lint_report(lint, LEVEL_WARNING, caller->url_at,
                        "the url points to the Service \"%s\", but the API server does not use the cluster's DNS",
                        caller->url.service);
        draft_here(draft, "%s calls this", caller->title);
        if (caller->route.service.target)
            label_object(lint, draft, caller->route.service.target, "the Service");
        draft_advice(draft, "replace the url with service: {name: %s, namespace: %s}", caller->url.service,
                     caller->url.namespace);
        blame_caller(lint, draft, caller, format(lint->arena, "dial tcp: lookup %s: no such host", caller->url.host));
    }
}
