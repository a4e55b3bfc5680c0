/* Whatever runs pods, and what its containers are told on their command line and in their environment. */
#pragma once

#include "kube/object.h"

/* `--webhook-port=9443`, `--webhook-port 9443` and WEBHOOK_PORT all have the name "webhook-port". */
typedef struct {
    const char *name, *value;
    Node at;
} Setting;

/* Else it is a variable of the environment. */
static inline bool setting_is_flag(const Setting *setting)
{
    return node_is_set(setting->at) && !equal(setting->at.key, "value");
}

typedef struct {
    Node node;
    bool is_init; /* runs to its end before the others start */
    Vec(Setting) settings;
} Container;

typedef struct {
    const Object *object;
    Node labels;
    Node spec; /* of the pod */
    Node account_at;
    const char *account;
    bool is_job;
} Workload;

typedef Vec(const Workload *) Workloads;
typedef Vec(Container) Containers;

Workload *workload_read(Arena *arena, const Object *object);
Containers workload_containers(Arena *arena, const Workload *workload);
/* Whether it runs pods that stay up, unlike a Job. */
bool object_is_server(const Object *object);
bool objects_hold_server(Objects objects);
