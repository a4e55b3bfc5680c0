/* Moments as seconds since 1970, in UTC. */
#pragma once

#include "base/str.h"

/* YYYY-MM-DD, or RFC 3339. */
bool date_parse(const char *text, int64_t *moment);
/* YYYY-MM-DD. */
const char *date_format(Arena *arena, int64_t moment);
/* Milliseconds on a clock that never goes back. */
int64_t clock_milliseconds(void);
