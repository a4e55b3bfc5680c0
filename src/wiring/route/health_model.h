/* What objects from a cluster say of the pods and the endpoints behind a Service. No rule reads it: a manifest is not
 * wrong because its pod is down. */
#pragma once

#include "kube/selector.h"
#include "kube/status.h"

typedef struct {
    Answer is_up;        /* MAYBE if nothing shows it */
    size_t pods, ready;  /* `pods` is 0 if only the workload's own status counts them */
    int64_t restarts;    /* the most of any ready pod */
    StatusFaults faults; /* a few, with different reasons */
} WorkloadHealth;

typedef struct {
    bool has_ready_pod;
    const Object *endpoints; /* an EndpointSlice or the Endpoints of the Service, or NULL */
    StatusFault endpoints_fault;
} ServiceHealth;
