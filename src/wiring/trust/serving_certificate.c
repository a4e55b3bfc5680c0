/* What a Secret will hold: a certificate that is written in it, or one that a controller issues. */
#include "wiring/steps.h"

#include "base/base64.h"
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

/* Controllers fill a Secret that is annotated for them, and a dump may have been stripped of its values. */
bool secret_may_be_filled(Wiring *wiring, const Object *secret)
{
    for_each_entry (entry, node_at(secret->root, "metadata.annotations"))
        if (!name_means(entry.key, MEANS_INSTALLER_ANNOTATION))
            return true;
    return secret->made_by || secret->is_live ||
           rbac_holder(wiring->linker.rbac, (Right){ACTION_CHANGE, KIND_SECRET, secret->namespace, secret->name}, NULL);
}

bool secret_is_blank(const Object *secret)
{
    static const char *const holders[] = {"data", "stringData"};
    for (size_t i = 0; i < COUNT_OF(holders); i++) {
        Node entries = node_get(secret->root, holders[i]);
        if (*node_text(entries))
            return false;
        for_each_entry (entry, entries)
            if (*node_text(entry))
                return false;
    }
    return true;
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
        served->is_known = !wiring_has_field_fault(wiring, maker) && certificate_has_subject(maker);
        /* A remote CA sets the usages by its own policy. */
        served->is_for_clients_only = certificate_excludes_servers(maker) && !served->issuance->rejection.fault &&
                                      served->issuance->type != ISSUER_REMOTE;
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
