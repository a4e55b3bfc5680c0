/* AES-256-GCM. A sealed text is its nonce, its tag, and then the cipher text. */
#include "pki/pki.h"

#include "base/file.h"

#include <openssl/evp.h>
#include <openssl/rand.h>

enum { KEY_BYTES = 32, NONCE_BYTES = 12, TAG_BYTES = 16, HEAD_BYTES = NONCE_BYTES + TAG_BYTES };

static void derive_key(Arena *arena, const char *secret, unsigned char key[KEY_BYTES])
{
    const char *digits = pki_digest(arena, (Str[]){str_of("seal"), str_of(secret)}, 2);
    for (size_t i = 0; i < KEY_BYTES; i++)
        key[i] = (unsigned char)(hex_value(digits[2 * i]) * 16 + hex_value(digits[2 * i + 1]));
}

Str pki_seal(Arena *arena, const char *secret, Str text)
{
    unsigned char key[KEY_BYTES], *sealed = arena_bytes(arena, HEAD_BYTES + text.length + 1);
    int length;
    derive_key(arena, secret, key);
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    bool ok =
        context && RAND_bytes(sealed, NONCE_BYTES) == 1 &&
        EVP_EncryptInit_ex(context, EVP_aes_256_gcm(), NULL, key, sealed) &&
        EVP_EncryptUpdate(context, sealed + HEAD_BYTES, &length, (const unsigned char *)text.data, (int)text.length) &&
        EVP_EncryptFinal_ex(context, sealed + HEAD_BYTES + length, &length) &&
        EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_GET_TAG, TAG_BYTES, sealed + NONCE_BYTES);
    EVP_CIPHER_CTX_free(context);
    return (Str){(const char *)sealed, ok ? HEAD_BYTES + text.length : 0};
}

bool pki_unseal(Arena *arena, const char *secret, Str sealed, Str *text)
{
    if (sealed.length < HEAD_BYTES)
        return false;
    size_t size = sealed.length - HEAD_BYTES;
    unsigned char key[KEY_BYTES], head[HEAD_BYTES], *plain = arena_zeroed(arena, size + FILE_PADDING);
    int length;
    memcpy(head, sealed.data, HEAD_BYTES);
    derive_key(arena, secret, key);
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    bool ok = context && EVP_DecryptInit_ex(context, EVP_aes_256_gcm(), NULL, key, head) &&
              EVP_DecryptUpdate(context, plain, &length, (const unsigned char *)sealed.data + HEAD_BYTES, (int)size) &&
              EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_SET_TAG, TAG_BYTES, head + NONCE_BYTES) &&
              EVP_DecryptFinal_ex(context, plain + length, &length);
    EVP_CIPHER_CTX_free(context);
    *text = (Str){(const char *)plain, size};
    return ok;
}
