/* The ranges of versions that a chart's dependencies give, as Helm reads them. */
#pragma once

#include <stdbool.h>

/* At least MAJOR.MINOR, with or without a `v`, so that the end of a chart's name is not taken for a version. */
bool is_chart_version(const char *text);
/* By the precedence of Semantic Versioning: -1, 0 or 1. */
int version_compare(const char *a, const char *b);
/* A version with a pre-release suffix is only in a range that has such a suffix too. */
bool version_is_in_range(const char *version, const char *range);
