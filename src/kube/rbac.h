/* Which workload may do what, by the roles bound to its ServiceAccount. */
#pragma once

#include "kube/bundle.h"
#include "kube/workload.h"

typedef enum { ACTION_READ, ACTION_CREATE, ACTION_CHANGE, ACTION_COUNT } Action;

typedef struct Rbac Rbac;

typedef struct {
    Action action;
    Kind kind;
    const char *namespace, *name;
} Right;

Rbac *rbac_new(const Bundle *bundle, Workloads workloads);
/* A workload other than `except` (which may be NULL) that has the right, or NULL. */
const Workload *rbac_holder(Rbac *rbac, Right right, const Workload *except);
bool rbac_allows(Rbac *rbac, Right right, const Workload *workload);
