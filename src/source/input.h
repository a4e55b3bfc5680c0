/* The files of a chart or a kustomization, whose absence the renderer will report. */
#pragma once

#include "syntax/stream.h"

/* Empty if it cannot be read. */
Source *input_read(Arena *arena, const char *path);
/* Its first document, or an absent node. */
Node input_read_root(Arena *arena, const char *path);
