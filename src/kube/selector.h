/* Label selectors. The answer is MAYBE where a value is a variable, or the labels are not all known. */
#pragma once

#include "syntax/node.h"

/* Ordered, so that MIN is "and" and MAX is "or". */
typedef enum { NO, MAYBE, YES } Answer;

/* A plain mapping of labels, as in a Service. */
Answer labels_match(Node wanted, Node labels);
/* matchLabels and matchExpressions. An absent selector matches everything. */
Answer selector_matches(Node selector, Node labels, bool labels_complete);
/* As in `app=web, tier=back`. */
const char *labels_text(Arena *arena, Node labels);
