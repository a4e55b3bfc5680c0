/* PEM, base64 and DER, on to chain verification. */
#include "fuzz.h"

#include "base/base64.h"
#include "pki/pki.h"

enum { NOW = 1800000000 };

static PemResult read_and_verify(Arena *arena, Str text)
{
    DerChain chain;
    PemResult result = pem_read_certificates(arena, text, &chain);
    REQUIRE((result == PEM_OK) == (chain.count > 0));
    for_each (const Str, der, chain) {
        CertificateFacts facts;
        REQUIRE(pki_describe(arena, *der, &facts));
        for_each_ptr (const char, name, facts.dns_names)
            REQUIRE(pki_name_covers(name, name));
    }
    if (chain.count)
        pki_verify(arena, chain, chain, NOW);
    return result;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Str bytes = fuzz_text(data, size), decoded;
    const char *encoded = base64_encode(&arena, bytes);
    REQUIRE(base64_decode(&arena, str_of(encoded), &decoded) && str_equal(decoded, bytes));
    /* Mutating base64 rarely gives a certificate, so the input is also taken as the DER inside a block. */
    const char *block = format(&arena, "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n", encoded);
    PemResult bare = read_and_verify(&arena, bytes), wrapped = read_and_verify(&arena, str_of(block));
    REQUIRE(bare != PEM_IS_DER || wrapped == PEM_OK);
    arena_free(&arena);
    return 0;
}
