/* The API versions that the objects of a dump were written with. */
#pragma once

#include "kube/api.h"
#include "kube/writes.h"

/* One version of one kind. */
typedef struct {
    const char *api_version, *version, *kind_name;
    const ApiType *type; /* built in, or of one of the dump's CRDs */
    Writes clients;      /* the latest write of each manager that may still use it */
    size_t client_objects;
    bool has_spec_client; /* one of them wrote more than the status */
    Write entry;          /* of managedFields, if possible in an object that is applied server-side; may be zeroed */
    size_t entry_objects;
    bool is_applied;    /* an object with such an entry is applied server-side */
    bool is_known_gone; /* the dump shows that the cluster does not serve it any more */
} WrittenVersion;

typedef Vec(const WrittenVersion *) WrittenVersions;
