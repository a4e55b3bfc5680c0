/* What goes wrong in a cluster whose manifests are correct, from schemas/runtime-causes.tsv. */
#pragma once

#include "base/table.h"
#include "chain/chain.h"
#include "diagnose/log.h"

typedef struct {
    const char *id;
    const char *text;
    const char *command; /* only valid DNS names are filled in, so it is safe to paste */
    const char *sign;    /* what in the command's output confirms it */
} RuntimeCause;

typedef Vec(RuntimeCause) RuntimeCauses;

Table causes_load(Arena *arena);
/* The likeliest comes first. `chain` may be NULL; `is_stale` if the cluster calls another Service than it names. */
RuntimeCauses causes_rank(Arena *arena, Table table, const LogError *error, const Chain *chain, bool is_stale);
