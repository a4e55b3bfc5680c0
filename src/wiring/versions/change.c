#include "wiring/versions/change.h"

bool change_surely_stores(const Change *change, const char *version)
{
    for_each (const StoredVersion, stored, change->stored)
        if (stored->is_certain && equal(stored->name, version))
            return true;
    return false;
}

bool change_withdraws(const Change *change, const char *version)
{
    const ApiVersion *old = api_version(change->old_type, version), *new = api_version(change->new_type, version);
    return old && old->served && (new ? !new->served : !change_surely_stores(change, version));
}

bool change_has_client(const Change *change, const char *version)
{
    for_each_ptr (const WrittenVersion, written, change->written)
        if (written->has_spec_client && equal(written->version, version))
            return true;
    return false;
}

Node change_place_of(const Change *change, const char *version)
{
    const ApiVersion *new = api_version(change->new_type, version);
    return new ? node_get(new->at, "served") : node_at(change->new->root, "spec.versions");
}
