/* The ranges of versions that a chart's dependencies give, as Helm reads them. */
#pragma once

#include <stdbool.h>

/* A version with a pre-release suffix is only in the range that spells it out. */
bool version_is_in_range(const char *version, const char *range);
