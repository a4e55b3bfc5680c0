/* What a caller will trust: its caBundle, or whatever writes one. */
#include "wiring/steps.h"

#include "base/base64.h"
#include "kube/names.h"

static void read_dates(Wiring *wiring, CaBundle *bundle)
{
    int64_t now = wiring->bundle->settings.now;
    for_each (const Str, root, bundle->roots) {
        CertificateFacts facts;
        if (!pki_describe(wiring->arena, *root, &facts))
            continue;
        bundle->has_current_root |= facts.not_before <= now + RENDERING_GRACE && now <= facts.not_after;
        if (!bundle->newest.common_name || facts.not_after > bundle->newest.not_after)
            bundle->newest = facts;
    }
}

static const CaBundle *ca_bundle_of(Wiring *wiring, const char *text)
{
    CaBundle *bundle = typed_ensure(wiring->arena, wiring->memo->ca_bundles, KEY(text));
    Str decoded;
    if (bundle->state || !*text)
        return bundle;
    if (is_variable(text)) {
        bundle->state = CA_BUNDLE_UNKNOWN;
    } else if (!base64_decode(wiring->arena, str_of(text), &decoded)) {
        bundle->state = CA_BUNDLE_NOT_BASE64;
    } else if (decoded.length) {
        bundle->pem = pem_read_certificates(wiring->arena, decoded, &bundle->roots);
        bundle->state = bundle->pem == PEM_OK ? CA_BUNDLE_VALID : CA_BUNDLE_NOT_CERTIFICATES;
        read_dates(wiring, bundle);
    }
    return bundle;
}

/* The rights are those of the account that was meant, and whoever supplies the certificate may supply its CA. */
static bool depends_on_others(const Pod *pod)
{
    for_each (const Mount, mount, pod->mounts)
        for_each_ptr (Need, need, mount->secrets)
            if (need->link.is_in_sibling && name_means(need->link.name, MEANS_CERTIFICATE))
                return true;
    return pod->account.state == LINK_MISSING || pod->account.is_in_sibling;
}

/* With the pods out of sight, so is whoever would patch the CA in. */
bool patcher_may_be_unseen(const Wiring *wiring, const Caller *caller)
{
    const Destination *destination = caller->route.destination;
    if (!destination || (destination->pods->state != LINK_FOUND && destination->shape != SERVICE_EXTERNAL_NAME))
        return true;
    for_each (const Backend, backend, destination->backends)
        if (depends_on_others(backend->pod))
            return true;
    const UnseenIndex *unseen = &wiring->bundle->unseen;
    return wiring->bundle->settings.is_partial ||
           unseen_could_be(unseen, KIND_WORKLOAD, destination->service->namespace, "") ||
           unseen_could_be(unseen, KIND_CLUSTER_ROLE, "", "") ||
           unseen_could_be(unseen, KIND_CLUSTER_ROLE_BINDING, "", "");
}

/* Other controllers inject CAs too, and their annotations say so. */
static bool asks_unknown_injector(const Object *owner)
{
    for_each_entry (entry, node_at(owner->root, "metadata.annotations"))
        if (name_means(entry.key, MEANS_INJECTOR_ANNOTATION) && !name_means(entry.key, MEANS_KNOWN_INJECTOR) &&
            !node_is(entry, "false"))
            return true;
    return false;
}

static Anchor choose_anchor(const Wiring *wiring, const Caller *caller)
{
    const Trust *trust = &caller->trust;
    CaBundleState written = trust->ca_bundle->state;
    if (node_is_true(node_get(caller->client, "insecureSkipTLSVerify")))
        return ANCHOR_SKIPPED;
    if (trust->injection->kind && !injection_is_broken(trust->injection))
        return ANCHOR_INJECTED;
    if (written == CA_BUNDLE_VALID)
        return ANCHOR_INLINE;
    if (trust->injection->kind || written == CA_BUNDLE_UNKNOWN || wiring_has_field_fault(wiring, caller->owner))
        return ANCHOR_UNKNOWN;
    if (trust->patcher)
        return ANCHOR_PATCHED;
    if (node_is_set(caller->url_at) && !*caller->url.service)
        return ANCHOR_SYSTEM;
    if (patcher_may_be_unseen(wiring, caller) || asks_unknown_injector(caller->owner))
        return ANCHOR_UNKNOWN;
    return caller->route.destination->shape == SERVICE_EXTERNAL_NAME ? ANCHOR_SYSTEM : ANCHOR_NONE;
}

static bool lacks_for_same_cause(const Link *source, const Link *secret, bool is_certificate)
{
    if (source->kind == KIND_SECRET)
        return equal(source->name, secret->name) && (source->near || !source->maker);
    if (secret->near)
        return source->near && secret->near->made_by == source->near;
    return !source->near && is_certificate;
}

bool holds_certificate(const Backend *backend, const Mount *mount, const Need *secret)
{
    return backend->certificate_mount ? mount == backend->certificate_mount
                                      : name_means(secret->link.name, MEANS_CERTIFICATE);
}

/* A Certificate or Secret that is not there is missed by the injector and by the pods. The first speaks for both. */
static void merge_missing_secret(const Caller *caller)
{
    const Link *source = &caller->trust.injection->source;
    if (source->state != LINK_MISSING || !caller->route.destination || caller->is_dormant)
        return;
    for_each (const Backend, backend, caller->route.destination->backends) {
        for_each (const Mount, mount, backend->pod->mounts) {
            for_each_ptr (Need, need, mount->secrets) {
                if (need->link.state == LINK_MISSING &&
                    lacks_for_same_cause(source, &need->link, holds_certificate(backend, mount, need)))
                    need->link.state = LINK_UNREACHED;
            }
        }
    }
}

void find_anchor(Wiring *wiring, Caller *caller)
{
    Trust *trust = &caller->trust;
    const Object *owner = caller->owner;
    bool by_olm = owner->made_by ||
                  (caller->kind == CALLER_CONVERSION && typed_get(wiring->handover->olm_converted, KEY(owner->name)));
    trust->ca_bundle_at = node_get(caller->client, "caBundle");
    trust->ca_bundle = ca_bundle_of(wiring, node_text(trust->ca_bundle_at));
    find_injections(wiring, caller, by_olm);
    trust->patcher = rbac_holder(wiring->linker.rbac, (Right){ACTION_CHANGE, owner->kind, "", owner->name}, NULL);
    trust->anchor = by_olm ? ANCHOR_OLM : choose_anchor(wiring, caller);
    trust->patches_other = trust->anchor == ANCHOR_PATCHED ? job_patches_other(wiring, caller) : NULL;
    trust->unused_right = trust->anchor == ANCHOR_NONE ? find_unused_right(wiring, owner->kind) : NULL;
    merge_missing_secret(caller);
}
