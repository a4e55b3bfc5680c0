/* Starts git in a folder. `words` ends with NULL. Each call returns an error or NULL. */
#pragma once

#include "base/str.h"

const char *git_run(Arena *arena, const char *folder, const char *const *words, Str *output);
/* Appends what a command prints with -z. */
const char *git_list(Arena *arena, const char *folder, const char *const *words, Strings *items);
