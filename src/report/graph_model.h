/* The chains as they are drawn: webhooks that share a route grouped, and each object once. */
#pragma once

#include "chain/chain.h"

/* A defect or an observation, as it is drawn. */
typedef struct {
    const char *level; /* of a finding, or "observed" */
    const char *name;  /* a rule or a reason: it needs no escaping */
    const char *message;
} StepFault;

typedef Vec(StepFault) StepFaults;

StepFaults graph_faults(Arena *arena, const Step *step);

/* The webhooks of one configuration whose chains read the same. */
typedef Vec(const Chain *) ChainGroup;
typedef Vec(ChainGroup *) ChainGroups;

ChainGroups graph_groups(Arena *arena, const Chains *chains);

typedef struct {
    const Step *step;
    Strings lines;   /* its title, and for a group the names of its webhooks */
    StepState state; /* the worst of the steps that it stands for */
    size_t id;       /* unique among all graphs */
    size_t column, row;
} GraphNode;

typedef struct {
    const GraphNode *from, *to;
    StepState state;
    Strings faults; /* the names of those that break it */
} GraphEdge;

/* Of one bundle. */
typedef struct {
    const char *bundle;
    Vec(GraphNode *) nodes;
    Vec(GraphEdge *) edges;
    size_t columns, rows;
} Graph;

typedef Vec(Graph *) Graphs;

/* In columns, an object that is reached at two depths is drawn twice, so that no line runs backwards. */
typedef enum { LAYOUT_FREE, LAYOUT_COLUMNS } GraphLayout;

Graphs graph_build(Arena *arena, const Chains *chains, GraphLayout layout);
