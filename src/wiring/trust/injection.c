/* The annotations that ask a controller to write a CA into a caller. */
#include "wiring/steps.h"

#include "base/similar.h"
#include "kube/names.h"

typedef struct {
    const char *key;
    InjectorKind kind;
} Injector;

/* The annotations of one controller, in its order: the first that is present wins, even if it fails. */
static const Injector CERT_MANAGER[] = {{"cert-manager.io/inject-ca-from-secret", INJECT_SECRET},
                                        {"cert-manager.io/inject-ca-from", INJECT_CERTIFICATE},
                                        {"cert-manager.io/inject-apiserver-ca", INJECT_CLUSTER_CA},
                                        {0}};
static const Injector SERVICE_CA[] = {{"service.beta.openshift.io/inject-cabundle", INJECT_SERVICE_CA}, {0}};
static const Injector CLUSTER_API[] = {{"runtime.cluster.x-k8s.io/inject-ca-from-secret", INJECT_SECRET}, {0}};
static const char OPT_IN[] = "cert-manager.io/allow-direct-injection";

static bool has_retired_cert_manager(const Bundle *bundle)
{
    Objects certificates = bundle->of_kind[KIND_CERTIFICATE];
    return certificates.count && equal(certificates.items[0]->group, "certmanager.k8s.io");
}

static bool is_misspelling(const char *key, const char *right)
{
    bool is_cousin = name_means(key, MEANS_MISTAKEN_INJECTOR);
    return is_typo(key, right) || (is_cousin && equal(text_after(key, '/'), text_after(right, '/')));
}

/* No working annotation is there. Is there one that was meant to be? */
static void find_misspelt(const Wiring *wiring, const Object *owner, const Injector *controller, Injection *injection)
{
    for_each_entry (entry, node_at(owner->root, "metadata.annotations")) {
        for (const Injector *injector = controller; injector->key; injector++) {
            if (!is_misspelling(entry.key, injector->key))
                continue;
            injection->kind = injector->kind;
            injection->annotation = entry;
            bool still_works =
                starts_with(entry.key, "service.alpha.")
                    ? owner->kind == KIND_API_SERVICE
                    : starts_with(entry.key, "certmanager.k8s.io/") && has_retired_cert_manager(wiring->bundle);
            if (!still_works) {
                injection->fault = format(wiring->arena, "no controller reads the annotation \"%s\" on a %s", entry.key,
                                          owner->kind_name);
                injection->meant_key = injector->key;
            }
            return;
        }
    }
}

static void find_annotation(const Wiring *wiring, const Object *owner, const Injector *controller, Injection *injection)
{
    bool is_extension = owner->kind == KIND_EXTENSION_CONFIG;
    for (const Injector *injector = controller; injector->key && !injection->kind; injector++) {
        injection->annotation = object_annotation(owner, injector->key);
        injection->kind = injection->annotation.kind == NODE_ABSENT ? INJECT_NONE : injector->kind;
    }
    if (injection->kind && is_extension && controller != CLUSTER_API)
        injection->fault = format(
            wiring->arena, "only Cluster API injects into an ExtensionConfig, and it reads \"%s\"", CLUSTER_API->key);
    if (!injection->kind && !is_extension)
        find_misspelt(wiring, owner, controller, injection);
}

static void check_secret_source(Wiring *wiring, const Object *owner, Injection *injection)
{
    const Object *secret = injection->source.target, *maker = secret->made_by;
    bool by_certificate = maker && maker->kind == KIND_CERTIFICATE;
    injection->issuance = by_certificate ? issuance_of(wiring, maker) : NULL;
    injection->source_fault_at = object_name_node(secret);
    Node template =
        by_certificate ? node_get(node_at(maker->root, "spec.secretTemplate.annotations"), OPT_IN) : (Node){0};
    bool may_be_changed =
        rbac_holder(wiring->linker.rbac, (Right){ACTION_CHANGE, KIND_SECRET, secret->namespace, secret->name}, NULL);
    Str value;
    Node at;
    if (maker && maker->kind == KIND_SERVICE)
        injection->source_fault = "OpenShift's service CA does not write ca.crt into it";
    else if ((maker && !by_certificate) ||
             (may_be_changed && !maker && !secret_value(wiring->arena, secret, "tls.crt", &value, &at)))
        return;
    else if (owner->kind != KIND_EXTENSION_CONFIG && !node_is(object_annotation(secret, OPT_IN), "true") &&
             !node_is(template, "true"))
        injection->source_fault = format(wiring->arena, "it does not have the annotation %s: \"true\"", OPT_IN);
    else if (!maker && !may_be_changed && !secret_value(wiring->arena, secret, "ca.crt", &value, &at) &&
             !is_variable(node_text(at)))
        injection->source_fault = "it has no key ca.crt, which is the only key that is injected";
}

/* A Certificate of that name is no mix-up of kinds if the name of its Secret differs by a typo. */
static void prefer_issued_secret(const Wiring *wiring, Link *link)
{
    if (link->how != NEAR_KIND || link->kind != KIND_SECRET)
        return;
    const char *issued = text_at(link->near->root, "spec.secretName");
    const Object *secret = bundle_find(wiring->bundle, KIND_SECRET, link->near->namespace, issued);
    if (secret && is_typo(link->name, issued)) {
        link->near = secret;
        link->how = NEAR_TYPO;
    }
}

static void follow_source(Wiring *wiring, const Object *owner, Injection *injection)
{
    const char *value = node_text(injection->annotation), *name = text_after(value, '/');
    Kind kind = injection->kind == INJECT_SECRET ? KIND_SECRET : KIND_CERTIFICATE;
    bool stands_in = is_variable(value) || is_placeholder(value);
    if (!stands_in && (!*name || *value == '/' || strchr(name, '/'))) {
        Objects named = bundle_named(wiring->bundle, kind, *name ? name : value);
        injection->fault =
            format(wiring->arena, "\"%s\" is not in the form NAMESPACE/NAME, and there is no default namespace", value);
        if (named.count == 1 && !named.items[0]->namespace_guessed)
            injection->meant_value = format(wiring->arena, "%s/%s", named.items[0]->namespace, named.items[0]->name);
        return;
    }
    injection->source =
        link_resolve(&wiring->linker, (Reference){kind, text_before(wiring->arena, value, '/'), *name ? name : value,
                                                  injection->annotation, injection->annotation, owner, NULL, NULL});
    prefer_issued_secret(wiring, &injection->source);
    if (injection->source.target && kind == KIND_CERTIFICATE)
        injection->issuance = issuance_of(wiring, injection->source.target);
    else if (injection->source.target)
        check_secret_source(wiring, owner, injection);
}

static const Injection *injection_by(Wiring *wiring, const Object *owner, const Injector *controller)
{
    Key key = KEY(owner->kind_name, owner->name, controller->key);
    Injection *injection = typed_get(wiring->memo->injections, key);
    if (injection)
        return injection;
    injection = typed_ensure(wiring->arena, wiring->memo->injections, key);
    find_annotation(wiring, owner, controller, injection);
    const char *value = node_text(injection->annotation);
    if (!injection->kind || injection->fault)
        return injection;
    if (injection->kind == INJECT_SECRET || injection->kind == INJECT_CERTIFICATE)
        follow_source(wiring, owner, injection);
    else if (equal_ignoring_case(value, "false"))
        injection->kind = INJECT_NONE;
    else if (!is_variable(value) &&
             !(injection->kind == INJECT_SERVICE_CA ? equal_ignoring_case(value, "true") : equal(value, "true")))
        injection->fault = format(wiring->arena, "the value of \"%s\" must be \"true\"", injection->annotation.key);
    return injection;
}

bool injection_is_broken(const Injection *injection)
{
    LinkState source = injection->source.state;
    return injection->fault || injection->source_fault || source == LINK_MISSING || source == LINK_PLACEHOLDER ||
           (injection->issuance && injection->issuance->type == ISSUER_ACME);
}

/* The controllers work independently. The one that issues the served certificate is the one that the caller needs. */
static bool needs_service_ca(const Caller *caller, const Injection *service_ca, const Injection *other)
{
    const Object *service = caller->route.service.target;
    if (!service_ca->kind || !other->kind)
        return service_ca->kind;
    if (service && !*node_text(service_ca_secret(service)))
        return false;
    return injection_is_broken(other) && (service || !injection_is_broken(service_ca));
}

void find_injections(Wiring *wiring, Caller *caller, bool is_set_by_olm)
{
    static const Injection none, no_second;
    const Object *owner = caller->owner;
    Trust *trust = &caller->trust;
    /* An OLM bundle cannot hold a Certificate, and a conversion without its Service fails before it needs a CA. */
    bool is_olm_bundle = wiring->bundle->settings.is_olm_layout;
    trust->injection = &none;
    trust->second_injection = &no_second;
    if (is_set_by_olm || (is_olm_bundle && caller->route.service.state == LINK_MISSING))
        return;
    const Injection *service_ca = injection_by(wiring, owner, SERVICE_CA);
    const Injection *other = owner->kind == KIND_EXTENSION_CONFIG ? injection_by(wiring, owner, CLUSTER_API) : &none;
    if (!other->kind && !is_olm_bundle)
        other = injection_by(wiring, owner, CERT_MANAGER);
    bool by_service_ca = needs_service_ca(caller, service_ca, other);
    trust->injection = by_service_ca ? service_ca : other;
    if (!injection_is_broken(trust->injection))
        trust->second_injection = by_service_ca ? other : service_ca;
}
