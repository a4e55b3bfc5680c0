#include "checks/trust/certgen.h"

static const char UNKNOWN_AUTHORITY[] = "x509: certificate signed by unknown authority";

#define for_each_injection_of(injection, caller, wiring)                                                               \
    for_each_ptr (Caller, caller, (wiring)->callers)                                                                   \
        for_each_injection (injection, &caller->trust)

/* A caBundle that we could not verify may still work. */
static Level injection_level(const Caller *caller, const Injection *injection, Level level)
{
    if (injection_is_spare(&caller->trust, injection))
        return LEVEL_NOTE;
    return caller->trust.anchor == ANCHOR_INLINE ? MIN(level, LEVEL_WARNING) : caller_level(caller, level);
}

static void blame(Lint *lint, Draft *draft, const Caller *caller, const Injection *injection)
{
    if (injection == caller->trust.second_injection) {
        draft_label(draft, caller->trust.injection->annotation, "this annotation works");
        draft_symptom(draft, "calls work, because another controller injects the CA");
    } else if (caller->trust.anchor == ANCHOR_INLINE || caller->trust.anchor == ANCHOR_SKIPPED) {
        draft_symptom(draft, "nothing is injected, and %s keeps its current value", caller->title);
    }
    if (injection_is_spare(&caller->trust, injection))
        draft_advice(draft, "remove the annotation: it is not needed");
    blame_caller(lint, draft, caller, UNKNOWN_AUTHORITY);
}

void check_inject_annotation_invalid(Lint *lint, const Wiring *wiring)
{
    for_each_injection_of (injection, caller, wiring) {
        if (!injection->fault)
            continue;
        bool is_switched_off =
            caller->trust.anchor == ANCHOR_INLINE && !injection->meant_key && !injection->meant_value;
        Node at = injection->meant_key ? node_key(injection->annotation) : injection->annotation;
        Draft *draft = lint_report(lint, is_switched_off ? LEVEL_NOTE : injection_level(caller, injection, LEVEL_ERROR),
                                   at, "no CA is injected: %s", injection->fault);
        draft_here(draft, "on %s", title_of(lint, caller->owner));
        if (!injection->meant_key)
            draft_lacks(draft, (Lack){"inject-ca-from", caller->owner->kind_name, caller->owner->name});
        const char *fixed = injection->meant_key ? injection->meant_key : injection->meant_value;
        if (fixed && !injection_is_spare(&caller->trust, injection)) {
            draft_advice(draft, "write \"%s\"", fixed);
            draft_replace(draft, at, fixed);
        }
        blame(lint, draft, caller, injection);
    }
}

void check_inject_source_not_found(Lint *lint, const Wiring *wiring)
{
    for_each_injection_of (injection, caller, wiring) {
        const Link *link = &injection->source;
        if (link->state != LINK_MISSING)
            continue;
        /* Controllers often make their own CA Secret, and users supply one. */
        Level level = link->kind == KIND_SECRET ? missing_level(link, LEVEL_WARNING, LEVEL_NOTE)
                                                : missing_level(link, LEVEL_ERROR, LEVEL_WARNING);
        Draft *draft = report_missing(
            lint,
            link->near && !injection_is_spare(&caller->trust, injection)
                ? caller_level(caller, level)
                : injection_level(caller, injection, set_up_level(caller, certificate_level(wiring, level))),
            link);
        draft_here(draft, "the CA of %s is injected from this", title_of(lint, caller->owner));
        if (link->near && link->near_is_only && !injection_is_spare(&caller->trust, injection) &&
            link->how != NEAR_KIND)
            draft_replace(draft, link->from, format(lint->arena, "%s/%s", link->near->namespace, link->near->name));
        blame(lint, draft, caller, injection);
    }
}

void check_inject_source_unusable(Lint *lint, const Wiring *wiring)
{
    for_each_injection_of (injection, caller, wiring) {
        if (!injection->source_fault)
            continue;
        Draft *draft = lint_report_cause(lint, cause_in(injection->source.target, ""),
                                         injection_level(caller, injection, LEVEL_ERROR), injection->annotation,
                                         "no CA is injected from %s: %s", title_of(lint, injection->source.target),
                                         injection->source_fault);
        draft_label(draft, injection->source_fault_at, "the Secret");
        draft_advice(draft, "fix the Secret, or inject from a Certificate with cert-manager.io/inject-ca-from");
        blame(lint, draft, caller, injection);
    }
}

void check_issuer_without_ca(Lint *lint, const Wiring *wiring)
{
    for_each_injection_of (injection, caller, wiring) {
        const Issuance *issuance = injection->issuance;
        if (!issuance || issuance->type != ISSUER_ACME)
            continue;
        /* Behind a url, the system's roots stand in for the CA that never comes. */
        Draft *draft = lint_report_cause(
            lint, cause_in(issuance->issuer.target, ""),
            node_is_set(caller->url_at) ? LEVEL_NOTE : injection_level(caller, injection, LEVEL_ERROR),
            issuance->issuer.from, "%s is an ACME issuer, which does not provide a CA to inject",
            title_of(lint, issuance->issuer.target));
        draft_label(draft, node_at(issuance->issuer.target->root, "spec.acme"), "it does not write ca.crt");
        draft_label(draft, injection->annotation, "%s waits for that CA", title_of(lint, caller->owner));
        draft_advice(draft, "use a selfSigned or ca issuer: public CAs do not sign names that end in .svc");
        blame(lint, draft, caller, injection);
    }
}

static const ServingCertificate *issued_certificate(const Caller *caller)
{
    for_each (const Handshake, handshake, caller->trust.handshakes)
        if (handshake->served && handshake->served->secret->made_by && handshake->served->is_known &&
            handshake->served->secret->made_by->kind != KIND_WORKLOAD && handshake->result != HANDSHAKE_WRONG_NAME)
            return handshake->served;
    return NULL;
}

/* Something is there to write the CA, and the manifests show that it does not. */
static void check_idle_injector(Lint *lint, const Caller *caller)
{
    const Trust *trust = &caller->trust;
    Draft *draft = NULL;
    if (trust->unpatched) {
        draft = report_unpatched(lint, caller);
    } else if (trust->patches_other) {
        draft = lint_report_cause(lint, cause_in(caller->owner, "job"), LEVEL_WARNING, trust->patches_other->at,
                                  "the Job that writes the CA is not configured to patch %s",
                                  title_of(lint, caller->owner));
        draft_label(draft, object_name_node(caller->owner), "this does not get a CA");
        draft_advice(draft, "pass the name \"%s\" to the Job", caller->owner->name);
    } else if (trust->anchor == ANCHOR_INJECTED && caller->owner->is_live &&
               trust->ca_bundle->state == CA_BUNDLE_ABSENT) {
        draft = lint_report(lint, LEVEL_WARNING, trust->injection->annotation, "no CA has been injected into %s",
                            title_of(lint, caller->owner));
        draft_label(draft, caller->client, "this has no caBundle");
        draft_advice(draft, "check that the injector runs, and that the certificate has been issued");
    }
    if (draft)
        blame_caller(lint, draft, caller, UNKNOWN_AUTHORITY);
}

/* The pods mount their certificate from a Secret that nothing makes. Whoever brings it may set the CA too. */
static bool awaits_certificate(const Caller *caller)
{
    if (!caller->route.destination)
        return false;
    for_each (const Backend, backend, caller->route.destination->backends)
        for_each (const Mount, mount, backend->pod->mounts)
            for_each_ptr (Need, need, mount->secrets)
                if (need->link.state == LINK_MISSING && !need->link.near && holds_certificate(backend, mount, need))
                    return true;
    return false;
}

void label_unused_right(Draft *draft, const UnusedRight *right)
{
    if (!node_is_set(right->rule))
        return;
    draft_label(draft, right->rule, "this rule does not let any workload update it");
    if (equal(right->rule.key, "resourceNames"))
        draft_label(draft, node_item(right->rule, 0), "it applies only to this name");
    draft_label(draft, right->binding, "that role is bound here");
}

void check_ca_missing(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Caller, caller, wiring->callers) {
        const Trust *trust = &caller->trust;
        const ServingCertificate *issued = issued_certificate(caller);
        bool is_absent = trust->anchor == ANCHOR_NONE && trust->ca_bundle->state == CA_BUNDLE_ABSENT;
        if (!is_absent && !(trust->anchor == ANCHOR_PATCHED && issued && !trust->certgen)) {
            check_idle_injector(lint, caller);
            continue;
        }
        bool is_certain = is_absent && !caller->owner->is_live && !awaits_certificate(caller);
        Level level = lint->values_guessed && !issued ? LEVEL_NOTE : is_certain ? LEVEL_ERROR : LEVEL_WARNING;
        /* An issued certificate needs an annotation on each object. Without one, a right or a Job serves them all. */
        Cause cause = cause_in(issued ? caller->owner : caller->route.service.target, "");
        Draft *draft =
            lint_report_cause(lint, cause, caller_level(caller, certificate_level(wiring, level)), caller->client,
                              "no CA is configured for calls to %s", title_of(lint, caller->route.service.target));
        draft_here(draft, "%s has no caBundle", caller->title);
        draft_label(draft, object_name_node(caller->owner), "this has no annotation that injects a CA");
        if (issued)
            draft_lacks(draft, (Lack){"inject-ca-from", caller->owner->kind_name, caller->owner->name});
        const Object *maker = issued ? issued->secret->made_by : NULL;
        if (maker)
            draft_label(draft, object_name_node(maker), "the pods use a certificate that is issued for this");
        if (maker && maker->kind == KIND_CERTIFICATE && caller->kind != CALLER_EXTENSION)
            draft_advice(draft, "add the annotation cert-manager.io/inject-ca-from: %s/%s", maker->namespace,
                         maker->name);
        else if (maker && maker->kind == KIND_SERVICE)
            draft_advice(draft, "add the annotation service.beta.openshift.io/inject-cabundle: \"true\"");
        if (trust->unused_right)
            label_unused_right(draft, trust->unused_right);
        draft_advice(
            draft,
            "set caBundle, add a CA injection annotation, or allow the controller that writes the CA to update the %s",
            caller->owner->kind_name);
        blame_caller(lint, draft, caller, UNKNOWN_AUTHORITY);
    }
}
