/* Follows a cert-manager Certificate to its issuer, and on to the CA that signs it. */
#include "wiring/steps.h"

#include "base/similar.h"
#include "kube/names.h"

static KeyPairFault lacks_entry(Arena *arena, const Object *secret, const char *key)
{
    Node data = node_get(secret->root, "data"), plain = node_get(secret->root, "stringData");
    Node entry = node_or(node_get(plain, key), node_get(data, key));
    if (*node_text(node_get(data, key)) || *node_text(entry) || *node_text(data) || *node_text(plain))
        return (KeyPairFault){0};
    return (KeyPairFault){format(arena, "has no %s", key),
                          format(arena, "no data for \"%s\" in secret '%s/%s'", key, secret->namespace, secret->name),
                          object_name_node(secret), entry.kind != NODE_ABSENT || secret_is_blank(secret)};
}

static KeyPairFault find_key_pair_fault(Wiring *wiring, const Object *secret)
{
    Arena *arena = wiring->arena;
    KeyPairFault lack = lacks_entry(arena, secret, "tls.crt");
    lack = lack.fault ? lack : lacks_entry(arena, secret, "tls.key");
    if (lack.fault || secret->made_by)
        return secret_may_be_filled(wiring, secret) ? (KeyPairFault){0} : lack;
    Str pem;
    Node at;
    DerChain chain = {0};
    CertificateFacts facts;
    if (!secret_value(arena, secret, "tls.crt", &pem, &at))
        return (KeyPairFault){0};
    PemResult read = pem_read_certificates(arena, pem, &chain);
    if (read == PEM_OK && pki_describe(arena, chain.items[0], &facts) && !facts.is_ca)
        return (KeyPairFault){"contains a certificate that is not a CA", "certificate is not a CA", node_key(at),
                              false};
    /* Text that is nothing like a certificate is a stand-in for one. */
    bool is_unreadable = read != PEM_OK && read != PEM_EMPTY && read != PEM_NOT_PEM;
    return (KeyPairFault){is_unreadable ? "has no PEM certificate in tls.crt" : NULL,
                          "error decoding certificate PEM block", node_key(at), false};
}

static void follow_ca_issuer(Wiring *wiring, Issuance *issuance, Node secret_name)
{
    const Object *issuer = issuance->issuer.target;
    const Object *secret = NULL;
    if (issuer->kind == KIND_ISSUER) {
        issuance->ca_secret = link_resolve(&wiring->linker, (Reference){.kind = KIND_SECRET,
                                                                        .namespace = issuer->namespace,
                                                                        .name = node_text(secret_name),
                                                                        .from = secret_name,
                                                                        .referrer = issuer,
                                                                        .in_use = &wiring->handover->in_use});
        secret = issuance->ca_secret.target;
    } else { /* it reads from cert-manager's own namespace, which the bundle does not name */
        Objects named = bundle_named(wiring->bundle, KIND_SECRET, node_text(secret_name));
        secret = named.count == 1 ? named.items[0] : NULL;
    }
    const Object *signer =
        secret && secret->made_by && secret->made_by->kind == KIND_CERTIFICATE ? secret->made_by : NULL;
    if (!signer) {
        if (secret && issuer->kind == KIND_ISSUER)
            issuance->key_pair = find_key_pair_fault(wiring, secret);
        issuance->root = issuance->key_pair.fault ? NULL : secret;
        return;
    }
    const Object *root = issuance_of(wiring, signer)->root;
    Node is_ca = node_at(signer->root, "spec.isCA");
    if (issuer->kind == KIND_ISSUER && !wiring_has_field_fault(wiring, signer) &&
        (signer == issuance->certificate || !node_is_set(is_ca) || node_is_false(is_ca)))
        issuance->unfit_signer = signer;
    else
        issuance->root = root;
}

/* The API server drops a null, and a key that it does not know. */
static bool names_a_signer(Node issuer_spec)
{
    for_each_entry (signer, issuer_spec)
        if (node_is_set(signer) &&
            (is_one_of(signer.key, "acme ca selfSigned vault venafi") || is_variable(signer.key)))
            return true;
    return is_variable(node_text(issuer_spec));
}

/* cert-manager takes any other group for that of an external issuer, and waits for its controller. */
static const char *meant_group(Arena *arena, const Object *certificate, const char *written, bool is_own_kind)
{
    const char *group = text_before(arena, written, '/'), *own = certificate->group;
    if (!*group || equal(written, own) || is_variable(written) || is_placeholder(written))
        return NULL;
    if (is_own_kind && (is_typo(group, own) || is_one_of(group, "v1 cert-manager certmanager.k8s.io")))
        return own;
    return equal(group, written) ? NULL : group;
}

static void follow_issuer(Wiring *wiring, Issuance *issuance)
{
    const Object *certificate = issuance->certificate;
    Node reference = node_at(certificate->root, "spec.issuerRef"), name = node_get(reference, "name");
    const char *kind = node_text_or(node_get(reference, "kind"), "Issuer"), *group = text_at(reference, "group");
    bool is_own_kind = is_one_of(kind, "Issuer ClusterIssuer");
    issuance->meant_group = meant_group(wiring->arena, certificate, group, is_own_kind);
    if ((*group && !equal(group, certificate->group)) || !is_own_kind)
        return;
    issuance->issuer = link_resolve(&wiring->linker, (Reference){.kind = kind_named(kind),
                                                                 .namespace = certificate->namespace,
                                                                 .name = node_text(name),
                                                                 .from = name,
                                                                 .referrer = certificate});
    if (!issuance->issuer.target)
        return;
    Node spec = node_get(issuance->issuer.target->root, "spec");
    issuance->issuer_is_empty = !names_a_signer(spec);
    if (!issuance->issuer_is_empty)
        issuance->issuer_rejection = cert_manager_rejection(wiring->arena, issuance->issuer.target);
    if (issuance->issuer_is_empty || issuance->issuer_rejection.fault)
        return;
    if (node_is_set(node_get(spec, "selfSigned"))) {
        issuance->type = ISSUER_SELF_SIGNED;
        issuance->root = certificate;
    } else if (node_is_set(node_get(spec, "acme"))) {
        issuance->type = ISSUER_ACME;
    } else if (node_is_set(node_get(spec, "ca"))) {
        issuance->type = ISSUER_CA;
        follow_ca_issuer(wiring, issuance, node_at(spec, "ca.secretName"));
    } else {
        issuance->type = ISSUER_REMOTE;
    }
}

void note_contest(Wiring *wiring, const char *namespace, const char *secret_name)
{
    const SecretContest *claims = typed_get(wiring->handover->contested, KEY("Secret", namespace, secret_name));
    if (claims && claims->second && map_add(wiring->arena, &wiring->memo->noted_contests, KEY(namespace, secret_name)))
        vec_push(wiring->arena, wiring->contests, *claims);
}

const Issuance *issuance_of(Wiring *wiring, const Object *certificate)
{
    enum { LONGEST_CHAIN = 32 };
    Issuance *issuance = typed_ensure(wiring->arena, wiring->memo->issuances, object_key(certificate));
    if (issuance->certificate)
        return issuance;
    issuance->certificate = certificate;
    vec_push(wiring->arena, wiring->issuances, issuance);
    note_contest(wiring, certificate->namespace, text_at(certificate->root, "spec.secretName"));
    if (inspect_shape(wiring, certificate))
        return issuance;
    issuance->rejection = cert_manager_rejection(wiring->arena, certificate);
    if (wiring->memo->issuer_depth < LONGEST_CHAIN) {
        wiring->memo->issuer_depth++;
        follow_issuer(wiring, issuance);
        wiring->memo->issuer_depth--;
    }
    return issuance;
}
