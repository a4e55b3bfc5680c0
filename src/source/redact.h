/* Takes the credentials out of rendered text before it is stored. */
#pragma once

#include "base/str.h"

/* Replaces the values of Secrets (but for certificates), the data of ConfigMaps, and whatever is named or shaped like a
 * credential. False, with the text untouched, if its structure is too unclear to be sure. */
bool redact_output(Arena *arena, Str *text);
