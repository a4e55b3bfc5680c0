/* Redacted renders, stored by key in a folder outside the tree. */
#pragma once

#include "base/str.h"

/* $HOOKLINT_CACHE_DIR, else hooklint/ in the user's cache folder; "" if there is none. */
const char *cache_default_folder(Arena *arena);
/* False if there is no valid entry. The content is padded as file_read leaves it. */
bool cache_load(Arena *arena, const char *folder, const char *key, Str *content);
/* False if it could not be written, which only costs time. */
bool cache_store(const char *folder, const char *key, Str content);
/* For content that is not redacted. Neither the secret nor anything that gives it away may be stored. */
bool cache_load_sealed(Arena *arena, const char *folder, const char *key, const char *secret, Str *content);
bool cache_store_sealed(const char *folder, const char *key, const char *secret, Str content);
