/* Who has written an object of a cluster, and with which API version: from its managedFields, and from the annotation
 * that `kubectl apply` leaves. */
#pragma once

#include "kube/object.h"

typedef struct {
    const Object *object;
    Node at;
    const char *api_version, *manager;
    const char *time;   /* may be "" */
    bool is_entry;      /* of managedFields */
    bool is_apply;      /* by server-side apply */
    bool is_of_status;  /* it wrote only the status */
    bool is_superseded; /* the same manager has written the object with another version since */
} Write;

typedef Vec(Write) Writes;

Writes object_writes(Arena *arena, const Object *object);
