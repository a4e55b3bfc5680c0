/* The units of a file-based catalog: one for each entry. */
#pragma once

#include "discovery/unit.h"

/* `holder` is the unit among whose files the catalog was found. */
void catalog_entry_units(Arena *arena, const Unit *holder, const CatalogFile *file, Units *units);
