/* A JSON reader of our own: libyaml refuses valid JSON, such as surrogate pairs, and JSON libraries drop positions. */
#pragma once

#include "syntax/stream.h"

Stream json_parse(Arena *arena, Source *source);
