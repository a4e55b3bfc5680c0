/* Plays the TLS handshake: which certificate will the pods present, and will the caller accept it? */
#include "wiring/steps.h"

#include "base/path.h"
#include "kube/names.h"

typedef struct {
    Wiring *wiring;
    const Caller *caller;
    const char *host;
} Client;

static Answer covers_host(const Client *client, const ServingCertificate *served)
{
    enum { COMMON_NAME_IGNORED_FROM = 19 };
    const char *host = client->host;
    if (client->wiring->bundle->settings.release < COMMON_NAME_IGNORED_FROM && !served->names.count &&
        equal(served->common_name, host))
        return YES;
    Answer answer = is_variable(host) ? MAYBE : NO;
    for_each_ptr (const char, name, served->names) {
        if (pki_name_covers(name, host))
            return YES;
        answer = is_variable(name) ? MAYBE : answer;
    }
    return answer;
}

static Answer same_root(const Issuance *trusted, const Issuance *served)
{
    if (trusted == served || (trusted->root && trusted->root == served->root))
        return YES;
    if (served->type == ISSUER_SELF_SIGNED)
        return NO;
    /* An issuer that we cannot see may be self-signed, so even sharing it proves nothing. */
    bool both_made_here = trusted->root && served->root &&
                          (trusted->root->kind == KIND_CERTIFICATE || served->root->kind == KIND_CERTIFICATE);
    return both_made_here ? NO : MAYBE;
}

static Verification verify(const Client *client, const ServingCertificate *served, DerChain roots,
                           const char *roots_key)
{
    Wiring *wiring = client->wiring;
    Key key = KEY(served->secret->namespace, served->secret->name, served->written.text, roots_key);
    Verification *known = typed_get(wiring->memo->verifications, key);
    if (!known) {
        known = typed_ensure(wiring->arena, wiring->memo->verifications, key);
        int64_t now = wiring->bundle->settings.now;
        *known = pki_verify(wiring->arena, served->chain, roots, now);
        if (!known->is_current && known->out_of_date.not_before > now)
            *known = pki_verify(wiring->arena, served->chain, roots, now + RENDERING_GRACE);
    }
    return *known;
}

static Answer trusts_injected(const Client *client, const Injection *injection, const ServingCertificate *served,
                              Verification *verification)
{
    const Object *maker = served->secret->made_by, *source = injection->source.target;
    bool by_service_ca = maker && maker->kind == KIND_SERVICE;
    bool is_self_made = served->issuance && served->issuance->root && served->issuance->root->kind == KIND_CERTIFICATE;
    if (injection->kind == INJECT_SERVICE_CA)
        return by_service_ca ? YES : is_self_made ? NO : MAYBE;
    if (injection->kind == INJECT_CLUSTER_CA)
        return is_self_made || by_service_ca ? NO : MAYBE;
    if (injection->issuance && served->issuance)
        return same_root(injection->issuance, served->issuance);
    if (injection->issuance)
        return injection->issuance->root && injection->issuance->root->kind == KIND_CERTIFICATE ? NO : MAYBE;
    Str pem;
    Node at;
    DerChain roots;
    if (!source || !served->chain.count || !secret_value(client->wiring->arena, source, "ca.crt", &pem, &at) ||
        pem_read_certificates(client->wiring->arena, pem, &roots) != PEM_OK)
        return MAYBE;
    *verification = verify(client, served, roots, node_text(at));
    return verification->verdict == CHAIN_UNKNOWN_AUTHORITY ? NO : YES;
}

static Answer trusts(const Client *client, const ServingCertificate *served, Verification *verification)
{
    const Trust *trust = &client->caller->trust;
    const Injection *second = trust->second_injection;
    if (second->kind && !injection_is_broken(second) && trusts_injected(client, second, served, verification) == YES)
        return YES;
    if (trust->anchor == ANCHOR_INJECTED)
        return trusts_injected(client, trust->injection, served, verification);
    if (trust->anchor == ANCHOR_PATCHED)
        return certgen_trusts(client->wiring, client->caller, served->secret);
    if (trust->anchor != ANCHOR_INLINE)
        return MAYBE;
    if (served->chain.count) {
        *verification = verify(client, served, trust->ca_bundle->roots, node_text(trust->ca_bundle_at));
        return verification->verdict == CHAIN_UNKNOWN_AUTHORITY ? NO : YES;
    }
    /* A key that is generated in the cluster cannot be in the manifests already. */
    const Object *root = served->issuance ? served->issuance->root : NULL;
    return root && root->kind == KIND_CERTIFICATE && !client->caller->owner->is_live && !trust->injection->kind ? NO
                                                                                                                : MAYBE;
}

/* In the order of Go's checks, so that the finding is for the error that the cluster shows. */
static HandshakeResult first_failure(const Client *client, const Handshake *handshake, Answer trusted, Answer named)
{
    const Verification *verification = &handshake->verification;
    if (handshake->served->pem != PEM_OK || node_is_set(handshake->served->certificate_as_key))
        return HANDSHAKE_UNUSABLE;
    if (client->caller->trust.anchor == ANCHOR_SKIPPED)
        return HANDSHAKE_OK;
    if (verification->leaf_out_of_date)
        return HANDSHAKE_OUT_OF_DATE;
    if (named == NO)
        return HANDSHAKE_WRONG_NAME;
    if (handshake->served->is_for_clients_only || (trusted == YES && verification->verdict != CHAIN_TRUSTED))
        return HANDSHAKE_UNUSABLE;
    if (!verification->is_current)
        return HANDSHAKE_OUT_OF_DATE;
    if (trusted == NO)
        return HANDSHAKE_WRONG_CA;
    return trusted == YES && named == YES ? HANDSHAKE_OK : HANDSHAKE_UNKNOWN;
}

/* `fit` says how much speaks for this being the certificate that is served. */
static Handshake judge(const Client *client, const ServingCertificate *served, int *fit)
{
    Handshake handshake = {.served = served, .verification = {.verdict = CHAIN_TRUSTED, .is_current = true}};
    *fit = 0;
    if (!served->is_known)
        return handshake;
    Answer trusted = trusts(client, served, &handshake.verification), named = covers_host(client, served);
    *fit = 2 * (trusted == YES) + (named == YES);
    handshake.result = first_failure(client, &handshake, trusted, named);
    return handshake;
}

/* The part of the certificate's path that lies inside the mount, or "". */
static const char *path_inside(const Wiring *wiring, const Backend *backend, const Mount *mount)
{
    if (mount != backend->certificate_mount || node_is_set(node_get(mount->node, "subPath")))
        return "";
    const char *inside = path_clean(wiring->arena, backend->certificate_path->value) + strlen(mount->path);
    return inside + (*inside == '/');
}

static const char *key_for(const Need *need, const char *file)
{
    Node item = node_find(node_get(need->source, "items"), "path", *file ? file : "tls.crt");
    return node_is_set(item) ? text_at(item, "key") : *file ? file : NULL;
}

/* A path below the mount must be one of the Secret's keys, or of `items`. Only certgen's Jobs show their keys. */
static bool has_file(const Need *need, const ServingCertificate *served, const char *file)
{
    Node items = node_get(need->source, "items");
    for_each_item (item, items)
        if (path_is_within(text_at(item, "path"), file))
            return true;
    const Object *secret = served->secret;
    bool is_from_job = secret->made_by && secret->made_by->kind == KIND_WORKLOAD;
    if (!*file || (is_from_job && !node_get(secret->root, "data").count))
        return true;
    if (items.count || (secret->made_by && !is_from_job))
        return !items.count && is_one_of(file, "tls.crt tls-combined.pem");
    return node_get(node_get(secret->root, "data"), file).kind != NODE_ABSENT ||
           node_get(node_get(secret->root, "stringData"), file).kind != NODE_ABSENT;
}

typedef struct {
    Handshake best;
    int fit;
    bool has_unknown, has_missing;
} Choice;

static void consider_mount(const Client *client, const Backend *backend, const Mount *mount, Choice *choice)
{
    const char *file = path_inside(client->wiring, backend, mount);
    for_each_ptr (Need, need, mount->secrets) {
        choice->has_missing |= need->link.state == LINK_PLACEHOLDER ||
                               (need->link.state == LINK_MISSING && (need->link.near || !need->optional));
        choice->has_unknown |= !need->link.target && !need->optional;
        if (!need->link.target)
            continue;
        int fit;
        Handshake handshake =
            judge(client, serving_certificate_of(client->wiring, need->link.target, key_for(need, file)), &fit);
        handshake.mount = mount;
        choice->has_unknown |= handshake.served->is_contested;
        if (mount->secrets.count == 1 && handshake.served->is_known && !has_file(need, handshake.served, file))
            handshake.result = HANDSHAKE_WRONG_PATH;
        fit = 2 * fit + (mount == backend->certificate_mount);
        if (!choice->best.served || fit > choice->fit) {
            choice->best = handshake;
            choice->fit = fit;
        }
    }
}

/* The certificate that the CA comes from is presumably the one that is served, unless it is a CA itself. */
static const ServingCertificate *presumed_certificate(const Client *client)
{
    const Trust *trust = &client->caller->trust;
    const Issuance *issuance = trust->anchor == ANCHOR_INJECTED ? trust->injection->issuance : NULL;
    const Object *secret = typed_get(client->wiring->handover->secrets_by_host, KEY(client->host));
    if (!secret && issuance && !node_is_true(node_at(issuance->certificate->root, "spec.isCA")))
        secret = bundle_find(client->wiring->bundle, KIND_SECRET, issuance->certificate->namespace,
                             text_at(issuance->certificate->root, "spec.secretName"));
    return secret && trust->anchor == ANCHOR_INJECTED ? serving_certificate_of(client->wiring, secret, NULL) : NULL;
}

static bool can_get_otherwise(const Client *client, const Backend *backend, const Object *secret)
{
    const Pod *pod = backend->pod;
    bool reads_outside_mounts =
        backend->certificate_path && !backend->certificate_mount && pod->destinations.count == 1;
    for_each_ptr (Need, need, pod->needs)
        if (need->link.target == secret && !reads_outside_mounts)
            return true;
    for_each_item (volume, node_get(pod->workload->spec, "volumes"))
        if (node_is_set(node_get(volume, "csi")))
            return true;
    /* A volume that no container mounts shows how the server was meant to get it. */
    for_each_item (volume, node_get(pod->workload->spec, "volumes"))
        if (node_is(node_at(volume, "secret.secretName"), secret->name))
            return false;
    /* A server that is told a path reads a file, whatever else it may read. */
    return (!backend->certificate_path || backend->certificate_mount) &&
           rbac_allows(client->wiring->linker.rbac, (Right){ACTION_READ, KIND_SECRET, secret->namespace, secret->name},
                       pod->workload);
}

static Handshake without_mount(const Client *client, const Backend *backend, const Choice *choice)
{
    const ServingCertificate *presumed = presumed_certificate(client);
    if (!presumed || !presumed->is_known || choice->has_unknown || choice->has_missing)
        return (Handshake){0};
    if (backend && !can_get_otherwise(client, backend, presumed->secret))
        return (Handshake){.result = HANDSHAKE_NOT_MOUNTED, .served = presumed};
    Handshake handshake = judge(client, presumed, &(int){0});
    handshake.is_read_from_api = backend != NULL;
    for (size_t i = 0; backend && i < backend->pod->needs.count; i++)
        handshake.is_read_from_api &= backend->pod->needs.items[i]->link.target != presumed->secret;
    return handshake;
}

static Handshake shake_with(const Client *client, const Backend *backend)
{
    const Mount *told = backend->certificate_mount;
    /* With one server in the pod, its path decides. With several, a path may be another server's. */
    bool path_decides = told && told->secrets.count && backend->pod->destinations.count == 1;
    Choice choice = {0};
    for_each (const Mount, mount, backend->pod->mounts) {
        choice.has_unknown |= !mount->volume_found;
        /* What is mounted inside the server's folder is read from that folder too. */
        if (mount->container == backend->container && (!path_decides || path_is_within(mount->path, told->path)))
            consider_mount(client, backend, mount, &choice);
    }
    if (!choice.fit || (choice.has_missing && choice.fit < 6 && !path_decides))
        return without_mount(client, backend, &choice);
    if (backend->certificate_path && !told && backend->pod->destinations.count == 1)
        choice.best.result = HANDSHAKE_WRONG_PATH;
    return choice.best;
}

static bool name_rests_on_guess(const Client *client, const ServingCertificate *served)
{
    const Object *service = client->caller->route.destination->service;
    const BundleSettings *settings = &client->wiring->bundle->settings;
    bool namespace_is_ours = settings->namespace_guessed && service->namespace_guessed;
    for_each_ptr (const char, name, served->names) {
        bool same_service = equal(text_before(client->wiring->arena, name, '.'), service->name);
        const char *namespace = text_before(client->wiring->arena, text_after(name, '.'), '.');
        bool same_namespace = equal(namespace, service->namespace);
        if (!ends_with(name, ".svc"))
            continue;
        if (same_service && !same_namespace &&
            (namespace_is_ours || (settings->namespace_guessed && equal(namespace, settings->namespace))))
            return true;
        if (!same_service && *settings->guessed_release_name &&
            starts_with(service->name, settings->guessed_release_name) &&
            !contains(name, settings->guessed_release_name))
            return true;
    }
    return false;
}

static void record(const Client *client, Caller *caller, const Backend *backend, Handshake handshake)
{
    handshake.backend = backend;
    if (handshake.result == HANDSHAKE_WRONG_NAME && name_rests_on_guess(client, handshake.served))
        handshake.certainty = CERTAINTY_ASSUMED;
    if (handshake.result == HANDSHAKE_WRONG_NAME)
        for_each_item (name, handshake.served->names_at)
            if (is_placeholder(node_text(name)) && !node_is_set(handshake.placeholder))
                handshake.placeholder = name;
    vec_push(client->wiring->arena, caller->trust.handshakes, handshake);
}

void shake_hands(Wiring *wiring, Caller *caller)
{
    const Destination *destination = caller->route.destination;
    if (!destination || destination->shape == SERVICE_EXTERNAL_NAME || destination->unselected ||
        caller->trust.anchor == ANCHOR_OLM)
        return;
    Client client = {wiring, caller, destination->host};
    for_each (const Backend, backend, destination->backends)
        if (!backend->is_stray && backend->container)
            record(&client, caller, backend, shake_with(&client, backend));
    if (!destination->backends.count && destination->pods->state != LINK_MISSING)
        record(&client, caller, NULL, without_mount(&client, NULL, &(Choice){0}));
    Trust *trust = &caller->trust;
    trust->has_verified_ca_bundle = trust->anchor == ANCHOR_INLINE && trust->handshakes.count;
    for_each (const Handshake, handshake, trust->handshakes)
        trust->has_verified_ca_bundle &= handshake->result == HANDSHAKE_OK;
}
