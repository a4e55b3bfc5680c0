#include "pki/pki.h"

#include "base/base64.h"
#include "base/buffer.h"

static bool is_certificate(Arena *arena, Str der)
{
    CertificateFacts facts;
    return pki_describe(arena, der, &facts);
}

/* Go wants the markers at the start of a line, and allows blanks in between. */
static void read_blocks(Arena *arena, Str text, DerChain *chain)
{
    Buffer body = buffer_new(arena);
    bool inside = false;
    for (Str line; str_next_line(&text, &line);) {
        Str marker = str_starts_with(line, "-----") ? str_trim(line) : (Str){"", 0}, der;
        if (str_starts_with(marker, "-----BEGIN ")) {
            inside = str_equal(marker, str_of("-----BEGIN CERTIFICATE-----"));
            buffer_truncate(&body, 0);
        } else if (inside && marker.length) {
            if (str_equal(marker, str_of("-----END CERTIFICATE-----")) &&
                base64_decode(arena, buffer_str(&body), &der) && is_certificate(arena, der))
                vec_push(arena, *chain, der);
            inside = false;
        } else if (inside) {
            for (size_t i = 0; i < line.length; i++)
                if (!is_space(line.data[i]))
                    put_char(&body, line.data[i]);
        }
    }
}

PemResult pem_read_certificates(Arena *arena, Str text, DerChain *chain)
{
    *chain = (DerChain){0};
    read_blocks(arena, text, chain);
    Str inner;
    if (chain->count)
        return PEM_OK;
    if (!str_trim(text).length)
        return PEM_EMPTY;
    if (str_find(text, "-----BEGIN CERTIFICATE-----"))
        return PEM_DAMAGED;
    if (str_find(text, "-----BEGIN "))
        return PEM_OTHER_BLOCK;
    if (str_starts_with(text, "\x30\x82") && is_certificate(arena, text))
        return PEM_IS_DER;
    return base64_decode(arena, str_trim(text), &inner) && str_find(inner, "-----BEGIN ") ? PEM_IS_BASE64 : PEM_NOT_PEM;
}
