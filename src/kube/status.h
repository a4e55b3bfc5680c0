/* What the status of an object from a cluster says is wrong with it. */
#pragma once

#include "kube/object.h"

typedef enum {
    STATUS_CAUSE,    /* says why */
    STATUS_EFFECT,   /* says that something does not work, and not why */
    STATUS_LEFTOVER, /* of a pod that has ended or is being deleted, which may have a successor */
} StatusWeight;

/* A zeroed one means that the status shows no fault. */
typedef struct {
    const Object *object;
    Node at;
    StatusWeight weight;
    const char *reason;    /* letters and digits only, as in CrashLoopBackOff */
    const char *text;      /* safe to show: it quotes only the messages that are known to hold no values */
    const char *container; /* the one whose log says more, or NULL */
    bool is_in_last_run;   /* that log is of its previous run */
} StatusFault;

typedef Vec(StatusFault) StatusFaults;

bool status_is_known(const Object *object);
bool pod_is_ready(const Object *pod);
int64_t pod_restarts(const Object *pod);
int64_t workload_ready_replicas(const Object *workload);
/* Whether an APIService is Available, an ExtensionConfig is Discovered, or a Certificate or an issuer is Ready. */
bool status_is_good(const Object *object);

StatusFault pod_fault(Arena *arena, const Object *pod);
/* For a workload that has no ready replicas. */
StatusFault workload_fault(Arena *arena, const Object *workload);
StatusFault condition_fault(Arena *arena, const Object *object);
