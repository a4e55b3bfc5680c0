#include "report/graph_model.h"

typedef struct {
    Arena *arena;
    Map nodes, edges;
    size_t node_count;
} Builder;

static GraphNode *add_node(Builder *builder, Graph *graph, const Step *step)
{
    GraphNode *node = NEW(builder->arena, GraphNode);
    *node = (GraphNode){.step = step, .state = step->state, .id = builder->node_count++};
    vec_push(builder->arena, graph->nodes, node);
    return node;
}

static Key node_key_of(const Builder *builder, const Graph *graph, const Step *step, const GraphNode *parent)
{
    if (*step->identity)
        return KEY(graph->name, step->identity);
    /* Webhooks that are given the same CA share it. */
    if (step->kind == STEP_CA && step->is_made_at_run_time)
        return KEY(graph->name, step->title, step->remark, step_state_name(step->state));
    return KEY(graph->name, format(builder->arena, "%zu", parent->id), step->title);
}

static GraphNode *node_for(Builder *builder, Graph *graph, const Step *step, const GraphNode *parent)
{
    Key key = node_key_of(builder, graph, step, parent);
    GraphNode *node = map_get(&builder->nodes, key);
    if (!node) {
        node = add_node(builder, graph, step);
        vec_push(builder->arena, node->lines, step->title);
        map_set(builder->arena, &builder->nodes, key, node);
    }
    if (step->state > node->state) {
        node->state = step->state;
        node->step = step;
    }
    return node;
}

static void add_edge(Builder *builder, Graph *graph, const GraphNode *from, const GraphNode *to, const Step *step)
{
    Arena *arena = builder->arena;
    GraphEdge *edge = map_ensure(arena, &builder->edges, KEY(format(arena, "%zu %zu", from->id, to->id)), sizeof *edge);
    if (!edge->from)
        vec_push(arena, graph->edges, edge);
    *edge = (GraphEdge){from, to, MAX(edge->state, step->state), edge->faults};
    StepFaults faults = graph_faults(arena, step);
    for_each (const StepFault, fault, faults)
        if (!strings_contain(edge->faults, fault->name))
            vec_push(arena, edge->faults, fault->name);
}

static void add_route(Builder *builder, Graph *graph, const SharedRoute *route)
{
    const Step *steps = route->chain->steps.items;
    GraphNode **nodes = NEW_ARRAY(builder->arena, GraphNode *, route->chain->steps.count);
    Vec(GraphNode *) starts = {0};
    for_each_ptr (WebhookSet, set, route->sets) {
        nodes[0] = add_node(builder, graph, steps);
        nodes[0]->lines = webhook_set_lines(builder->arena, set);
        vec_push(builder->arena, starts, nodes[0]);
    }
    for (size_t i = 1; i < route->chain->steps.count; i++) {
        nodes[i] = node_for(builder, graph, &steps[i], nodes[steps[i].parent]);
        if (steps[i].parent)
            add_edge(builder, graph, nodes[steps[i].parent], nodes[i], &steps[i]);
        else
            for_each_ptr (GraphNode, start, starts)
                add_edge(builder, graph, start, nodes[i], &steps[i]);
    }
}

Graphs graph_build(Arena *arena, const Chains *chains)
{
    Builder builder = {.arena = arena};
    Graphs graphs = {0};
    FoldedGraph folded = graph_fold(arena, chains);
    for_each_ptr (BundleRoutes, bundle, folded) {
        Graph *graph = NEW(arena, Graph);
        graph->name = join(arena, bundle->bundles, "; ");
        for_each_ptr (SharedRoute, route, bundle->routes)
            add_route(&builder, graph, route);
        vec_push(arena, graphs, graph);
    }
    return graphs;
}
