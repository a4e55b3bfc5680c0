/* Which of the faults that a dump shows along a chain can explain a failed call. */
#pragma once

#include "chain/chain.h"

/* Causes come before their effects. */
Observations observed_causes(Arena *arena, const Chain *chain, const char *failure);
