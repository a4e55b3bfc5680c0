/* Entries of one folder that are named after releases, such as v1.2.0/ or install-1.2.0.yaml. */
#pragma once

#include "base/file.h"

/* For each entry, whether a neighbour is a later release of it. Docs are kept for each minor release, and one later
 * copy tells that. Elsewhere it takes three numbers, and three releases, since `1.30` may name a Kubernetes
 * release. */
bool *releases_find_older(Arena *arena, FolderEntries entries, bool in_docs);
