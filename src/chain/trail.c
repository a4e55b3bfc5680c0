#include "chain/trail.h"

#include "chain/dump.h"
#include "lint/finish.h"

enum { MOST_WORKLOADS_SHOWN = 8, MOST_ISSUERS_SHOWN = 4 };

Stop *trail_add(Trail *trail, Stop *parent, StepKind kind, Node at, const char *title)
{
    Stop *stop = NEW(trail->arena, Stop);
    stop->step = (Step){.kind = kind, .title = title, .remark = "", .identity = ""};
    stop->at = at.source || !parent ? at : parent->at;
    stop->object = parent ? parent->object : NULL;
    if (parent)
        vec_push(trail->arena, parent->next, stop);
    else
        trail->first = stop;
    return stop;
}

static void watch(Trail *trail, const void *subject, Stop *stop, StepKind placeholder_step)
{
    vec_push(trail->arena, trail->subjects, (Subject){subject, stop, placeholder_step});
}

static bool is_watched(const Trail *trail, const void *subject)
{
    for_each (const Subject, known, trail->subjects)
        if (known->subject == subject)
            return true;
    return false;
}

void trail_mark_unseen(Stop *stop, const char *reason)
{
    stop->step.state = STEP_UNSEEN;
    stop->step.remark = reason;
}

static void mark_made(Stop *stop, const char *remark)
{
    stop->step.is_made_at_run_time = true;
    stop->step.remark = remark;
}

static const char *name_title(Arena *arena, const char *kind, const char *namespace, const char *name)
{
    return equal(kind, "Service") && *namespace ? format(arena, "%s \"%s\" in namespace \"%s\"", kind, name, namespace)
                                                : format(arena, "%s \"%s\"", kind, name);
}

static Stop *add_object(Trail *trail, Stop *parent, StepKind kind, const Object *object)
{
    Stop *stop = trail_add(trail, parent, kind, object_name_node(object),
                           name_title(trail->arena, object->kind_name, object->namespace, object->name));
    stop->object = object;
    stop->step.identity = lint_object_id(trail->arena, object);
    if (object->made_by)
        mark_made(stop, format(trail->arena, "created for %s", object_title(trail->arena, object->made_by)));
    watch(trail, object, stop, kind);
    return stop;
}

static const char *not_shown(const Trail *trail, const char *what)
{
    return format(trail->arena, "%s not show %s", trail->bundle->is_dump ? "the dump does" : "the manifests do", what);
}

static const char *why_unseen(const Trail *trail, const Link *link)
{
    if (link->state == LINK_EXTERNAL)
        return "another bundle or the cluster provides it";
    if (trail->bundle->is_dump)
        return dump_lacks(trail, link->kind);
    if (link->state == LINK_MISSING)
        return link->maker ? "a workload may create it" : "it is not in the manifests";
    return "the manifests do not show it";
}

static Stop *add_link(Trail *trail, Stop *parent, StepKind step, const Link *link)
{
    if (link->target)
        return add_object(trail, parent, step, link->target);
    const char *kind = kind_info(link->kind)->name;
    Stop *stop =
        trail_add(trail, parent, step, link->from, name_title(trail->arena, kind, link->namespace, link->name));
    stop->step.identity = format(trail->arena, "%s/%s/%s", kind, link->namespace, link->name);
    trail_mark_unseen(stop, why_unseen(trail, link));
    return stop;
}

/* ---- Certificates ---- */

/* The Certificate whose Secret a CA issuer signs with. */
static const Issuance *signer_of(const Trail *trail, const Issuance *issuance)
{
    const Object *secret = issuance->ca_secret.target, *signer = secret ? secret->made_by : issuance->root;
    return signer && signer->kind == KIND_CERTIFICATE ? map_get(trail->issuances, KEY(signer->namespace, signer->name))
                                                      : NULL;
}

/* The Certificate, its issuer, and so on up to the root. */
static Stop *add_issuance(Trail *trail, Stop *parent, const Issuance *issuance, size_t depth)
{
    Stop *certificate = add_object(trail, parent, STEP_CERTIFICATE, issuance->certificate), *issuer;
    watch(trail, issuance, certificate, STEP_ISSUER);
    if (issuance->issuer.state == LINK_UNREACHED) {
        Node name = node_at(issuance->certificate->root, "spec.issuerRef.name");
        issuer =
            trail_add(trail, certificate, STEP_ISSUER, name, name_title(trail->arena, "issuer", "", node_text(name)));
        trail_mark_unseen(issuer, "not checked");
    } else {
        issuer = add_link(trail, certificate, STEP_ISSUER, &issuance->issuer);
    }
    if (issuance->type == ISSUER_SELF_SIGNED)
        issuer->step.remark = "self-signed";
    if (issuance->type == ISSUER_CA && !issuance->root)
        trail_mark_unseen(issuer, not_shown(trail, "its CA"));
    const Issuance *signer = issuance->type == ISSUER_CA ? signer_of(trail, issuance) : NULL;
    if (signer && signer != issuance && depth < MOST_ISSUERS_SHOWN)
        add_issuance(trail, issuer, signer, depth + 1);
    return certificate;
}

static const Handshake *handshake_with(const Caller *caller, const Backend *backend)
{
    for_each (const Handshake, handshake, caller->trust.handshakes)
        if (handshake->backend == backend)
            return handshake;
    return NULL;
}

static void add_serving_certificate(Trail *trail, Stop *pods, const Backend *backend)
{
    const Handshake *handshake = handshake_with(trail->caller, backend);
    const ServingCertificate *served = handshake ? handshake->served : NULL;
    if (!served) {
        Stop *stop = trail_add(trail, pods, STEP_MOUNT, pods->at, "serving certificate");
        if (trail->caller->trust.anchor == ANCHOR_OLM)
            mark_made(stop, "OLM issues and mounts it");
        else
            trail_mark_unseen(stop, not_shown(trail, "which one the pods use"));
        return;
    }
    trail->served_secret = served->secret;
    Stop *secret = add_object(trail, pods, STEP_MOUNT, served->secret), *certificate;
    if (!handshake->mount || handshake->result == HANDSHAKE_WRONG_PATH)
        trail_mark_unseen(secret, "no volume mount shows that the pods use it");
    if (served->issuance) {
        certificate = add_issuance(trail, secret, served->issuance, 1);
    } else {
        certificate = trail_add(trail, secret, STEP_CERTIFICATE, served->names_at, "the certificate in it");
        if (served->secret->made_by)
            mark_made(certificate, "");
    }
    if (!served->is_known)
        trail_mark_unseen(certificate, not_shown(trail, "its contents"));
    else if (handshake->result == HANDSHAKE_WRONG_NAME || handshake->result == HANDSHAKE_UNUSABLE ||
             handshake->result == HANDSHAKE_OUT_OF_DATE)
        trail_mark_unseen(certificate, "it may be rejected");
}

/* ---- The route ---- */

static void add_container(Trail *trail, Stop *pods, const Destination *destination, const Backend *backend)
{
    const char *port = backend->port ? format(trail->arena, "%d", backend->port)
                                     : format(trail->arena, "\"%s\"", node_text(destination->target));
    Stop *stop =
        trail_add(trail, pods, STEP_CONTAINER, backend->port_at.source ? backend->port_at : destination->target,
                  format(trail->arena, "container port %s", port));
    if (backend->port_state != PORT_SERVED)
        trail_mark_unseen(stop, "no container is known to listen on it");
}

/* A dump would have the Secret that a controller has made. */
static bool is_in_doubt(const Trail *trail, const Link *link)
{
    if (link->target)
        return trail->bundle->is_dump && link->target->made_by && !link->target->is_live;
    return link->state != LINK_FOUND && link->state != LINK_UNREACHED;
}

static void add_start(Trail *trail, Stop *pods, const Pod *pod)
{
    bool has_own_account = is_in_doubt(trail, &pod->account) && !equal(pod->account.name, "default");
    const Link *doubt = has_own_account ? &pod->account : NULL;
    for_each_ptr (Need, need, pod->needs)
        if (!doubt && !need->optional && is_in_doubt(trail, &need->link))
            doubt = &need->link;
    Stop *stop =
        trail_add(trail, pods, STEP_START, doubt ? doubt->from : pod->workload->spec, "what the pods need to start");
    if (doubt)
        trail_mark_unseen(stop, format(trail->arena, "%s \"%s\": %s", kind_info(doubt->kind)->name, doubt->name,
                                       why_unseen(trail, doubt)));
}

static void add_network(Trail *trail, Stop *pods, const Backend *backend)
{
    const Object *policy = backend->policies.count ? backend->policies.items[0] : NULL;
    Stop *stop = trail_add(trail, pods, STEP_NETWORK, policy ? object_name_node(policy) : pods->at, "network policies");
    if (backend->network != NETWORK_OPEN)
        trail_mark_unseen(stop, "it depends on the API server's address and the network plugin");
    else
        stop->step.remark = policy ? "they allow traffic from the API server" : "no policy restricts the pods";
}

static void add_backends(Trail *trail, Stop *port, const Destination *destination)
{
    Stop *more = NULL;
    for_each (const Backend, backend, destination->backends) {
        if (backend->is_stray)
            continue;
        if (port->next.count >= MOST_WORKLOADS_SHOWN) {
            more = more ? more : trail_add(trail, port, STEP_PODS, port->at, "more workloads");
            trail_mark_unseen(more, "only their problems are shown");
            watch(trail, backend->pod, more, STEP_START);
            continue;
        }
        Stop *pods = add_object(trail, port, STEP_PODS, backend->pod->workload->object);
        if (!equal(pods->object->kind_name, "Pod"))
            pods->step.title = format(trail->arena, "pods of %s", pods->step.title);
        pods->health = backend->health;
        watch(trail, backend->pod, pods, STEP_START);
        add_container(trail, pods, destination, backend);
        add_start(trail, pods, backend->pod);
        add_network(trail, pods, backend);
        add_serving_certificate(trail, pods, backend);
    }
}

static void add_pods(Trail *trail, Stop *port, const Destination *destination)
{
    Node spec = node_get(destination->service->root, "spec");
    if (destination->shape == SERVICE_EXTERNAL_NAME) {
        Node host = node_get(spec, "externalName");
        trail_mark_unseen(
            trail_add(trail, port, STEP_PODS, host, name_title(trail->arena, "host", "", node_text(host))),
            "it is an external host");
        return;
    }
    add_backends(trail, port, destination);
    if (port->next.count)
        return;
    Stop *pods = trail_add(trail, port, STEP_PODS, node_get(spec, "selector"), "pods");
    trail_mark_unseen(pods, destination->pods->maker ? "a workload may create them" : not_shown(trail, "them"));
    if (handshake_with(trail->caller, NULL))
        add_serving_certificate(trail, pods, NULL);
}

static void add_route(Trail *trail)
{
    const Caller *caller = trail->caller;
    const Route *route = &caller->route;
    if (route->service.state == LINK_UNREACHED) {
        /* Only the host is shown: the rest of a url may hold a token. */
        bool has_host = *caller->url.host && !caller->url.fault;
        Stop *stop = trail_add(trail, trail->first, STEP_SERVICE, node_or(caller->url_at, caller->client),
                               has_host ? name_title(trail->arena, "host", "", caller->url.host) : "its server");
        trail_mark_unseen(stop,
                          has_host ? "it is an external host" : "the client configuration does not name a server");
        return;
    }
    Stop *service = add_link(trail, trail->first, STEP_SERVICE, &route->service);
    if (route->port_state == LINK_UNREACHED)
        return;
    const Destination *destination = route->destination;
    Stop *port =
        trail_add(trail, service, STEP_PORT, destination ? node_get(destination->port, "port") : route->port_from,
                  format(trail->arena, "port %d", route->port));
    if (!destination) {
        trail_mark_unseen(port, "not found in the Service");
        return;
    }
    watch(trail, destination, service, STEP_SERVICE);
    add_pods(trail, port, destination);
}

/* ---- The trust ---- */

static const char *injected_title(Arena *arena, const Injection *injection)
{
    const Link *source = &injection->source;
    if (injection->kind == INJECT_SERVICE_CA || injection->kind == INJECT_CLUSTER_CA)
        return injection->kind == INJECT_SERVICE_CA ? "CA of OpenShift's service certificates" : "CA of the cluster";
    return source->state == LINK_UNREACHED
               ? "injected CA"
               : format(arena, "CA from %s \"%s\"", kind_info(source->kind)->name, source->name);
}

static void judge_ca(const Trust *trust, Stop *stop)
{
    bool is_proved = trust->handshakes.count > 0;
    for_each (const Handshake, handshake, trust->handshakes)
        is_proved &= handshake->result == HANDSHAKE_OK;
    if (!is_proved)
        trail_mark_unseen(stop, "it was not compared with the serving certificate");
}

static void add_ca(Trail *trail)
{
    const Caller *caller = trail->caller;
    const Trust *trust = &caller->trust;
    const Injection *injection = trust->injection;
    Stop *stop = trail_add(trail, trail->first, STEP_CA, trust->ca_bundle_at, "CA");
    if (trust->anchor == ANCHOR_OLM) {
        mark_made(stop, "OLM injects it");
    } else if (trust->anchor == ANCHOR_SKIPPED) {
        stop->at = node_get(caller->client, "insecureSkipTLSVerify");
        stop->step.title = "no CA";
        stop->step.remark = "the certificate is not verified";
    } else if (trust->anchor == ANCHOR_INLINE) {
        stop->step.title = "CA in caBundle";
        judge_ca(trust, stop);
    } else if (injection->kind || injection->fault) {
        stop->at = injection->annotation;
        stop->step.title = injected_title(trail->arena, injection);
        mark_made(stop, injection->kind == INJECT_SERVICE_CA ? "OpenShift injects it" : "cert-manager injects it");
        judge_ca(trust, stop);
    } else if (trust->anchor == ANCHOR_PATCHED) {
        stop->step.title = "CA written by a workload";
        mark_made(stop, "");
        trail_mark_unseen(stop,
                          format(trail->arena, "%s may write it", object_title(trail->arena, trust->patcher->object)));
    } else {
        trail_mark_unseen(stop, trust->anchor == ANCHOR_SYSTEM ? "the API server's system trust roots are used"
                                                               : not_shown(trail, "it"));
    }
    if (injection->issuance && !is_watched(trail, injection->issuance))
        add_issuance(trail, stop, injection->issuance, 1);
}

static void add_caller(Trail *trail)
{
    const Caller *caller = trail->caller;
    const char *title = caller->kind == CALLER_CONVERSION
                            ? name_title(trail->arena, "conversion webhook of", "", caller->name)
                            : caller->title;
    Stop *stop =
        trail_add(trail, NULL, STEP_CALLER, caller->kind == CALLER_CONVERSION ? caller->node : caller->name_at, title);
    stop->object = caller->owner;
    if (caller->owner->made_by)
        mark_made(stop, format(trail->arena, "created for %s", object_title(trail->arena, caller->owner->made_by)));
    else if (caller->is_dormant)
        stop->step.remark = "not called while the CRD has one version";
    watch(trail, caller, stop, STEP_NONE);
    watch(trail, caller->owner, stop, STEP_CALLER);
    watch(trail, caller->title, stop, STEP_MATCH);
}

void trail_lay(Trail *trail)
{
    add_caller(trail);
    add_route(trail);
    add_ca(trail);
    trail_read_dump(trail);
}

void trail_lay_stale(Trail *trail, const Link *service)
{
    add_caller(trail);
    trail->first->step.remark = "left over from the previous release";
    add_link(trail, trail->first, STEP_SERVICE, service);
}
