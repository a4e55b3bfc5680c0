/* The chains as they are drawn: webhooks that share a route grouped, and each object once. */
#pragma once

#include "chain/chain.h"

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
    Strings rules; /* those that call it broken */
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
