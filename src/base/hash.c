#include "base/hash.h"

static uint64_t mix(uint64_t value)
{
    value = (value ^ (value >> 32)) * 0x9E3779B97F4A7C15U;
    value = (value ^ (value >> 29)) * 0xBF58476D1CE4E5B9U;
    return value ^ (value >> 32);
}

static uint64_t little_endian_word(const char *bytes, size_t count)
{
    uint64_t word = 0;
    memcpy(&word, bytes, count);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

uint64_t hash_str(uint64_t seed, Str text)
{
    uint64_t hash = mix(seed + text.length + 1);
    size_t at = 0;
    for (; at + 8 <= text.length; at += 8)
        hash = mix(hash ^ little_endian_word(text.data + at, 8));
    return at < text.length ? mix(hash ^ little_endian_word(text.data + at, text.length - at)) : hash;
}

uint64_t hash_text(uint64_t seed, const char *text)
{
    return hash_str(seed, str_of(text));
}
