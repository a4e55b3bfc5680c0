/* Semantic versions and their ranges, as the Go library blang/semver reads them. OLM uses that one. */
#pragma once

#include "base/str.h"

typedef struct {
    uint64_t numbers[3];
    Str prerelease; /* it points into the text */
} Semver;

typedef struct {
    Semver version;
    bool allows[3]; /* a version that is lower, equal or higher */
    bool starts_alternative;
} SemverBound;

typedef Vec(SemverBound) SemverRange;

/* Strict: three numbers, and no `v` before them. */
bool semver_parse(const char *text, Semver *version);
/* What follows the `-` of a version. A release, which has nothing there, comes after its pre-releases. */
int semver_compare_prereleases(Str first, Str second);
int semver_compare(const Semver *a, const Semver *b);
/* Such as `>=1.2.x <2.0.0 || 3.0.0`. Empty if it is invalid. */
SemverRange semver_parse_range(Arena *arena, const char *text);
bool semver_in_range(const Semver *version, SemverRange range);
