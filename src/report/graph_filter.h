/* Chooses what `hooklint graph` shows. An object is named as NAME or KIND/NAME. */
#pragma once

#include "chain/chain.h"

/* NULL if some chain has the object, and otherwise an error. */
const char *graph_check_object(Arena *arena, const Chains *chains, const char *object);
/* The chains that start at one of the objects, or pass through one. */
Chains graph_only_objects(Arena *arena, const Chains *chains, Strings objects);
/* The broken steps, and the steps that lead to them. */
Chains graph_only_broken(Arena *arena, const Chains *chains);
