/* Fills in the simplest templates: `{{ NAME }}`, `{{ .A.B }}` and `{{ index .A 0 }}`. */
#pragma once

#include "syntax/node.h"

/* Each is a scalar whose key is its whole name, as in `path.basename` or `path.segments.0`. A later one wins. */
typedef Nodes Parameters;

/* Appends the scalars in a value, and below it. */
void parameters_add(Arena *arena, Parameters *parameters, const char *name, Node value);
/* Any other action stays as it is, and so is unknown. A text that is one parameter takes its place too. */
Node parameters_fill(Arena *arena, Parameters parameters, Node template);
