/* cert-manager's Certificates, as far as a caller depends on them. */
#include "checks/checks.h"

#include "kube/names.h"

void check_issuer_not_found(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Issuance, issuance, wiring->issuances) {
        const Link *link = issuance->issuer.state == LINK_MISSING ? &issuance->issuer : &issuance->ca_secret;
        if (link->state != LINK_MISSING)
            continue;
        Level usual = link->kind == KIND_CLUSTER_ISSUER ? LEVEL_NOTE
                      : link->kind == KIND_SECRET       ? LEVEL_WARNING
                                                        : LEVEL_ERROR;
        Draft *draft = report_missing(
            lint, missing_level(link, usual, link->kind == KIND_SECRET ? LEVEL_NOTE : LEVEL_WARNING), link);
        draft_here(draft, "%s is to be signed with this", title_of(lint, issuance->certificate));
        if (link->kind == KIND_SECRET)
            draft_symptom(draft, "nothing is issued: Error getting keypair for CA issuer: secrets \"%s\" not found",
                          link->name);
        draft_symptom(draft, "nothing is issued: Referenced \"%s\" does not exist", kind_info(link->kind)->name);
        Node kind = node_at(issuance->certificate->root, "spec.issuerRef.kind");
        if (link->how == NEAR_KIND && link->kind != KIND_SECRET) {
            draft_label(draft, kind,
                        node_is_set(kind) ? "it asks for this kind" : "with no kind, it asks for an Issuer");
            draft_replace(draft, kind, link->near->kind_name);
        }
        offer_near_miss(draft, link);
        lint_attach(lint, draft, issuance);
    }
}

static void report_empty_issuer(Lint *lint, const Issuance *issuance)
{
    const Object *issuer = issuance->issuer.target;
    Node spec = node_get(issuer->root, "spec");
    Draft *draft = lint_report(lint, LEVEL_ERROR, spec, "%s does not say how it signs", title_of(lint, issuer));
    for_each_entry (entry, spec)
        draft_label(draft, node_key(entry), "the API server drops this");
    draft_label(draft, issuance->issuer.from, "%s waits for it", title_of(lint, issuance->certificate));
    draft_symptom(draft, "at least one issuer must be configured");
    draft_advice(draft, "write `selfSigned: {}`, braces included, or another kind of signer");
    lint_attach(lint, draft, issuance);
}

void check_issuer_cannot_sign(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Issuance, issuance, wiring->issuances) {
        const Object *signer = issuance->unfit_signer;
        if (issuance->issuer_is_empty)
            report_empty_issuer(lint, issuance);
        if (!signer)
            continue;
        bool is_circular = signer == issuance->certificate;
        Draft *draft = lint_report(lint, LEVEL_ERROR, issuance->ca_secret.from, "%s signs with %s, which %s",
                                   title_of(lint, issuance->issuer.target), title_of(lint, signer),
                                   is_circular ? "it is to issue itself" : "is no CA");
        if (is_circular)
            draft_label(draft, issuance->issuer.from, "this waits for the issuer");
        else
            draft_label(draft, node_or(node_at(signer->root, "spec.isCA"), object_name_node(signer)),
                        "this lacks `isCA: true`");
        if (is_circular)
            draft_symptom(draft, "nothing is issued: Error getting keypair for CA issuer: secrets \"%s\" not found",
                          node_text(issuance->ca_secret.from));
        draft_symptom(draft, "nothing is issued: Error getting keypair for CA issuer: certificate is not a CA");
        draft_advice(draft, "sign with a Certificate that has `isCA: true` and a selfSigned issuer");
        lint_attach(lint, draft, issuance);
    }
}

/* A Go duration in seconds; `fallback` if there is none, and -1 if it is none. */
static double seconds_of(Node node, double fallback)
{
    const char *at = node_text(node);
    double total = 0;
    if (!*at || is_variable(at))
        return fallback;
    while (*at) {
        if (!is_digit(*at))
            return -1;
        char *unit;
        double amount = strtod(at, &unit);
        if (!*unit || !strchr("hmsun", *unit))
            return -1;
        bool is_fraction = unit[1] == 's';
        total += is_fraction ? 0 : amount * (*unit == 'h' ? 3600 : *unit == 'm' ? 60 : 1);
        at = unit + 1 + is_fraction;
    }
    return total;
}

static const char *lifetime_fault(Node spec, Node *at)
{
    enum { MINUTE = 60, HOUR = 3600, DEFAULT_DURATION = 90 * 24 * HOUR };
    double duration = seconds_of(*at = node_get(spec, "duration"), DEFAULT_DURATION);
    if (duration < HOUR)
        return duration < 0 ? "its duration must be written in h, m and s" : "its duration must be at least 1h";
    double renewal = seconds_of(*at = node_get(spec, "renewBefore"), 5 * MINUTE);
    if (renewal < 5 * MINUTE || renewal >= duration)
        return renewal < 0 ? "its renewBefore must be written in h, m and s"
                           : "its renewBefore must be at least 5m, and less than its duration";
    return node_is_set(*at) && node_is_set(node_get(spec, "renewBeforePercentage"))
               ? "it has both renewBefore and renewBeforePercentage"
               : NULL;
}

static const char *key_fault(Node spec, Node *at)
{
    const char *algorithm = node_text_or(node_at(spec, "privateKey.algorithm"), "RSA");
    int64_t size = node_integer(*at = node_at(spec, "privateKey.size"), 0);
    if (size && equal(algorithm, "RSA") && (size < 2048 || size > 8192))
        return "an RSA key must have 2048 to 8192 bits";
    return size && equal(algorithm, "ECDSA") && size != 256 && size != 384 && size != 521
               ? "an ECDSA key must have 256, 384 or 521 bits"
               : NULL;
}

static const char *certificate_fault(Arena *arena, const Issuance *issuance, Node *at)
{
    Node spec = node_get(issuance->certificate->root, "spec");
    const char *common_name = node_text(*at = node_get(spec, "commonName"));
    if (strlen(common_name) > 64 && !is_variable(common_name))
        return format(arena, "its commonName has %zu bytes, and at most 64 are allowed", strlen(common_name));
    if (!issuance->has_subject)
        return "it has neither dnsNames nor any other name";
    if (!*node_text(*at = node_get(spec, "secretName")))
        return "it has no secretName";
    if (!*node_text(*at = node_at(spec, "issuerRef.name")))
        return "its issuerRef has no name";
    const char *kind = node_text(*at = node_at(spec, "issuerRef.kind"));
    if (*kind && !is_variable(kind) && !is_one_of(kind, "Issuer ClusterIssuer") &&
        equal(node_text_or(node_at(spec, "issuerRef.group"), "cert-manager.io"), "cert-manager.io"))
        return "the kind of its issuer must be Issuer or ClusterIssuer, unless issuerRef names another group";
    const char *fault = lifetime_fault(spec, at);
    return fault ? fault : key_fault(spec, at);
}

void check_certificate_invalid(Lint *lint, const Wiring *wiring)
{
    const char *release = wiring->bundle->settings.guessed_release_name;
    for_each_ptr (Issuance, issuance, wiring->issuances) {
        Node at;
        const char *fault = wiring_has_field_fault(wiring, issuance->certificate)
                                ? NULL
                                : certificate_fault(lint->arena, issuance, &at);
        if (!fault)
            continue;
        Certainty certainty = *release && contains(node_text(at), release) ? CERTAINTY_ASSUMED : CERTAINTY_STATED;
        /* With a switch of ours, the chart may expect the user to fill that in. */
        Level level = lint->values_guessed && !node_is_set(at) ? LEVEL_NOTE : LEVEL_ERROR;
        Draft *draft = lint_report_cause(lint, cause_resting_on(cause_here(""), certainty), level, at,
                                         "cert-manager rejects %s: %s", title_of(lint, issuance->certificate), fault);
        draft->refusal.text = "admission webhook \"webhook.cert-manager.io\" denied the request";
        draft_symptom(draft, "%s", draft->refusal.text);
        if (equal(at.key, "commonName"))
            draft_advice(draft, "remove commonName: clients read only dnsNames");
        lint_attach(lint, draft, issuance);
    }
}

void check_secret_claimed_twice(Lint *lint, const Wiring *wiring)
{
    for_each (const SecretContest, contest, wiring->contests) {
        Draft *draft = lint_report(lint, LEVEL_ERROR, contest->second_at, "both %s and %s write %s",
                                   title_of(lint, contest->first), title_of(lint, contest->second),
                                   title_of(lint, contest->secret));
        draft_label(draft, contest->first_at, "claimed here first");
        draft_symptom(draft, "the Secret holds the certificate of one of them, and calls that expect the other fail");
        draft_advice(draft, "give each its own Secret");
        lint_attach(lint, draft, contest->secret);
    }
}
