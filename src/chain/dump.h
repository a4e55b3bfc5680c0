/* Marks a trail with what a dump of a cluster shows, and with what it leaves out. */
#pragma once

#include "chain/trail.h"

void trail_read_dump(Trail *trail);
/* Why a dump does not show an object of this kind; NULL if the bundle is not a dump. */
const char *dump_lacks(const Trail *trail, Kind kind);
Observation observation_of(Arena *owner, Lint *lint, const StatusFault *fault);
