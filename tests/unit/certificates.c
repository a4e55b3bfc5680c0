#include "certificates.h"

#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include "support.h"

static Str keep(unsigned char *bytes, int length)
{
    assert_true(length > 0);
    Str copy = {arena_copy(arena, bytes, (size_t)length), (size_t)length};
    OPENSSL_free(bytes);
    return copy;
}

static void set_name(X509_NAME *name, const char *common_name)
{
    assert_true(X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const unsigned char *)common_name, -1, -1, 0));
}

static void extend(X509 *certificate, int id, const char *value)
{
    if (!value)
        return;
    X509_EXTENSION *extension = X509V3_EXT_conf_nid(NULL, NULL, id, value);
    assert_true(extension && X509_add_ext(certificate, extension, -1));
    X509_EXTENSION_free(extension);
}

static void sign(X509 *certificate, const Certificate *issuer, const EVP_MD *digest)
{
    const unsigned char *bytes = (const unsigned char *)issuer->key.data;
    EVP_PKEY *key = d2i_AutoPrivateKey(NULL, &bytes, (long)issuer->key.length);
    set_name(X509_get_issuer_name(certificate), issuer->name);
    assert_true(X509_sign(certificate, key, digest));
    EVP_PKEY_free(key);
}

const Certificate *issue(Certificate wanted)
{
    EVP_PKEY *key = EVP_EC_gen("P-256");
    unsigned char *key_bytes = NULL, *der_bytes = NULL;
    int length = i2d_PrivateKey(key, &key_bytes);
    wanted.key = keep(key_bytes, length);

    X509 *certificate = X509_new();
    X509_set_version(certificate, X509_VERSION_3);
    X509_set_pubkey(certificate, key);
    ASN1_INTEGER_set(X509_get_serialNumber(certificate), 1);
    ASN1_TIME_set(X509_getm_notBefore(certificate), NOW + (time_t)(wanted.days_shifted - 1) * DAY);
    ASN1_TIME_set(X509_getm_notAfter(certificate), NOW + (time_t)(wanted.days_shifted + 1) * DAY);
    set_name(X509_get_subject_name(certificate), wanted.name);
    extend(certificate, NID_basic_constraints, wanted.is_ca ? "critical,CA:TRUE" : "CA:FALSE");
    extend(certificate, NID_subject_alt_name, wanted.alternative_names);
    extend(certificate, NID_ext_key_usage, wanted.usage);
    sign(certificate, wanted.issuer ? wanted.issuer : &wanted, wanted.uses_sha1 ? EVP_sha1() : EVP_sha256());
    length = i2d_X509(certificate, &der_bytes);
    wanted.der = keep(der_bytes, length);
    X509_free(certificate);
    EVP_PKEY_free(key);
    return arena_copy(arena, &wanted, sizeof wanted);
}

const char *pem_of(const Certificate *certificate)
{
    BIO *out = BIO_new(BIO_s_mem());
    PEM_write_bio(out, "CERTIFICATE", "", (const unsigned char *)certificate->der.data, (long)certificate->der.length);
    char *text;
    long length = BIO_get_mem_data(out, &text);
    const char *copy = str_copy(arena, (Str){text, (size_t)length});
    BIO_free(out);
    return copy;
}
