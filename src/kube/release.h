/* Releases of Kubernetes, as the number after "1.", those of OpenShift that are built on them, and of add-ons. */
#pragma once

#include "base/str.h"

/* The newest release for which schemas/api-lifecycle.tsv holds facts rather than plans. */
enum { NEWEST_KNOWN_RELEASE = 36 };

typedef Vec(int) Releases;

/* Reads the first two numbers, and ignores whatever follows a ".", "-" or "+" after them. */
typedef bool ReleaseParser(const char *text, int *release);

/* "1.34", "v1.34.2" or "1.34.2-eks-1". */
bool release_parse(const char *text, int *release);
/* The third number that a version, or an end of a range, gives for `release`. Else 0. */
int release_patch(const char *text, int release);
/* "4.16" or "v4.16.3", to the Kubernetes release inside it. */
bool release_parse_openshift(const char *text, int *release);
/* "0.17" or "v2.6.1", to a number that only serves to order the minor releases of one add-on. */
bool release_parse_add_on(const char *text, int *release);
/* Adds the release of one version, or each release of a range such as "1.28-1.36". False if the text is neither. */
bool release_parse_targets(Arena *arena, const char *text, ReleaseParser *parse, Releases *releases);
/* Whether all of the text is one version as clusters print it: "1.28+" or "v1.30.4+k3s1", but not "1.28.x". */
bool release_is_one_version(const char *text, ReleaseParser *parse);
/* The same, or a range. */
bool release_is_target(Arena *arena, const char *text, ReleaseParser *parse);
/* In order, with three or more in a row joined by `through`: "1.25", "1.28-1.36". */
Strings release_spans(Arena *arena, Releases releases, const char *through);

/* The Kubernetes releases inside a range of OpenShift releases. `last` is 0 where there is no end. */
typedef struct {
    int first, last;
} ReleaseRange;

/* `v4.6` is that and later, `=v4.6` only that, `v4.6-v4.8` both and those between. The old form `v4.5,v4.6` is its
 * lowest and later. */
bool release_parse_openshift_range(Arena *arena, const char *text, ReleaseRange *range);
/* The OpenShift release built on a Kubernetes release, as "4.16". */
const char *release_as_openshift(Arena *arena, int release);
