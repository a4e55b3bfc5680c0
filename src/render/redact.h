/* Takes the credentials out of rendered text before it is stored. */
#pragma once

#include "base/str.h"

/* Replaces the values of Secrets (but for certificates), the data of ConfigMaps, and whatever is named or shaped like a
 * credential. False if it must not be stored all the same: a password is left, or its structure is too unclear. */
bool redact_output(Arena *arena, Str *text);
