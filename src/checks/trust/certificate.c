/* cert-manager's Certificates, as far as a caller depends on them. */
#include "checks/checks.h"

#include "kube/names.h"

static void report_wrong_group(Lint *lint, const Issuance *issuance)
{
    Node group = node_at(issuance->certificate->root, "spec.issuerRef.group");
    Draft *draft =
        lint_report(lint, LEVEL_ERROR, group, "%s refers to an issuer in the group \"%s\", which no controller handles",
                    title_of(lint, issuance->certificate), node_text(group));
    draft_here(draft, "cert-manager expects an external issuer to handle this");
    draft_symptom(draft, "the Certificate never becomes ready, so its Secret is never written");
    draft_advice(draft, "write \"%s\"", issuance->meant_group);
    draft_replace(draft, group, issuance->meant_group);
    lint_attach(lint, draft, issuance);
}

void check_issuer_not_found(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Issuance, issuance, wiring->issuances) {
        if (issuance->meant_group)
            report_wrong_group(lint, issuance);
        const Link *link = issuance->issuer.state == LINK_MISSING ? &issuance->issuer : &issuance->ca_secret;
        if (link->state != LINK_MISSING)
            continue;
        Level usual = link->kind == KIND_CLUSTER_ISSUER ? LEVEL_NOTE
                      : link->kind == KIND_SECRET       ? LEVEL_WARNING
                                                        : LEVEL_ERROR;
        Draft *draft = report_missing(
            lint, missing_level(link, usual, link->kind == KIND_SECRET ? LEVEL_NOTE : LEVEL_WARNING), link);
        draft_here(draft, "%s needs this to be signed", title_of(lint, issuance->certificate));
        if (link->kind == KIND_SECRET)
            draft_symptom(draft, "nothing is issued: Error getting keypair for CA issuer: secrets \"%s\" not found",
                          link->name);
        draft_symptom(draft, "nothing is issued: Referenced \"%s\" does not exist", kind_info(link->kind)->name);
        Node kind = node_at(issuance->certificate->root, "spec.issuerRef.kind");
        if (link->how == NEAR_KIND && link->kind != KIND_SECRET) {
            draft_label(draft, kind,
                        node_is_set(kind) ? "it refers to this kind" : "with no kind, it refers to an Issuer");
            draft_replace(draft, kind, link->near->kind_name);
        }
        offer_near_miss(draft, link);
        lint_attach(lint, draft, issuance);
    }
}

static Draft *report_rejection(Lint *lint, const Object *object, const Rejection *rejection)
{
    const char *value = node_text(rejection->at), *release = lint->wiring->bundle->settings.guessed_release_name;
    const char *fault = rejection->meant ? format(lint->arena, "does not allow \"%s\"", value) : rejection->fault;
    /* Capitals alone, as in ECDSA256, make no placeholder here. */
    bool is_doubtful = (*release && contains(value, release) && ends_with(rejection->field, "commonName")) ||
                       (is_placeholder(value) && strpbrk(value, "_$<") && !rejection->meant);
    /* With a switch of ours, the chart may expect the user to fill that in. */
    Level level = lint->values_guessed && !*value && !rejection->at.count ? LEVEL_NOTE : LEVEL_ERROR;
    Draft *draft = lint_report_cause(
        lint, cause_resting_on(cause_here(""), is_doubtful ? CERTAINTY_ASSUMED : CERTAINTY_STATED), level,
        rejection->at, "cert-manager rejects %s: %s %s", title_of(lint, object), rejection->field, fault);
    draft->refusal.text = rejection->schema_error ? format(lint->arena, "%s.%s \"%s\" is invalid", object->kind_name,
                                                           object->group, object->name)
                                                  : "admission webhook \"webhook.cert-manager.io\" denied the request";
    if (rejection->schema_error)
        draft_symptom(draft, "%s: %s: %s", draft->refusal.text, rejection->field, rejection->schema_error);
    draft_symptom(draft, "%s", draft->refusal.text);
    if (rejection->meant) {
        draft_advice(draft, "write \"%s\"", rejection->meant);
        draft_replace(draft, rejection->at, rejection->meant);
    }
    if (equal(rejection->at.key, "commonName"))
        draft_advice(draft, "remove commonName: clients read only dnsNames");
    draft_advice(draft, "%s %s", node_is_set(rejection->at) ? "correct" : "set", rejection->field);
    return draft;
}

static void report_key_pair(Lint *lint, const Issuance *issuance)
{
    const KeyPairFault *pair = &issuance->key_pair;
    Level level = !pair->is_blank ? LEVEL_ERROR : lint->values_guessed ? LEVEL_NOTE : LEVEL_WARNING;
    Draft *draft =
        lint_report(lint, level, issuance->ca_secret.from, "%s signs with %s, which %s",
                    title_of(lint, issuance->issuer.target), title_of(lint, issuance->ca_secret.target), pair->fault);
    draft_label(draft, pair->at, "the issuer reads this");
    draft_symptom(draft, "nothing is issued: Error getting keypair for CA issuer: %s", pair->error);
    draft_advice(draft, "put the CA's certificate in tls.crt, and its private key in tls.key");
    lint_attach(lint, draft, issuance);
}

static void report_rejected_issuer(Lint *lint, const Issuance *issuance)
{
    Draft *draft = report_rejection(lint, issuance->issuer.target, &issuance->issuer_rejection);
    draft_label(draft, issuance->issuer.from, "%s waits for it", title_of(lint, issuance->certificate));
    lint_attach(lint, draft, issuance);
}

static void report_empty_issuer(Lint *lint, const Issuance *issuance)
{
    const Object *issuer = issuance->issuer.target;
    Node spec = node_get(issuer->root, "spec");
    Draft *draft = lint_report(lint, LEVEL_ERROR, spec, "%s does not set an issuer type", title_of(lint, issuer));
    for_each_entry (entry, spec)
        draft_label(draft, node_key(entry), "the API server drops this");
    draft_label(draft, issuance->issuer.from, "%s waits for it", title_of(lint, issuance->certificate));
    draft_symptom(draft, "at least one issuer must be configured");
    draft_advice(draft, "write `selfSigned: {}`, including the braces, or another issuer type");
    lint_attach(lint, draft, issuance);
}

void check_issuer_cannot_sign(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Issuance, issuance, wiring->issuances) {
        const Object *signer = issuance->unfit_signer;
        if (issuance->issuer_is_empty)
            report_empty_issuer(lint, issuance);
        if (issuance->issuer_rejection.fault)
            report_rejected_issuer(lint, issuance);
        if (issuance->key_pair.fault)
            report_key_pair(lint, issuance);
        if (!signer)
            continue;
        bool is_circular = signer == issuance->certificate;
        Draft *draft = lint_report(lint, LEVEL_ERROR, issuance->ca_secret.from, "%s signs with %s, which %s",
                                   title_of(lint, issuance->issuer.target), title_of(lint, signer),
                                   is_circular ? "needs the same issuer to be issued" : "is not a CA");
        if (is_circular)
            draft_label(draft, issuance->issuer.from, "this waits for the issuer");
        else
            draft_label(draft, node_or(node_at(signer->root, "spec.isCA"), object_name_node(signer)),
                        "this does not have `isCA: true`");
        if (is_circular)
            draft_symptom(draft, "nothing is issued: Error getting keypair for CA issuer: secrets \"%s\" not found",
                          node_text(issuance->ca_secret.from));
        draft_symptom(draft, "nothing is issued: Error getting keypair for CA issuer: certificate is not a CA");
        draft_advice(draft, "sign with a Certificate that has `isCA: true` and a selfSigned issuer");
        lint_attach(lint, draft, issuance);
    }
}

void check_certificate_invalid(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Issuance, issuance, wiring->issuances)
        if (issuance->rejection.fault)
            lint_attach(lint, report_rejection(lint, issuance->certificate, &issuance->rejection), issuance);
}

void check_secret_claimed_twice(Lint *lint, const Wiring *wiring)
{
    for_each (const SecretContest, contest, wiring->contests) {
        Draft *draft = lint_report(lint, LEVEL_ERROR, contest->second_at, "both %s and %s write to %s",
                                   title_of(lint, contest->first), title_of(lint, contest->second),
                                   title_of(lint, contest->secret));
        draft_label(draft, contest->first_at, "first used here");
        draft_symptom(draft, "the Secret contains only one of the certificates, and calls that expect the other fail");
        draft_advice(draft, "use a separate Secret for each");
        lint_attach(lint, draft, contest->secret);
    }
}
