/* The fast path. Nine tenths of a real install lie under `openAPIV3Schema`, which few rules read. This checks such a
 * block line by line, without building it. It knows the YAML that generators write, and accepts only what libyaml
 * would read without an error or a duplicate key. Anything else is left to libyaml. */
#pragma once

#include "base/str.h"

enum { YAML_SKIP_MOST_LEVELS = 128 };

/* The length of the mapping at the start of `text`, the value of a key indented by `key_indent`; 0 to decline.
 * `text` is valid UTF-8 and runs to the padded end of its source. */
size_t yaml_skip_block(Str text, size_t key_indent);
