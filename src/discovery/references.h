/* Loose files form one install only as far as references join them. */
#pragma once

#include "discovery/unit.h"

/* Appends a part for each set of joined files that has a webhook, and one for all other files. */
void split_by_references(Arena *arena, const char *unit_name, Part whole, Parts *parts);
