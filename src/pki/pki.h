/* Certificates, judged as Go's crypto/x509 judges them for the API server. The only user of libcrypto. */
#pragma once

#include "base/str.h"

typedef Vec(Str) DerChain; /* DER certificates; a served chain has its leaf first */

typedef enum { PEM_OK, PEM_EMPTY, PEM_IS_DER, PEM_IS_BASE64, PEM_OTHER_BLOCK, PEM_DAMAGED, PEM_NOT_PEM } PemResult;

/* The certificates that Go would find in a text, or why there are none. */
PemResult pem_read_certificates(Arena *arena, Str text, DerChain *chain);

typedef struct {
    int64_t not_before, not_after;
    const char *common_name;
    Strings dns_names;
    bool is_ca;
} CertificateFacts;

/* False if this is no certificate. */
bool pki_describe(Arena *arena, Str der, CertificateFacts *facts);

typedef enum { CHAIN_TRUSTED, CHAIN_UNKNOWN_AUTHORITY, CHAIN_NOT_FOR_SERVERS, CHAIN_WEAK_SIGNATURE } ChainVerdict;

typedef struct {
    ChainVerdict verdict;
    bool is_current;              /* a trusted chain exists that is valid now */
    CertificateFacts out_of_date; /* otherwise, the certificate that is not */
    bool anchor_out_of_date;      /* and whether that is one of the roots */
    bool leaf_out_of_date;        /* Go checks this before the name, and the rest of the chain after it */
} Verification;

/* Everything but the host name. */
Verification pki_verify(Arena *arena, DerChain served, DerChain roots, int64_t now);
/* SHA-256 in hexadecimal, of parts that cannot run into each other. */
const char *pki_digest(Arena *arena, const Str *parts, size_t count);
/* Of one text, as sha256sum prints it. */
const char *pki_sha256(Arena *arena, Str text);
/* Whether a DNS name of a certificate, which may start with `*.`, is valid for a host. */
bool pki_name_covers(const char *name, const char *host);
/* Encrypts a text, so that only who knows the secret can read it. */
Str pki_seal(Arena *arena, const char *secret, Str text);
/* False if the secret is another, or the text was changed. The text is padded as file_read leaves it. */
bool pki_unseal(Arena *arena, const char *secret, Str sealed, Str *text);
