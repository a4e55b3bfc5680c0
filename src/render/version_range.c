#include "render/version_range.h"

#include "base/semver.h"

enum { PARTS = 3 };

typedef struct {
    long numbers[PARTS];
    size_t count; /* before a wildcard, or the end */
    Str prerelease;
} Version;

static Version read_version(const char **text)
{
    Version version = {0};
    char *at = (char *)*text + (**text == 'v');
    while (version.count < PARTS && is_digit(*at)) {
        version.numbers[version.count++] = strtol(at, &at, 10);
        at += *at == '.';
    }
    at += strspn(at, "xX*.");
    version.prerelease = *at == '-' ? (Str){at + 1, strcspn(at + 1, "+ ,|")} : str_of("");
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

static int compare_to_bound(Version version, Version bound)
{
    int order = compare_parts(version, bound, bound.count);
    return order || bound.count < PARTS ? order : semver_compare_prereleases(version.prerelease, bound.prerelease);
}

bool is_chart_version(const char *text)
{
    text += *text == 'v';
    char after = text[strspn(text, "0123456789.")];
    return (!after || strchr("-+_", after)) && read_version(&text).count > 1;
}

int version_compare(const char *a, const char *b)
{
    Version bound = read_version(&b);
    bound.count = PARTS;
    return compare_to_bound(read_version(&a), bound);
}

static bool meets(Version version, Str sign, Version bound)
{
    int order = compare_to_bound(version, bound);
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
    if (equal(version, range) || !*version)
        return *version;
    Version own = read_version(&version);
    bool meets_all = true, admits_suffix = !own.prerelease.length;
    while (*(range += strspn(range, " ,"))) {
        if (*range == '|' && meets_all && admits_suffix)
            return true;
        if (*range == '|') {
            meets_all = true;
            admits_suffix = !own.prerelease.length;
            range += strspn(range, "|");
            continue;
        }
        Str sign = {range, strspn(range, "<>=!~^")};
        range += sign.length + strspn(range + sign.length, " ");
        /* A tag such as `latest` is not a range. */
        if (!*range || !strchr("0123456789vxX*", *range))
            return false;
        Version bound = read_version(&range);
        admits_suffix |= bound.prerelease.length > 0;
        if (starts_with(range, " - ")) {
            range += strlen(" - ");
            meets_all &= meets(own, str_of("<="), read_version(&range));
            sign = str_of(">=");
        }
        meets_all &= meets(own, sign, bound);
    }
    return meets_all && admits_suffix;
}
