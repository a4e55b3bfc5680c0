/* Base64, as strict as Go's standard decoder: padding is required, and only line breaks may lie between. */
#pragma once

#include "base/str.h"

/* The decoded bytes are followed by a NUL. */
bool base64_decode(Arena *arena, Str text, Str *decoded);
const char *base64_encode(Arena *arena, Str bytes);
