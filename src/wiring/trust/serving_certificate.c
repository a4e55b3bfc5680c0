/* What a Secret will hold: a certificate that is written in it, or one that a controller issues. */
#include "wiring/steps.h"

#include "base/base64.h"
#include "base/similar.h"
#include "kube/names.h"

bool secret_value(Arena *arena, const Object *secret, const char *key, Str *value, Node *at)
{
    *at = node_get(node_get(secret->root, "stringData"), key);
    *value = str_of(node_text(*at));
    if (!value->length) {
        *at = node_get(node_get(secret->root, "data"), key);
        if (!base64_decode(arena, str_of(node_text(*at)), value))
            return false;
    }
    return value->length && !is_variable(node_text(*at));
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
        issuance->root = secret;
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

/* The API server drops a null, and a key that is misspelt. */
static bool names_a_signer(Node issuer_spec)
{
    for_each_entry (signer, issuer_spec)
        if (node_is_set(signer) && !is_typing_slip(signer.key, "selfSigned") && !equal(signer.key, "CA"))
            return true;
    return is_variable(node_text(issuer_spec));
}

static void follow_issuer(Wiring *wiring, Issuance *issuance)
{
    const Object *certificate = issuance->certificate;
    Node reference = node_at(certificate->root, "spec.issuerRef"), name = node_get(reference, "name");
    const char *kind = node_text_or(node_get(reference, "kind"), "Issuer"), *group = text_at(reference, "group");
    if ((*group && !equal(group, certificate->group)) || !is_one_of(kind, "Issuer ClusterIssuer"))
        return;
    issuance->issuer = link_resolve(&wiring->linker, (Reference){.kind = kind_named(kind),
                                                                 .namespace = certificate->namespace,
                                                                 .name = node_text(name),
                                                                 .from = name,
                                                                 .referrer = certificate});
    if (!issuance->issuer.target)
        return;
    Node spec = node_get(issuance->issuer.target->root, "spec");
    if (!names_a_signer(spec)) {
        issuance->issuer_is_empty = true;
    } else if (node_is_set(node_get(spec, "selfSigned"))) {
        issuance->type = ISSUER_SELF_SIGNED;
        issuance->root = certificate;
    } else if (node_is_set(node_get(spec, "acme"))) {
        issuance->type = ISSUER_ACME;
    } else if (node_is_set(node_get(spec, "ca"))) {
        issuance->type = ISSUER_CA;
        follow_ca_issuer(wiring, issuance, node_at(spec, "ca.secretName"));
    }
}

static void note_contest(Wiring *wiring, const char *namespace, const char *secret_name)
{
    const SecretContest *claims = typed_get(wiring->handover->contested, KEY("Secret", namespace, secret_name));
    if (claims && claims->second && map_add(wiring->arena, &wiring->memo->noted_contests, KEY(namespace, secret_name)))
        vec_push(wiring->arena, wiring->contests, *claims);
}

static bool has_subject(Node spec)
{
    static const char *const lists[] = {"dnsNames", "ipAddresses", "uris", "uriSANs", "emailAddresses", "otherNames"};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (node_get(spec, lists[i]).count)
            return true;
    return *text_at(spec, "commonName") || *text_at(spec, "literalSubject");
}

const Issuance *issuance_of(Wiring *wiring, const Object *certificate)
{
    enum { LONGEST_CHAIN = 32 };
    Issuance *issuance = typed_ensure(wiring->arena, wiring->memo->issuances, object_key(certificate));
    if (issuance->certificate)
        return issuance;
    issuance->certificate = certificate;
    issuance->has_subject = has_subject(node_get(certificate->root, "spec"));
    vec_push(wiring->arena, wiring->issuances, issuance);
    note_contest(wiring, certificate->namespace, text_at(certificate->root, "spec.secretName"));
    if (!inspect_shape(wiring, certificate) && wiring->memo->issuer_depth < LONGEST_CHAIN) {
        wiring->memo->issuer_depth++;
        follow_issuer(wiring, issuance);
        wiring->memo->issuer_depth--;
    }
    return issuance;
}

static void read_written(Arena *arena, ServingCertificate *served, const char *key)
{
    static const char *const usual_keys[] = {"tls.crt", "server.crt", "cert.pem", "cert"};
    Str pem;
    bool found = key && secret_value(arena, served->secret, key, &pem, &served->written);
    for (size_t i = 0; i < COUNT_OF(usual_keys) && !found; i++)
        found = secret_value(arena, served->secret, usual_keys[i], &pem, &served->written);
    if (!found)
        return;
    CertificateFacts leaf;
    served->names_at = served->written = node_key(served->written);
    served->pem = pem_read_certificates(arena, pem, &served->chain);
    /* Text that is nothing like a certificate is a stand-in for one. */
    served->is_known = served->pem != PEM_EMPTY && served->pem != PEM_NOT_PEM;
    if (served->chain.count && pki_describe(arena, served->chain.items[0], &leaf)) {
        served->names = leaf.dns_names;
        served->common_name = leaf.common_name;
    }
    Node key_at;
    if (secret_value(arena, served->secret, "tls.key", &pem, &key_at) && !str_find(pem, "PRIVATE KEY") &&
        pem_read_certificates(arena, pem, &(DerChain){0}) == PEM_OK)
        served->certificate_as_key = node_key(key_at);
}

static void read_issued(Wiring *wiring, ServingCertificate *served, const Object *maker)
{
    Arena *arena = wiring->arena;
    if (maker->kind == KIND_CERTIFICATE) {
        served->issuance = issuance_of(wiring, maker);
        served->names_at = node_at(maker->root, "spec.dnsNames");
        served->names = node_texts(arena, served->names_at);
        served->common_name = text_at(maker->root, "spec.commonName");
        served->is_known = !wiring_has_field_fault(wiring, maker) && served->issuance->has_subject;
        Node usages = node_at(maker->root, "spec.usages");
        served->is_for_clients_only =
            node_lists(usages, "client auth") && !node_lists(usages, "server auth") && !node_lists(usages, "any");
    } else if (maker->kind == KIND_SERVICE) {
        served->names_at = object_name_node(maker);
        vec_push(arena, served->names, format(arena, "%s.%s.svc", maker->name, maker->namespace));
        served->is_known = true;
    } else {
        const ServingCertificate *promised = typed_get(wiring->handover->job_certificates, object_key(served->secret));
        *served = promised ? *promised : *served;
    }
}

const ServingCertificate *serving_certificate_of(Wiring *wiring, const Object *secret, const char *key)
{
    ServingCertificate *served =
        typed_ensure(wiring->arena, wiring->memo->serving_certificates, KEY(secret->namespace, secret->name, key));
    if (served->secret)
        return served;
    served->secret = secret;
    served->common_name = "";
    const SecretContest *claims = typed_get(wiring->handover->contested, object_key(secret));
    note_contest(wiring, secret->namespace, secret->name);
    if (secret->made_by)
        read_issued(wiring, served, secret->made_by);
    else
        read_written(wiring->arena, served, key);
    served->is_contested = claims && claims->second;
    served->is_known &= !served->is_contested;
    return served;
}
