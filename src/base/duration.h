/* Lengths of time, as Go's time.ParseDuration reads them. */
#pragma once

#include "base/str.h"

#define DURATION_MINUTE INT64_C(60000000000)
#define DURATION_HOUR (60 * DURATION_MINUTE)

bool duration_parse(const char *text, int64_t *nanoseconds);
