/* The objects that a bundle defines, as hashes of kind and name. Namespaces are left out, since overlays change them
 * and charts leave them open. */
#pragma once

#include "kube/object.h"

typedef Vec(uint64_t) Identities;

uint64_t identity_of(const char *kind_name, const char *name);

/* Sorts, and drops repeats. The functions below need that. */
void identities_settle(Identities *set);
bool identities_hold(const Identities *set, uint64_t identity);
/* Whether two sets are largely the same objects, and so not meant to be installed together. */
bool identities_are_alternatives(const Identities *a, const Identities *b);
