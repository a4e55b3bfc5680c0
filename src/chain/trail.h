/* A chain while it is walked: a tree that still points into its bundle. trail.c lays it out from the wiring, dump.c
 * marks it with the state of a cluster, and chain.c with the findings. */
#pragma once

#include "chain/chain.h"

typedef struct Stop {
    Step step;
    Node at;
    const Object *object;         /* the one in which it is written; may be NULL */
    const WorkloadHealth *health; /* of the pods that it stands for, or NULL */
    StatusFaults faults;
    Vec(struct Stop *) next;
} Stop;

/* A part of the wiring to which rules attach findings, and the stop at or below which those belong. */
typedef struct {
    const void *subject;
    Stop *stop;
    StepKind placeholder_step; /* the one that a placeholder in it breaks; none for a caller, which has several */
} Subject;

typedef struct {
    Arena *arena;
    const Bundle *bundle;
    const Map *issuances; /* by their Certificate's namespace and name */
    const Caller *caller;
    Stop *first;
    Vec(Subject) subjects;
    const Object *served_secret;
} Trail;

void trail_lay(Trail *trail);
/* For a caller of the previous release, which outlives its Service. */
void trail_lay_stale(Trail *trail, const Link *service);
void trail_mark_unseen(Stop *stop, const char *reason);
/* `parent` is NULL for the first. */
Stop *trail_add(Trail *trail, Stop *parent, StepKind kind, Node at, const char *title);
