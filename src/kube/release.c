#include "kube/release.h"

enum { OPENSHIFT_4_OFFSET = 13, OPENSHIFT_5_OFFSET = 36 };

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
    return *minor < 1000 && (!*rest || strchr(".-+", *rest));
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

const char *release_as_openshift(Arena *arena, int release)
{
    if (release >= OPENSHIFT_5_OFFSET)
        return format(arena, "5.%d", release - OPENSHIFT_5_OFFSET);
    return format(arena, "4.%d", MAX(release - OPENSHIFT_4_OFFSET + (release < 15), 1));
}
