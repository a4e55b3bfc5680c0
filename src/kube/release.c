#include "kube/release.h"

enum { OPENSHIFT_4_OFFSET = 13, OPENSHIFT_5_OFFSET = 36, BEFORE_OPENSHIFT_4_1 = 12, LATER_THAN_ANY = 9999 };
/* A longer range is a typo, and would render a chart hundreds of times. */
enum { MOST_RELEASES_IN_RANGE = 64, SKIPPED_BY_OPENSHIFT = 15 };
enum { MINORS_PER_MAJOR = 1000 };

static bool parse_major_minor(const char *text, long *major, long *minor)
{
    char *rest;
    text += *text == 'v';
    if (!is_digit(*text))
        return false;
    *major = strtol(text, &rest, 10);
    if (*rest != '.' || !is_digit(rest[1]))
        return false;
    *minor = strtol(rest + 1, &rest, 10);
    return *minor < MINORS_PER_MAJOR && (!*rest || strchr(".-+", *rest));
}

bool release_parse(const char *text, int *release)
{
    long major, minor;
    if (!parse_major_minor(text, &major, &minor) || major != 1 || !minor)
        return false;
    *release = (int)minor;
    return true;
}

bool release_parse_openshift(const char *text, int *release)
{
    long major, minor;
    if (!parse_major_minor(text, &major, &minor) || major < 4 || major > 5 || (major == 4 && !minor))
        return false;
    /* 4.3 skipped a Kubernetes release. */
    *release = (int)minor + (major == 5 ? OPENSHIFT_5_OFFSET : OPENSHIFT_4_OFFSET - (minor < 3));
    return true;
}

bool release_parse_add_on(const char *text, int *release)
{
    long major, minor;
    if (!parse_major_minor(text, &major, &minor) || major >= MINORS_PER_MAJOR)
        return false;
    *release = (int)(major * MINORS_PER_MAJOR + minor);
    return true;
}

/* The tools of a catalog take any version as an end of a range, even one that OpenShift never had. */
static bool parse_range_end(Arena *arena, const char *text, int *release)
{
    long major, minor;
    text = str_copy(arena, str_trim(str_of(text)));
    if (strpbrk(text, "-+") ||
        !parse_major_minor(strchr(text, '.') ? text : format(arena, "%s.0", text), &major, &minor))
        return false;
    if (!release_parse_openshift(format(arena, "%ld.%ld", major, minor), release))
        *release = major > 5 ? LATER_THAN_ANY : BEFORE_OPENSHIFT_4_1;
    return true;
}

bool release_parse_openshift_range(Arena *arena, const char *text, ReleaseRange *range)
{
    *range = (ReleaseRange){0};
    if (*text == '=') {
        bool is_valid = parse_range_end(arena, text + 1, &range->first);
        range->last = range->first;
        return is_valid;
    }
    if (strchr(text, '-'))
        return parse_range_end(arena, text_before(arena, text, '-'), &range->first) &&
               parse_range_end(arena, text_after(text, '-'), &range->last) && range->last >= range->first;
    Strings listed = split(arena, text, ',');
    for_each_ptr (const char, version, listed) {
        int release;
        if (!parse_range_end(arena, version, &release))
            return false;
        range->first = range->first ? MIN(range->first, release) : release;
    }
    return listed.count > 0;
}

static const char *after_digits(const char *text)
{
    return text + strspn(text, "0123456789");
}

/* What follows the first "-", if that starts like a version and so is not a suffix such as "eks-1". Else NULL. */
static const char *range_end(const char *text, ReleaseParser *parse)
{
    int release;
    return parse(text_after(text, '-'), &release) ? text_after(text, '-') : NULL;
}

int release_patch(const char *text, int release)
{
    int named;
    const char *end = range_end(text, release_parse);
    if (!release_parse(text, &named) || named != release)
        return end ? release_patch(end, release) : 0;
    const char *rest = after_digits(text_after(text, '.'));
    return *rest == '.' && is_digit(rest[1]) ? (int)MIN(strtol(rest + 1, NULL, 10), 9999) : 0;
}

bool release_is_one_version(const char *text, ReleaseParser *parse)
{
    int release;
    if (!parse(text, &release))
        return false;
    const char *rest = after_digits(text_after(text, '.'));
    if (!*rest || equal(rest, "+"))
        return true;
    if (*rest != '.' || !is_digit(rest[1]))
        return false;
    rest = after_digits(rest + 1);
    if (!*rest)
        return true;
    if (range_end(text, parse) || (*rest != '-' && *rest != '+'))
        return false;
    /* As in a semantic version: words, each after one separator. */
    for (; *rest; rest++)
        if (!is_alnum(*rest) && (!strchr(".-+_", *rest) || !is_alnum(rest[1])))
            return false;
    return true;
}

bool release_parse_targets(Arena *arena, const char *text, ReleaseParser *parse, Releases *releases)
{
    const char *end = range_end(text, parse);
    int first, last;
    if (!parse(text, &first) || !parse(end ? end : text, &last) || last < first ||
        last - first >= MOST_RELEASES_IN_RANGE)
        return false;
    if (end && !(release_is_one_version(text_before(arena, text, '-'), parse) && release_is_one_version(end, parse)))
        return false;
    /* Part of a range, as in "1.28-36" or "1.28-1.x", must not pass for its first release. */
    const char *rest = after_digits(text_after(text, '.'));
    if (!end && *rest == '-' && is_digit(rest[1 + (rest[1] == 'v')]))
        return false;
    for (int release = first; release <= last; release++)
        if (release != SKIPPED_BY_OPENSHIFT || parse != release_parse_openshift)
            vec_push(arena, *releases, release);
    return true;
}

bool release_is_target(Arena *arena, const char *text, ReleaseParser *parse)
{
    Releases releases = {0};
    return range_end(text, parse) ? release_parse_targets(arena, text, parse, &releases)
                                  : release_is_one_version(text, parse);
}

static int lowest_first(const void *first, const void *second)
{
    return COMPARE(*(const int *)first, *(const int *)second);
}

Strings release_spans(Arena *arena, Releases releases, const char *through)
{
    Releases sorted = {0};
    Strings spans = {0};
    for_each (const int, release, releases)
        vec_push(arena, sorted, *release);
    vec_sort(sorted, lowest_first);
    for (size_t first = 0, last; first < sorted.count; first = last + 1) {
        for (last = first; last + 1 < sorted.count && sorted.items[last + 1] == sorted.items[last] + 1;)
            last++;
        last = last - first < 2 ? first : last;
        vec_push(arena, spans,
                 first == last ? format(arena, "1.%d", sorted.items[first])
                               : format(arena, "1.%d%s1.%d", sorted.items[first], through, sorted.items[last]));
    }
    return spans;
}

const char *release_as_openshift(Arena *arena, int release)
{
    if (release >= OPENSHIFT_5_OFFSET)
        return format(arena, "5.%d", release - OPENSHIFT_5_OFFSET);
    int minor = release - OPENSHIFT_4_OFFSET + (release < SKIPPED_BY_OPENSHIFT);
    return minor < 1 ? "4.0 or earlier" : format(arena, "4.%d", minor);
}
