#include "base/duration.h"

static const uint64_t LARGEST = UINT64_C(1) << 63;

/* In nanoseconds, or 0 if there is no such unit. Both the micro sign and the Greek mu are allowed. */
static uint64_t take_unit(const char **text)
{
    static const struct {
        const char *name;
        uint64_t size;
    } units[] = {{"ns", 1},       {"us", 1000},      {"\xc2\xb5s", 1000},    {"\xce\xbcs", 1000},
                 {"ms", 1000000}, {"s", 1000000000}, {"m", DURATION_MINUTE}, {"h", DURATION_HOUR}};
    Str name = {*text, strcspn(*text, ".0123456789")};
    *text += name.length;
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (str_equal(name, str_of(units[i].name)))
            return units[i].size;
    return 0;
}

/* Takes all the digits, and reads as many as fit. Returns how many it read. */
static size_t take_digits(const char **text, uint64_t *value)
{
    size_t length = strspn(*text, "0123456789"), read = 0;
    for (*value = 0; read < length && *value <= (LARGEST - (uint64_t)((*text)[read] - '0')) / 10; read++)
        *value = *value * 10 + (uint64_t)((*text)[read] - '0');
    *text += length;
    return read;
}

/* One number with its unit. */
static bool take_term(const char **text, uint64_t *term)
{
    const char *start = *text;
    uint64_t whole, fraction = 0;
    size_t digits = take_digits(text, &whole), decimals = 0;
    if (start + digits != *text)
        return false;
    if (**text == '.') {
        ++*text;
        decimals = take_digits(text, &fraction);
    }
    uint64_t unit = take_unit(text);
    if (!(digits + decimals) || !unit || whole > LARGEST / unit)
        return false;
    double scale = 1;
    while (decimals--)
        scale *= 10;
    *term = whole * unit + (uint64_t)((double)fraction * ((double)unit / scale));
    return true;
}

bool duration_parse(const char *text, int64_t *nanoseconds)
{
    bool is_negative = *text == '-';
    text += is_negative || *text == '+';
    uint64_t total = 0, term;
    if (!equal(text, "0")) {
        do {
            if (!take_term(&text, &term) || term > LARGEST - !is_negative - total)
                return false;
            total += term;
        } while (*text);
    }
    *nanoseconds = (int64_t)(is_negative ? 0 - total : total);
    return true;
}
