#include "checks/checks.h"

#include "base/date.h"

enum { CRD_CA_VALIDATED_FROM = 31 };

static const char *describe(const CaBundle *bundle)
{
    static const char *const faults[] = {
        [PEM_EMPTY] = "contains only a placeholder",
        [PEM_IS_DER] = "contains a certificate in DER format, but must be PEM",
        [PEM_IS_BASE64] = "is base64-encoded twice",
        [PEM_OTHER_BLOCK] = "contains PEM data, but no certificate",
        [PEM_DAMAGED] = "contains a corrupt certificate",
        [PEM_NOT_PEM] = "does not contain a PEM certificate",
    };
    return bundle->state == CA_BUNDLE_NOT_BASE64 ? "is not valid base64" : faults[bundle->pem];
}

/* LEVEL_OFF where an injector overwrites it in time. */
static Level invalid_level(const Wiring *wiring, const Caller *caller)
{
    const Trust *trust = &caller->trust;
    bool is_checked_on_apply =
        caller->kind == CALLER_CONVERSION && wiring->bundle->settings.release >= CRD_CA_VALIDATED_FROM;
    if (trust->ca_bundle->state == CA_BUNDLE_NOT_BASE64 || is_checked_on_apply)
        return LEVEL_ERROR;
    bool is_placeholder = trust->ca_bundle->pem == PEM_EMPTY || trust->ca_bundle->pem == PEM_NOT_PEM;
    if (trust->injection->kind || trust->anchor == ANCHOR_SKIPPED)
        return LEVEL_OFF;
    if (trust->anchor == ANCHOR_PATCHED || trust->anchor == ANCHOR_UNKNOWN)
        return is_placeholder ? LEVEL_OFF : LEVEL_WARNING;
    return caller_level(caller, certificate_level(wiring, LEVEL_ERROR));
}

void check_ca_bundle_invalid(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Caller, caller, wiring->callers) {
        const Trust *trust = &caller->trust;
        bool is_unreadable = trust->ca_bundle->state == CA_BUNDLE_NOT_BASE64;
        if ((!is_unreadable && trust->ca_bundle->state != CA_BUNDLE_NOT_CERTIFICATES) ||
            invalid_level(wiring, caller) == LEVEL_OFF)
            continue;
        Draft *draft = lint_report_cause(lint, cause_in(caller->owner, ""), invalid_level(wiring, caller),
                                         trust->ca_bundle_at, "caBundle %s", describe(trust->ca_bundle));
        draft_here(draft, "of %s", caller->title);
        if (is_unreadable)
            draft_symptom(draft, "the API server rejects the %s: illegal base64 data", caller->owner->kind_name);
        else if (caller->kind == CALLER_CONVERSION && wiring->bundle->settings.release >= CRD_CA_VALIDATED_FROM)
            draft_symptom(draft, "the CRD is not established without a real CA, and an update that replaces a real CA "
                                 "with this is rejected");
        if (trust->injection->kind || trust->patcher)
            draft_advice(draft, "remove caBundle: the injector adds it");
        draft_advice(draft, "write the CA's PEM certificate, base64-encoded once: base64 -w0 ca.crt");
        blame_caller(lint, draft, caller, "unable to load root certificates: unable to parse bytes as PEM block");
    }
}

static void report_dates(Lint *lint, const Caller *caller, Node at, const char *what, const CertificateFacts *facts)
{
    bool is_early = lint->wiring->bundle->settings.now < facts->not_before;
    /* The webhooks of one configuration share their CA. */
    Cause cause = equal(at.key, "caBundle") ? cause_in(caller->owner, "") : cause_here("");
    /* A controller that may rewrite the caBundle renews the certificates too. */
    Draft *draft =
        lint_report_cause(lint, cause, caller_level(caller, caller->trust.patcher ? LEVEL_WARNING : LEVEL_ERROR), at,
                          "%s %s %s", what, is_early ? "is not valid before" : "expired on",
                          date_format(lint->arena, is_early ? facts->not_before : facts->not_after));
    draft_label(draft, caller->name_at, "%s depends on it", caller->title);
    draft_advice(draft, "issue a new certificate, or let cert-manager renew it");
    blame_caller(lint, draft, caller, "x509: certificate has expired or is not yet valid");
}

void check_certificate_expired(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Caller, caller, wiring->callers) {
        const Trust *trust = &caller->trust;
        if (trust->anchor == ANCHOR_INLINE && !trust->ca_bundle->has_current_root) {
            report_dates(lint, caller, trust->ca_bundle_at, "the CA in caBundle", &trust->ca_bundle->newest);
            continue;
        }
        for_each (const Handshake, handshake, trust->handshakes) {
            const Verification *verification = &handshake->verification;
            if (handshake->result == HANDSHAKE_OUT_OF_DATE && verification->anchor_out_of_date)
                report_dates(lint, caller, node_or(trust->ca_bundle_at, trust->injection->annotation),
                             "the CA in caBundle", &verification->out_of_date);
            else if (handshake->result == HANDSHAKE_OUT_OF_DATE)
                report_dates(lint, caller, handshake->served->written,
                             format(lint->arena, "a certificate in %s", title_of(lint, handshake->served->secret)),
                             &verification->out_of_date);
        }
    }
}

void check_ca_bundle_reset(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Caller, caller, wiring->callers) {
        const Trust *trust = &caller->trust;
        bool is_reported_as_invalid = (trust->ca_bundle->state == CA_BUNDLE_NOT_BASE64 ||
                                       trust->ca_bundle->state == CA_BUNDLE_NOT_CERTIFICATES) &&
                                      invalid_level(wiring, caller) != LEVEL_OFF;
        if (trust->anchor != ANCHOR_INJECTED || trust->ca_bundle_at.kind == NODE_ABSENT ||
            !*caller->owner->template_path || is_reported_as_invalid)
            continue;
        Draft *draft = lint_report_cause(lint, cause_in(caller->owner, ""), LEVEL_NOTE, trust->ca_bundle_at,
                                         "the template sets the caBundle of %s, which is also injected",
                                         title_of(lint, caller->owner));
        draft_label(draft, trust->injection->annotation, "this injects the CA");
        draft_symptom(draft, "each upgrade resets the CA, and calls fail until it is injected again");
        draft_advice(draft, "omit the caBundle key when the CA is injected");
    }
}
