/* From a change in rendered text to the edit of a source that should make it. Only a render can prove it. */
#pragma once

#include "render/rendering.h"

typedef struct {
    Source *source; /* NULL if the origin is not exact */
    Range range;
    const char *text;
} Rewrite;

Rewrite rewrite_scalar(Rendering *rendering, Node scalar, const char *value);
Rewrite rewrite_with_entry(Rendering *rendering, Node mapping, const char *key, const char *value);
