#include "syntax/scalar.h"

#include <errno.h>

enum { LONGEST_NUMBER = 72 };

static bool drop_underscores(const char *text, char *digits)
{
    size_t length = 0;
    for (; *text && length < LONGEST_NUMBER; text++)
        if (*text != '_')
            digits[length++] = *text;
    digits[length] = '\0';
    return !*text;
}

bool scalar_integer(const char *text, int64_t *value)
{
    char number[LONGEST_NUMBER + 1] = {0};
    if (!drop_underscores(text, number))
        return false;
    const char *digits = number + (*number == '-' || *number == '+');
    /* On its way to JSON, 443.0 becomes 443. */
    char *point = strchr(number, '.');
    if (point && point[1] && !point[1 + strspn(point + 1, "0")] && (*digits != '0' || point == digits + 1))
        *point = '\0';
    int base = 10;
    if (digits[0] == '0' && digits[1]) {
        char marker = to_lower(digits[1]);
        base = marker == 'x' ? 16 : marker == 'b' ? 2 : 8;
        digits += is_digit(marker) ? 1 : marker == 'x' || marker == 'b' || marker == 'o' ? 2 : 0;
    }
    for (const char *at = digits; *at; at++)
        if (hex_value(*at) < 0 || hex_value(*at) >= base)
            return false;
    errno = 0;
    *value = strtoll(digits, NULL, base) * (*number == '-' ? -1 : 1);
    return *digits && !errno;
}

static bool is_float(const char *text)
{
    static const char decimal[] = "0123456789";
    char number[LONGEST_NUMBER + 1] = {0};
    if (!drop_underscores(text, number))
        return false;
    const char *at = number + (*number == '-' || *number == '+');
    if (is_one_of(at, ".inf .Inf .INF") || is_one_of(number, ".nan .NaN .NAN"))
        return true;
    size_t whole = strspn(at, decimal), fraction = at[whole] == '.' ? strspn(at + whole + 1, decimal) : 0;
    at += whole + (at[whole] == '.') + fraction;
    if (to_lower(*at) == 'e') {
        const char *exponent = at + 1 + (at[1] == '-' || at[1] == '+');
        /* A commit hash such as 1234e567 overflows, and so stays a string. */
        if (is_digit(*exponent) && strtol(exponent, NULL, 10) < 309 - (long)whole)
            at = exponent + strspn(exponent, decimal);
    }
    return whole + fraction > 0 && !*at;
}

bool scalar_is_true(const char *text)
{
    return is_one_of(text, "true True TRUE yes Yes YES y Y on On ON");
}

NodeKind scalar_kind(const char *text)
{
    int64_t value;
    if (is_digit(*text) || *text == '-' || *text == '+' || *text == '.')
        return scalar_integer(text, &value) ? NODE_INTEGER : is_float(text) ? NODE_FLOAT : NODE_STRING;
    if (!*text)
        return NODE_NULL;
    if (strnlen(text, 6) > 5 || !strchr("~ntfyo", to_lower(*text)))
        return NODE_STRING;
    if (is_one_of(text, "null Null NULL ~"))
        return NODE_NULL;
    return scalar_is_true(text) || is_one_of(text, "false False FALSE no No NO n N off Off OFF") ? NODE_BOOL
                                                                                                 : NODE_STRING;
}

/* Not strstr: under AddressSanitizer each call of it reads to the end of the text. */
static const char *next_variable(const char *text)
{
    while ((text = strchr(text, '$')) && text[1] != '{')
        text++;
    return text;
}

const char *scalar_apply_defaults(Arena *arena, const char *text)
{
    const char *start = next_variable(text), *rest = text;
    if (!start)
        return text;
    Buffer result = buffer_new(arena);
    for (; start; start = next_variable(MAX(start + 2, rest))) {
        const char *at = start + 2;
        while (is_alnum(*at) || *at == '_')
            at++;
        const char *value = starts_with(at, ":=") || starts_with(at, ":-") ? at + 2 : *at == '=' ? at + 1 : NULL;
        const char *end = value ? value + strcspn(value, "{}") : "";
        if (*end != '}')
            continue;
        put_str(&result, (Str){rest, (size_t)(start - rest)});
        put_str(&result, (Str){value, (size_t)(end - value)});
        rest = end + 1;
    }
    put(&result, rest);
    return rest == text ? text : result.data;
}
