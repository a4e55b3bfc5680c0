/* Bytes that are not UTF-8 in a file that is read as UTF-8: kubectl reads U+FFFD there, and a fix must keep them. */
#pragma once

#include "base/buffer.h"

void put_replacing_stray_bytes(Buffer *out, Str bytes);
/* Appends `text`, an edited reading of `bytes`, with each U+FFFD as `bytes` has it. False if the edit added or removed
 * one: then nothing says which is which. */
bool put_restoring_stray_bytes(Buffer *out, Str text, Str bytes);
