/* A packed chart as a folder in memory. `a.tgz/templates/b.yaml` is what the archive calls `NAME/templates/b.yaml`. */
#pragma once

#include "files/tree.h"

/* Sets `unpacked` to the tree in which the archive is a folder. Returns why that cannot be done, or NULL. */
const char *packed_open(Arena *arena, const Tree *tree, const char *path, const Tree **unpacked);
/* Looks only at the first entries, where Helm puts Chart.yaml. */
bool packed_is_chart(const Tree *tree, const char *path);
