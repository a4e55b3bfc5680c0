#include "kube/identities.h"

#include "base/hash.h"

uint64_t identity_of(const char *kind_name, const char *name)
{
    return hash_text(hash_text(0, kind_name), name);
}

static int compare(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

void identities_settle(Identities *set)
{
    vec_sort(*set, compare);
    size_t kept = 0;
    for_each (const uint64_t, identity, *set)
        if (!kept || set->items[kept - 1] != *identity)
            set->items[kept++] = *identity;
    set->count = kept;
}

bool identities_hold(const Identities *set, uint64_t identity)
{
    return set->count && bsearch(&identity, set->items, set->count, sizeof identity, compare);
}

bool identities_are_alternatives(const Identities *a, const Identities *b)
{
    if (a->count > b->count)
        return identities_are_alternatives(b, a);
    size_t shared = 0;
    for_each (const uint64_t, identity, *a)
        shared += identities_hold(b, *identity);
    return shared > 0 && shared * 2 >= a->count;
}
