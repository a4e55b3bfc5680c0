/* Takes the credentials out of rendered text before it is stored. */
#pragma once

#include "syntax/source.h"

/* A copy of the same length, with a mask over the values of Secrets (but for certificates), the data of ConfigMaps,
 * comments, and whatever is named or shaped like a credential. NULL if the text must not be stored all the same: a
 * secret would be left, or a report could tell the copy from the text. */
Source *redact_output(Arena *arena, Str text);
