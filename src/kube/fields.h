/* Where each kind keeps its pod template, its references and its embedded YAML: schemas/fields.tsv. */
#pragma once

#include "kube/object.h"

/* The paths of the rows for exactly this group and kind. */
Strings fields_of(const char *group, const char *kind_name, const char *holds);
/* The nodes of an object at the paths for its kind and for every kind. */
Nodes fields_collect(Arena *arena, const Object *object, const char *holds);
