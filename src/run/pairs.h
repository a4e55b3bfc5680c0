/* Finds what stood in a bundle's place in the previous release. */
#pragma once

#include "discovery/plan.h"

typedef struct {
    const Workspace *workspace; /* of today */
    Strings roots;              /* the paths of the run */
    const char *old_root;       /* what stands for each of them; NULL if the paths are the same */
    Map by_place, moved_by_name;
    bool has_pair;
} Pairs;

/* `Pairs` has its first three fields set. */
void pairs_index(Arena *arena, Pairs *pairs, Units old, Units new);
/* The old unit of that kind at that place. Else one that had its folder's name, and whose place is now empty. */
const Unit *pairs_find_unit(const Pairs *pairs, const Unit *new);

/* The parts of an old unit, by their files and their objects. */
typedef struct {
    Parts parts;
    Map by_file, orphans_by_object;
} PartIndex;

PartIndex pairs_index_parts(Arena *arena, const Pairs *pairs, Parts old);
/* Those that have one of its files. And those whose files are all gone, if one of their objects is here. */
Parts pairs_find_parts(Arena *arena, const Pairs *pairs, const PartIndex *index, const Part *new);
