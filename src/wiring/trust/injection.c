/* The annotations that ask a controller to write a CA into a caller. */
#include "wiring/steps.h"

#include "base/similar.h"
#include "kube/names.h"

typedef struct {
    const char *key;
    InjectorKind kind;
} Injector;

/* In cert-manager's order: the first that is present wins, even if it fails. */
static const Injector INJECTORS[] = {
    {"cert-manager.io/inject-ca-from-secret", INJECT_SECRET},
    {"cert-manager.io/inject-ca-from", INJECT_CERTIFICATE},
    {"cert-manager.io/inject-apiserver-ca", INJECT_CLUSTER_CA},
    {"service.beta.openshift.io/inject-cabundle", INJECT_SERVICE_CA},
};
static const Injector CLUSTER_API_INJECTOR = {"runtime.cluster.x-k8s.io/inject-ca-from-secret", INJECT_SECRET};
static const char OPT_IN[] = "cert-manager.io/allow-direct-injection";

static bool has_retired_cert_manager(const Bundle *bundle)
{
    Objects certificates = bundle->of_kind[KIND_CERTIFICATE];
    return certificates.count && equal(certificates.items[0]->group, "certmanager.k8s.io");
}

static bool is_misspelling(const char *key, const char *right)
{
    bool is_cousin = name_means(key, MEANS_MISTAKEN_INJECTOR);
    return is_typing_slip(key, right) || (is_cousin && equal(text_after(key, '/'), text_after(right, '/')));
}

/* No working annotation is there. Is there one that was meant to be? */
static void find_misspelt(const Wiring *wiring, const Object *owner, Injection *injection)
{
    for_each_entry (entry, node_at(owner->root, "metadata.annotations")) {
        for (size_t i = 0; i < COUNT_OF(INJECTORS); i++) {
            if (!is_misspelling(entry.key, INJECTORS[i].key))
                continue;
            injection->kind = INJECTORS[i].kind;
            injection->annotation = entry;
            bool still_works =
                starts_with(entry.key, "service.alpha.")
                    ? owner->kind == KIND_API_SERVICE
                    : starts_with(entry.key, "certmanager.k8s.io/") && has_retired_cert_manager(wiring->bundle);
            if (!still_works) {
                injection->fault = format(wiring->arena, "no controller reads the annotation \"%s\" on a %s", entry.key,
                                          owner->kind_name);
                injection->mended_key = INJECTORS[i].key;
            }
            return;
        }
    }
}

static void find_annotation(const Wiring *wiring, const Object *owner, Injection *injection)
{
    bool is_extension = owner->kind == KIND_EXTENSION_CONFIG;
    for (size_t i = 0; i <= COUNT_OF(INJECTORS) && !injection->kind; i++) {
        const Injector *injector = i ? &INJECTORS[i - 1] : &CLUSTER_API_INJECTOR;
        injection->annotation = object_annotation(owner, injector->key);
        if (injection->annotation.kind == NODE_ABSENT || (!i && !is_extension))
            continue;
        injection->kind = injector->kind;
        if (is_extension && i)
            injection->fault =
                format(wiring->arena, "only Cluster API injects into an ExtensionConfig, and it reads \"%s\"",
                       CLUSTER_API_INJECTOR.key);
    }
    if (!injection->kind && !is_extension)
        find_misspelt(wiring, owner, injection);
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
        injection->source_fault = "OpenShift's service CA writes no ca.crt into it";
    else if ((maker && !by_certificate) ||
             (may_be_changed && !maker && !secret_value(wiring->arena, secret, "tls.crt", &value, &at)))
        return;
    else if (owner->kind != KIND_EXTENSION_CONFIG && !node_is(object_annotation(secret, OPT_IN), "true") &&
             !node_is(template, "true"))
        injection->source_fault = format(wiring->arena, "it lacks the annotation %s: \"true\"", OPT_IN);
    else if (!maker && !may_be_changed && !secret_value(wiring->arena, secret, "ca.crt", &value, &at) &&
             !is_variable(node_text(at)))
        injection->source_fault = "it has no key ca.crt, the only one that is injected";
}

/* A Certificate of that name is no mix-up of kinds if the name of its Secret is one slip away. */
static void prefer_issued_secret(const Wiring *wiring, Link *link)
{
    if (link->how != NEAR_KIND || link->kind != KIND_SECRET)
        return;
    const char *issued = text_at(link->near->root, "spec.secretName");
    const Object *secret = bundle_find(wiring->bundle, KIND_SECRET, link->near->namespace, issued);
    if (secret && is_typing_slip(link->name, issued)) {
        link->near = secret;
        link->how = NEAR_SLIP;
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
            format(wiring->arena, "\"%s\" is not of the form NAMESPACE/NAME, and there is no default namespace", value);
        if (named.count == 1 && !named.items[0]->namespace_guessed)
            injection->mended_value = format(wiring->arena, "%s/%s", named.items[0]->namespace, named.items[0]->name);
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

const Injection *injection_of(Wiring *wiring, const Object *owner)
{
    Injection *injection = typed_get(wiring->memo->injections, object_key(owner));
    if (injection)
        return injection;
    injection = typed_ensure(wiring->arena, wiring->memo->injections, object_key(owner));
    find_annotation(wiring, owner, injection);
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
