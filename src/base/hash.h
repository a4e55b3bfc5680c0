/* A quick 64-bit hash, the same on every machine. Stored baselines hold its values: it must never change. */
#pragma once

#include "base/str.h"

uint64_t hash_str(uint64_t seed, Str text);
uint64_t hash_text(uint64_t seed, const char *text);
