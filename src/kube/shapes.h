/* The fields of the kinds that the wiring reads, with their types and limits, from three tables in schemas/. */
#pragma once

#include "syntax/node.h"

typedef struct {
    Strings paths;    /* from the mapping, as for node_collect; none for the mapping itself */
    const char *when; /* a condition on the mapping, or "" */
    Strings limits;
} FieldLimits;

/* A type is `string`, `integer`, `long`, `boolean`, `port`, `quantity`, `any`, a shape, or one after `[]` or `{}`. */
typedef struct {
    const char *name, *type;
} ShapeField;

typedef struct {
    Vec(ShapeField) fields;
    Vec(FieldLimits) limits;
    const char *group; /* of a built-in kind, at v1; else NULL */
    bool is_read;      /* by the wiring */
    bool is_closed;    /* no release adds a field */
} Shape;

/* NULL if there is none. */
const Shape *shape_named(const char *name);
/* NULL if it has no such field. */
const char *shape_field_type(const Shape *shape, const char *field);
/* The field that the mapping lacks and for which the key is a typo, or NULL. */
const ShapeField *shape_near_field(const Shape *shape, Node mapping, const char *key);
bool shape_requires(const Shape *shape, const char *field);
bool is_field_of_any_shape(const char *field);
/* The release whose fields the table has. */
int shapes_release(void);
