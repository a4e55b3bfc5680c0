/* Hides the credentials in a log's URLs. The whole log is masked before any error is cut out of it, because half a URL
 * no longer shows which part is its password. */
#pragma once

#include "base/buffer.h"

/* Stands for each hidden byte, so that offsets stay. A cleaned log has no control characters of its own. */
#define LOG_MASK "\x01"

/* Overwrites user info, and query values that are not known to be harmless, in a cleaned log. */
void log_mask_credentials(Str log);
/* A copy of a part of a masked log, with `<hidden>` for what is masked. */
const char *log_quote(Arena *arena, Str part);
