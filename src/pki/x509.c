#include "pki/pki.h"

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/x509v3.h>
#include <pthread.h>

static void initialise(void)
{
    /* A verdict must not depend on this machine's OpenSSL configuration. */
    OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_NO_LOAD_CRYPTO_STRINGS, NULL);
}

static void start_libcrypto(void)
{
    static pthread_once_t started = PTHREAD_ONCE_INIT;
    pthread_once(&started, initialise);
}

static const char *in_hexadecimal(Arena *arena, const unsigned char *bytes, size_t length)
{
    char *text = arena_zeroed(arena, 2 * length + 1);
    for (size_t i = 0; i < length; i++)
        snprintf(text + 2 * i, 3, "%02x", bytes[i]);
    return text;
}

const char *pki_digest(Arena *arena, const Str *parts, size_t count)
{
    start_libcrypto();
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    bool ok = context && EVP_DigestInit_ex(context, EVP_sha256(), NULL);
    for (size_t i = 0; ok && i < count; i++)
        ok = EVP_DigestUpdate(context, &parts[i].length, sizeof parts[i].length) &&
             EVP_DigestUpdate(context, parts[i].data, parts[i].length);
    unsigned char digest[EVP_MAX_MD_SIZE];
    unsigned length = 0;
    if (!ok || !EVP_DigestFinal_ex(context, digest, &length))
        out_of_memory();
    EVP_MD_CTX_free(context);
    return in_hexadecimal(arena, digest, length);
}

const char *pki_sha256(Arena *arena, Str text)
{
    start_libcrypto();
    unsigned char digest[EVP_MAX_MD_SIZE];
    unsigned length = 0;
    if (!EVP_Digest(text.data, text.length, digest, &length, EVP_sha256(), NULL))
        out_of_memory();
    return in_hexadecimal(arena, digest, length);
}

static X509 *decode(Str der)
{
    start_libcrypto();
    const unsigned char *at = (const unsigned char *)der.data;
    X509 *certificate = d2i_X509(NULL, &at, (long)der.length);
    ERR_clear_error();
    return certificate;
}

static int64_t moment_of(const ASN1_TIME *time)
{
    struct tm parts = {0};
    return ASN1_TIME_to_tm(time, &parts) ? timegm(&parts) : 0;
}

static const char *copy_string(Arena *arena, const ASN1_STRING *string)
{
    return str_copy(arena, (Str){(const char *)ASN1_STRING_get0_data(string), (size_t)ASN1_STRING_length(string)});
}

static CertificateFacts facts_of(Arena *arena, X509 *certificate)
{
    CertificateFacts facts = {moment_of(X509_get0_notBefore(certificate)),
                              moment_of(X509_get0_notAfter(certificate)),
                              "",
                              {0},
                              X509_get_extension_flags(certificate) & EXFLAG_CA};
    const X509_NAME *subject = X509_get_subject_name(certificate);
    int index = X509_NAME_get_index_by_NID(subject, NID_commonName, -1);
    if (index >= 0)
        facts.common_name = copy_string(arena, X509_NAME_ENTRY_get_data(X509_NAME_get_entry(subject, index)));
    GENERAL_NAMES *names = X509_get_ext_d2i(certificate, NID_subject_alt_name, NULL, NULL);
    for (int i = 0; i < sk_GENERAL_NAME_num(names); i++) {
        const GENERAL_NAME *name = sk_GENERAL_NAME_value(names, i);
        if (name->type == GEN_DNS)
            vec_push(arena, facts.dns_names, copy_string(arena, name->d.dNSName));
    }
    GENERAL_NAMES_free(names);
    return facts;
}

bool pki_describe(Arena *arena, Str der, CertificateFacts *facts)
{
    X509 *certificate = decode(der);
    if (certificate)
        *facts = facts_of(arena, certificate);
    X509_free(certificate);
    return certificate != NULL;
}

/* Go applies extended key usage to the whole chain and refuses SHA-1 below the root; libcrypto differs on both. */
static ChainVerdict judge_as_go(STACK_OF(X509) * chain)
{
    int count = sk_X509_num(chain);
    for (int i = 0; i < count; i++) {
        X509 *certificate = sk_X509_value(chain, i);
        int digest = NID_undef;
        OBJ_find_sigid_algs(X509_get_signature_nid(certificate), &digest, NULL);
        if (i + 1 < count && (digest == NID_sha1 || digest == NID_md5))
            return CHAIN_WEAK_SIGNATURE;
        if (!(X509_get_extended_key_usage(certificate) & (XKU_SSL_SERVER | XKU_ANYEKU)))
            return CHAIN_NOT_FOR_SERVERS;
    }
    return CHAIN_TRUSTED;
}

static void find_out_of_date(Arena *arena, STACK_OF(X509) * chain, int64_t now, Verification *result)
{
    for (int i = 0; i < sk_X509_num(chain) && result->is_current; i++) {
        result->out_of_date = facts_of(arena, sk_X509_value(chain, i));
        result->is_current = result->out_of_date.not_before <= now && now <= result->out_of_date.not_after;
        result->anchor_out_of_date = i > 0 && i + 1 == sk_X509_num(chain);
    }
}

static STACK_OF(X509) * decode_all(DerChain chain)
{
    STACK_OF(X509) *certificates = sk_X509_new_null();
    for_each (const Str, der, chain) {
        X509 *certificate = decode(*der);
        if (!certificates || (certificate && !sk_X509_push(certificates, certificate)))
            out_of_memory();
    }
    return certificates;
}

/* Dates are judged afterwards, so that an old certificate is told apart from a wrong one. */
static int forgive_dates(int ok, X509_STORE_CTX *context)
{
    int error = X509_STORE_CTX_get_error(context);
    return ok || error == X509_V_ERR_CERT_HAS_EXPIRED || error == X509_V_ERR_CERT_NOT_YET_VALID;
}

static Verification verify_against(Arena *arena, STACK_OF(X509) * served, X509 *root, int64_t now)
{
    Verification result = {.verdict = CHAIN_UNKNOWN_AUTHORITY, .is_current = true};
    X509_STORE *store = X509_STORE_new();
    X509_STORE_CTX *context = X509_STORE_CTX_new();
    if (!store || !context || !X509_STORE_add_cert(store, root) ||
        !X509_STORE_CTX_init(context, store, sk_X509_value(served, 0), served))
        out_of_memory();
    X509_STORE_CTX_set_flags(context, X509_V_FLAG_PARTIAL_CHAIN);
    X509_STORE_CTX_set_time(context, 0, (time_t)now);
    X509_STORE_CTX_set_verify_cb(context, forgive_dates);
    if (X509_verify_cert(context) == 1) {
        STACK_OF(X509) *chain = X509_STORE_CTX_get0_chain(context);
        /* Where the leaf itself is trusted, libcrypto keeps what was served after it, and Go never looks at that. */
        while (sk_X509_num(chain) > 1 && X509_cmp(sk_X509_value(chain, 0), root) == 0)
            X509_free(sk_X509_pop(chain));
        result.verdict = judge_as_go(chain);
        find_out_of_date(arena, chain, now, &result);
    }
    X509_STORE_CTX_free(context);
    X509_STORE_free(store);
    ERR_clear_error();
    return result;
}

Verification pki_verify(Arena *arena, DerChain served, DerChain roots, int64_t now)
{
    STACK_OF(X509) *presented = decode_all(served), *anchors = decode_all(roots);
    Verification best = {.verdict = CHAIN_UNKNOWN_AUTHORITY, .is_current = true};
    /* One root at a time: Go tries every root of a name, where libcrypto stops at the first. */
    for (int i = 0; i < sk_X509_num(anchors) && sk_X509_num(presented) > 0; i++) {
        Verification result = verify_against(arena, presented, sk_X509_value(anchors, i), now);
        if (best.verdict == CHAIN_UNKNOWN_AUTHORITY || (result.verdict == CHAIN_TRUSTED && result.is_current))
            best = result;
    }
    if (sk_X509_num(presented) > 0) {
        CertificateFacts leaf = facts_of(arena, sk_X509_value(presented, 0));
        if (now < leaf.not_before || now > leaf.not_after)
            best = (Verification){best.verdict, false, leaf, false, true};
    }
    sk_X509_pop_free(presented, X509_free);
    sk_X509_pop_free(anchors, X509_free);
    return best;
}

bool pki_name_covers(const char *name, const char *host)
{
    if (starts_with(name, "*."))
        return equal_ignoring_case(name + 2, text_after(host, '.'));
    return equal_ignoring_case(name, host);
}
