#include "diagnose/log_credentials.h"

static void mask(Str part)
{
    memset((char *)part.data, *LOG_MASK, part.length);
}

static bool is_among(char c, const char *characters)
{
    return c && strchr(characters, c);
}

/* The length of the text if there is none. */
static size_t first_of(Str text, const char *characters)
{
    size_t at = 0;
    while (at < text.length && !is_among(text.data[at], characters))
        at++;
    return at;
}

static Str from(Str text, size_t start)
{
    return str_slice(text, MIN(start, text.length), text.length);
}

static bool is_name(Str text)
{
    for (size_t i = 0; i < text.length; i++)
        if (!is_alnum(text.data[i]) && !is_among(text.data[i], ".-_"))
            return false;
    return text.length > 0;
}

static bool is_number(Str text)
{
    for (size_t i = 0; i < text.length; i++)
        if (!is_digit(text.data[i]))
            return false;
    return true;
}

/* `address` follows "://". People paste passwords without escaping them, so the last `@` counts. */
static void mask_user_info(Str address)
{
    static const char *const at_signs[] = {"@", "%40", "&#64;", "&#x40;", "&commat;"};
    Str authority = str_slice(address, 0, first_of(address, "/?"));
    Str host = str_slice(authority, 0, first_of(authority, ":")), port = from(authority, host.length + 1);
    if (is_name(host) && str_find(host, ".") && is_number(port))
        return;
    for (size_t end = address.length; end-- > 0;) {
        for (size_t i = 0; i < COUNT_OF(at_signs); i++) {
            if (str_starts_with(from(address, end), at_signs[i])) {
                mask(str_slice(address, 0, end));
                return;
            }
        }
    }
    if (is_name(host) && !is_number(port)) /* the log was cut short in the password */
        mask(authority);
}

static bool is_harmless(Str name, Str value)
{
    static const char *const names[] = {"timeout", "timeoutSeconds",  "limit",        "watch",
                                        "dryRun",  "resourceVersion", "fieldManager", "fieldValidation"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (str_equal(name, str_of(names[i])))
            return is_name(value);
    return false;
}

static void mask_query(Str query)
{
    while (query.length) {
        Str parameter = str_slice(query, 0, first_of(query, "&#"));
        query = from(query, parameter.length + 1);
        query = from(query, str_starts_with(query, "amp;") ? strlen("amp;") : 0);
        Str name = str_slice(parameter, 0, first_of(parameter, "=")), value = from(parameter, name.length + 1);
        /* A token may stand alone, and base64 ends in `=`. */
        if (!is_name(name) || !value.length || *value.data == '=')
            mask(parameter);
        else if (!is_harmless(name, value))
            mask(value);
    }
}

/* A URL that is escaped as a whole, for a query or for HTML, is hidden from its scheme on. */
static void mask_escaped_url(Str word)
{
    static const char *const separators[] = {"%3A%2F",   "%3a%2f",   "%253A%252F", "%253a%252f", "%3A//",   "%3a//",
                                             ":%2F",     ":%2f",     ":&#x2F;",    ":&#x2f;",    ":&#47;",  ":&sol;",
                                             "&#x3A;&#", "&#x3a;&#", "&#58;&#",    "&#58;//",    "&colon;", ":&amp;#"};
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        const char *start = str_find(word, separators[i]);
        if (start)
            mask(from(word, (size_t)(start - word.data)));
    }
}

static Str after_scheme(Str text)
{
    const char *separator = str_find(text, "://");
    return from(text, separator ? (size_t)(separator - text.data) + strlen("://") : text.length);
}

static void mask_word(Str word)
{
    while (word.length && is_among(word.data[word.length - 1], "':;,.)]}>"))
        word.length--;
    Str address = after_scheme(word);
    /* A path alone can have a query too. */
    Str query = from(word, first_of(word, "?") + 1), parameters = from(address, first_of(address, "#&") + 1);
    bool has_query = address.length || str_find(query, "=");
    while (address.length) {
        Str next = after_scheme(address);
        mask_user_info(str_slice(address, 0, address.length - next.length));
        address = next;
    }
    if (has_query)
        mask_query(parameters.length > query.length ? parameters : query);
    if (first_of(word, "%&") < word.length)
        mask_escaped_url(word);
}

void log_mask_credentials(Str log)
{
    static const char word_ends[] = " \n\"";
    const char *floor = log.data;
    for (const char *sign; (sign = strpbrk(floor, "/?%&"));) {
        const char *start = sign;
        while (start > floor && !is_among(start[-1], word_ends))
            start--;
        floor = sign + strcspn(sign, word_ends);
        mask_word((Str){start, (size_t)(floor - start)});
    }
}

const char *log_quote(Arena *arena, Str part)
{
    Buffer quote = buffer_new(arena);
    for (size_t i = 0; i < part.length; i++) {
        if (part.data[i] != *LOG_MASK)
            put_char(&quote, part.data[i]);
        else if (!i || part.data[i - 1] != *LOG_MASK)
            put(&quote, "<hidden>");
    }
    return quote.data;
}
