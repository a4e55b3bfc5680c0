/* Pods behind a webhook that can never start. */
#include "checks/trust/certgen.h"

static Level pod_level(const Pod *pod, Level level)
{
    Level highest = pod->destinations.count ? LEVEL_NOTE : level;
    for_each_ptr (const Destination, destination, pod->destinations)
        highest = MAX(highest, caller_level(destination->caller, level));
    return highest;
}

void check_no_replicas(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Destination, destination, wiring->destinations) {
        const Object *idle = NULL;
        bool has_pods = false;
        for_each (const Backend, backend, destination->backends) {
            const Object *object = backend->pod->workload->object;
            bool is_idle =
                node_integer(node_at(object->root, "spec.replicas"), 1) == 0 && !backend->pod->is_scaled_by_other;
            idle = is_idle && !backend->is_stray ? object : idle;
            has_pods |= !is_idle && !backend->is_stray;
        }
        if (!idle || has_pods)
            continue;
        /* The values of a chart's CI may scale down what cannot run there. */
        Draft *draft = lint_report(
            lint, destination->fails_closed && !lint->values_guessed ? LEVEL_ERROR : LEVEL_WARNING,
            node_at(idle->root, "spec.replicas"), "%s serves a webhook and is scaled to zero", title_of(lint, idle));
        draft_advice(draft, "run at least one replica, or remove the webhook together with its server");
        blame_destination(lint, draft, destination,
                          format(lint->arena, "no endpoints available for service \"%s\"", destination->service->name));
    }
}

void check_service_account_not_found(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Pod, pod, wiring->pods) {
        if (pod->account.state != LINK_MISSING)
            continue;

        Draft *draft = report_missing(
            lint,
            pod_level(pod,
                      missing_level(&pod->account, lint->values_guessed ? LEVEL_WARNING : LEVEL_ERROR, LEVEL_WARNING)),
            &pod->account);
        draft_here(draft, "%s uses this ServiceAccount", title_of(lint, pod->workload->object));
        draft_symptom(draft,
                      "no pod is created: error looking up service account %s/%s: serviceaccount \"%s\" not found",
                      pod->account.namespace, pod->account.name, pod->account.name);
        offer_near_miss(draft, &pod->account);
        lint_attach(lint, draft, pod);
    }
}

static void check_needs(Lint *lint, const Wiring *wiring, Kind kind)
{
    for_each_ptr (Pod, pod, wiring->pods) {
        for_each_ptr (Need, need, pod->needs) {
            const Link *link = &need->link;
            /* A pod starts without what is optional, but not with a certificate under another name. */
            bool matters = !need->optional || (link->near && link->near->made_by);
            if (link->kind != kind || link->state != LINK_MISSING || !matters || need->is_olm_leftover)
                continue;
            /* Nobody brings a certificate for a webhook that is off, or beside one that the chart makes. */
            bool may_be_brought =
                lint->values_guessed && pod->destinations.count && !wiring_only_candidate(wiring, link);
            Draft *draft = report_missing(
                lint, pod_level(pod, missing_level(link, may_be_brought ? LEVEL_NOTE : LEVEL_WARNING, LEVEL_NOTE)),
                link);
            draft_here(draft, "%s needs this", title_of(lint, pod->workload->object));
            if (need->optional)
                draft_symptom(draft, "the pods start without their certificate");
            draft_symptom(draft, "the pods never start: %s \"%s\" not found",
                          lower_case(lint->arena, kind_info(kind)->name), link->name);
            offer_near_miss(draft, link);
            lint_attach(lint, draft, pod);
        }
    }
}

void check_secret_not_found(Lint *lint, const Wiring *wiring)
{
    check_needs(lint, wiring, KIND_SECRET);
    report_missing_ca_secrets(lint, wiring);
}

void check_configmap_not_found(Lint *lint, const Wiring *wiring)
{
    check_needs(lint, wiring, KIND_CONFIG_MAP);
}

void check_key_not_found(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Pod, pod, wiring->pods) {
        for_each_ptr (Need, need, pod->needs) {
            const Object *target = need->link.target;
            if (!node_is_set(need->missing_key))
                continue;
            Draft *draft = lint_report_cause(lint, cause_in(target, node_text(need->missing_key)),
                                             pod_level(pod, LEVEL_ERROR), need->missing_key, "%s has no key \"%s\"",
                                             title_of(lint, target), node_text(need->missing_key));
            draft_here(draft, "%s needs this", title_of(lint, pod->workload->object));
            label_object(lint, draft, target, "the key is not in here");
            draft_symptom(draft, "the pods never start: references non-existent %s key: %s",
                          target->kind == KIND_SECRET ? "secret" : "config", node_text(need->missing_key));
            explain_certgen_keys(lint, draft, target);
            if (target->made_by)
                draft_advice(draft, "the certificate is under tls.crt, and its key under tls.key");
            draft_advice(draft, "use a key that exists, or add this key");
            lint_attach(lint, draft, pod);
        }
    }
}

void check_volume_not_found(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Pod, pod, wiring->pods) {
        for_each (const Mount, mount, pod->mounts) {
            Node name = node_get(mount->node, "name");
            if (mount->volume_found || wiring_has_field_fault(wiring, pod->workload->object))
                continue;
            Draft *draft =
                lint_report_cause(lint, cause_in(pod->workload->object, node_text(name)), LEVEL_ERROR, name,
                                  "%s has no volume \"%s\"", title_of(lint, pod->workload->object), node_text(name));
            for_each_item (volume, node_get(pod->workload->spec, "volumes"))
                draft_label(draft, node_get(volume, "name"), "it has this volume");
            draft_symptom(draft, "the API server rejects it: volumeMounts[0].name: Not found: \"%s\"", node_text(name));
            draft_advice(draft, "add the volume, or mount one that exists");
            lint_attach(lint, draft, pod);
        }
    }
}

void check_host_port_clash(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Pod, pod, wiring->pods) {
        for_each (const HostPortClash, clash, pod->clashes) {
            const char *own = title_of(lint, pod->workload->object),
                       *other = clash->other ? title_of(lint, clash->other->object) : clash->node_daemon;
            bool swap = clash->other && strcmp(own, other) > 0; /* so that two webhooks that clash give one finding */
            Cause cause = cause_in(swap ? clash->other->object : pod->workload->object,
                                   format(lint->arena, "%d %s", clash->port, swap ? own : other));
            bool is_kubelet = equal(other, "the kubelet");
            Draft *draft = lint_report_cause(lint, cause, pod_level(pod, is_kubelet ? LEVEL_ERROR : LEVEL_WARNING),
                                             clash->at, "%s and %s both use port %d on the node", swap ? other : own,
                                             swap ? own : other, clash->port);
            draft_label(draft, node_get(pod->workload->spec, "hostNetwork"), "%s uses the host network", own);
            if (clash->other) {
                draft_label(draft, clash->other_at, "%s uses the port here", other);
                draft_symptom(draft, "they cannot share a node: didn't have free ports for the requested pod ports");
            }
            draft_symptom(draft, "listen tcp :%d: bind: address already in use", clash->port);
            draft_advice(draft, "move the server to a port that is free on the node");
            lint_attach(lint, draft, pod);
        }
    }
}
