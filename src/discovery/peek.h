/* A bounded look into a file or folder that is not searched. */
#pragma once

#include "files/tree.h"

/* True as well if there is too much to look through. */
bool peek_finds_manifests(const Tree *tree, const char *path, bool is_folder);
/* Whether the folder holds a page of documentation. */
bool peek_finds_pages(const Tree *tree, const char *folder);
