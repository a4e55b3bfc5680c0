#include "render/version_range.h"

#include "base/str.h"

enum { PARTS = 3 };

typedef struct {
    long numbers[PARTS];
    size_t count; /* before a wildcard, or the end */
} Version;

static Version read_version(const char **text)
{
    Version version = {0};
    char *at = (char *)*text + (**text == 'v');
    while (version.count < PARTS && is_digit(*at)) {
        version.numbers[version.count++] = strtol(at, &at, 10);
        at += *at == '.';
    }
    *text = at + strcspn(at, " ,|");
    return version;
}

static int compare_parts(Version a, Version b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a.numbers[i] != b.numbers[i])
            return COMPARE(a.numbers[i], b.numbers[i]);
    return 0;
}

static bool meets(Version version, Str sign, Version bound)
{
    int order = compare_parts(version, bound, bound.count);
    size_t fixed = 1;
    if (str_starts_with(sign, "~"))
        return order >= 0 && !compare_parts(version, bound, MIN(bound.count, 2));
    while (fixed < bound.count && !bound.numbers[fixed - 1])
        fixed++;
    if (str_starts_with(sign, "^"))
        return order >= 0 && !compare_parts(version, bound, MIN(bound.count, fixed));
    if (str_starts_with(sign, "!"))
        return order != 0;
    return order ? str_find(sign, order > 0 ? ">" : "<") != NULL : !sign.length || str_find(sign, "=");
}

bool version_is_in_range(const char *version, const char *range)
{
    if (equal(version, range) || !*version || strchr(version, '-'))
        return *version && equal(version, range);
    Version own = read_version(&version);
    bool meets_all = true;
    while (*(range += strspn(range, " ,"))) {
        if (*range == '|' && meets_all)
            return true;
        if (*range == '|') {
            meets_all = true;
            range += strspn(range, "|");
            continue;
        }
        Str sign = {range, strspn(range, "<>=!~^")};
        range += sign.length + strspn(range + sign.length, " ");
        Version bound = read_version(&range);
        if (starts_with(range, " - ")) {
            range += strlen(" - ");
            meets_all &= meets(own, str_of("<="), read_version(&range));
            sign = str_of(">=");
        }
        meets_all &= meets(own, sign, bound);
    }
    return meets_all;
}
