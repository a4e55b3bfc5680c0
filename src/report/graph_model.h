/* The chains as nodes and edges, with each object of a bundle once: for DOT and Mermaid. */
#pragma once

#include "report/graph_fold.h"

typedef struct {
    const Step *step;
    Strings lines;   /* its title, and for a set the names of its webhooks */
    StepState state; /* the worst of the steps that it stands for */
    size_t id;       /* unique among all graphs */
} GraphNode;

typedef struct {
    const GraphNode *from, *to;
    StepState state;
    Strings faults; /* the names of those that break it */
} GraphEdge;

/* Of one bundle, or of several that look the same. */
typedef struct {
    const char *name;
    Vec(GraphNode *) nodes;
    Vec(GraphEdge *) edges;
} Graph;

typedef Vec(Graph *) Graphs;

Graphs graph_build(Arena *arena, const Chains *chains);
