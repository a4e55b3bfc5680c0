/* The limits of schemas/field-limits.tsv that hold for one scalar, or for each item of a list. */
#pragma once

#include "syntax/node.h"

/* What is wrong, to follow the field's name, or NULL. Only `filled` objects to an empty text. */
const char *text_limit_fault(Arena *arena, const char *limit, Strings operands, Node scalar);
