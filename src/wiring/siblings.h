/* Installs come in parts. A target that one bundle lacks may be in a sibling: another bundle of the run that is not
 * another way to install the same program. */
#pragma once

#include "kube/bundle.h"
#include "kube/identities.h"
#include "kube/workload.h"

/* What other bundles need to know of one. It holds only hashes, so it outlives the bundle. */
typedef struct {
    uint64_t source;           /* equal for one chart with different values */
    uint64_t whole;            /* equal for the bundles that one set of loose files was split into */
    uint64_t format;           /* of its sources; 0 if the names of its objects depend on a release name */
    bool is_fragment;          /* such a bundle that has no pods of its own */
    const Identities *cluster; /* the names of all that its cluster deploys; NULL if it is in none */
    bool has_admission_webhooks;
    Identities objects, programs;
    Identities offers;
    Vec(Identities) pods; /* the labels of each workload */
} Inventory;

typedef Vec(const Inventory *) Inventories;
typedef struct Siblings Siblings;

/* The caller sets `source`, `whole`, `format`, `is_fragment` and `cluster`. */
Inventory *inventory_take(Arena *owner, const Bundle *bundle, Workloads workloads);

Siblings *siblings_index(Arena *arena, Inventories inventories);
/* `namespace` is "" where it is not known, and so may be any. */
bool siblings_have_object(const Siblings *siblings, const Inventory *asker, Kind kind, const char *namespace,
                          const char *name);
bool siblings_have_pods(const Siblings *siblings, const Inventory *asker, const char *namespace, Node selector);
