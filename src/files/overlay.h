/* A tree in which some files have other content: a pipe that can be read only once, or an edit that is being tried. */
#pragma once

#include "files/tree.h"

typedef struct {
    Tree tree;
    const Tree *below;
    Arena *arena;
    Map contents;
    Map real_paths; /* of the files and folders that the tree below lacks */
} Overlay;

Overlay *overlay_new(Arena *arena, const Tree *below);
/* Not while other threads read the tree. The path and the bytes are not copied. */
void overlay_set(Overlay *overlay, const char *path, Str bytes);
/* The same for a file, and the folders above it, that the tree may lack. No folder lists them. */
void overlay_add(Overlay *overlay, const char *path, Str bytes);
bool overlay_has(const Overlay *overlay, const char *path);
