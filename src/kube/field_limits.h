/* The limits of schemas/field-limits.tsv, which docs/api-tables.md lists. */
#pragma once

#include "syntax/node.h"

typedef struct {
    Node at;
    const char *fault; /* to follow the field's name; NULL if the limit holds */
    const char *error; /* the API server's word for it, such as `Required value` */
} Breach;

/* A value that a later step fills in, or that the cache has masked. */
bool value_is_unknown(Node value);
/* `FIELD`, `!FIELD`, `FIELD=A,B` or `FIELD!=A,B`. False if the field's value is unknown. */
bool condition_holds(Arena *arena, const char *condition, Node mapping);
/* `value` is a field of `mapping`, and has the right type. */
Breach limit_breach(Arena *arena, const char *limit, Node mapping, Node value);
/* The first of a rule's resources that a wildcard before it covers, or NULL. */
const char *overlapping_resource(Arena *arena, Node resources);
