#include "report/graph_model.h"

enum { MOST_NAMES_SHOWN = 4 };

StepFaults graph_faults(Arena *arena, const Step *step)
{
    StepFaults faults = {0};
    for_each (const Defect, defect, step->defects) {
        const Finding *finding = defect->finding;
        vec_push(arena, faults, (StepFault){level_name(finding->level), finding->rule->id, finding->message});
    }
    for_each (const Observation, observation, step->observations)
        vec_push(arena, faults, (StepFault){"observed", observation->reason, observation->message});
    return faults;
}

/* All that is shown of a chain, but for its webhook's name and the lines that are that webhook's own. */
static const char *route_of(Arena *arena, const Chain *chain)
{
    Buffer route = buffer_new(arena);
    for_each (const Step, step, chain->steps) {
        put_format(&route, "%zu %d %s %s\n", step->depth, step->state, step->depth ? step->title : "", step->remark);
        StepFaults faults = graph_faults(arena, step);
        for_each (const StepFault, fault, faults)
            put_format(&route, "%s\n", fault->message);
    }
    return route.data;
}

ChainGroups graph_groups(Arena *arena, const Chains *chains)
{
    ChainGroups groups = {0};
    Map known = {0};
    for_each (const Chain, chain, *chains) {
        Key key = KEY(chain->bundle, chain->owner_kind, chain->owner_name, route_of(arena, chain));
        ChainGroup *group = map_ensure(arena, &known, key, sizeof *group);
        if (!group->count)
            vec_push(arena, groups, group);
        vec_push(arena, *group, chain);
    }
    return groups;
}

typedef struct {
    Arena *arena;
    GraphLayout layout;
    Map graphs, nodes, edges, free_rows;
    size_t node_count;
} Builder;

static Strings caller_lines(Arena *arena, const ChainGroup *group)
{
    const Chain *first = group->items[0];
    Strings lines = {0};
    if (first->kind != CALLER_ADMISSION) {
        vec_push(arena, lines, first->steps.items[0].title);
        return lines;
    }
    vec_push(arena, lines, format(arena, "%s \"%s\"", first->owner_kind, first->owner_name));
    size_t shown = group->count > MOST_NAMES_SHOWN ? MOST_NAMES_SHOWN - 1 : group->count;
    for (size_t i = 0; i < shown; i++)
        vec_push(arena, lines, group->items[i]->name);
    if (shown < group->count)
        vec_push(arena, lines, format(arena, "and %zu more webhooks", group->count - shown));
    return lines;
}

/* A node goes beside the first one that leads to it, or else in the next free row of its column. A caller goes where
 * its next step will. */
static GraphNode *add_node(Builder *builder, Graph *graph, const Step *step, const GraphNode *parent)
{
    Arena *arena = builder->arena;
    GraphNode *node = NEW(arena, GraphNode);
    *node = (GraphNode){.step = step, .id = builder->node_count++, .column = parent ? parent->column + 1 : 0};
    size_t *free_row = map_ensure(arena, &builder->free_rows, KEY(graph->bundle, format(arena, "%zu", node->column)),
                                  sizeof *free_row);
    const size_t *beside = map_get(&builder->free_rows, KEY(graph->bundle, "1"));
    node->row = MAX(*free_row, parent ? parent->row : beside ? *beside : 0);
    *free_row = node->row + 1;
    graph->columns = MAX(graph->columns, node->column + 1);
    graph->rows = MAX(graph->rows, node->row + 1);
    vec_push(arena, graph->nodes, node);
    return node;
}

static Key node_key_of(const Builder *builder, const Graph *graph, const Step *step, const GraphNode *parent)
{
    const char *column = builder->layout == LAYOUT_COLUMNS ? format(builder->arena, "%zu", step->depth) : "";
    if (*step->identity)
        return KEY(graph->bundle, step->identity, column);
    /* Callers that are given the same CA share it. */
    if (step->kind == STEP_CA && step->is_made_at_run_time)
        return KEY(graph->bundle, step->title, step->remark, step_state_name(step->state));
    return KEY(graph->bundle, format(builder->arena, "%zu", parent->id), step->title);
}

static GraphNode *node_for(Builder *builder, Graph *graph, const Step *step, const GraphNode *parent)
{
    Key key = node_key_of(builder, graph, step, parent);
    GraphNode *node = map_get(&builder->nodes, key);
    if (!node) {
        node = add_node(builder, graph, step, parent);
        vec_push(builder->arena, node->lines, step->title);
        map_set(builder->arena, &builder->nodes, key, node);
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

static void add_group(Builder *builder, Graph *graph, const ChainGroup *group)
{
    const Chain *chain = group->items[0];
    GraphNode **nodes = NEW_ARRAY(builder->arena, GraphNode *, chain->steps.count);
    nodes[0] = add_node(builder, graph, chain->steps.items, NULL);
    nodes[0]->lines = caller_lines(builder->arena, group);
    nodes[0]->state = chain->steps.items[0].state;
    for (size_t i = 1; i < chain->steps.count; i++) {
        const Step *step = &chain->steps.items[i];
        nodes[i] = node_for(builder, graph, step, nodes[step->parent]);
        if (step->state > nodes[i]->state) {
            nodes[i]->state = step->state;
            nodes[i]->step = step;
        }
        add_edge(builder, graph, nodes[step->parent], nodes[i], step);
    }
}

Graphs graph_build(Arena *arena, const Chains *chains, GraphLayout layout)
{
    Builder builder = {.arena = arena, .layout = layout};
    Graphs graphs = {0};
    ChainGroups groups = graph_groups(arena, chains);
    for_each_ptr (ChainGroup, group, groups) {
        Graph *graph = map_ensure(arena, &builder.graphs, KEY(group->items[0]->bundle), sizeof *graph);
        if (!graph->bundle)
            vec_push(arena, graphs, graph);
        graph->bundle = group->items[0]->bundle;
        add_group(&builder, graph, group);
    }
    return graphs;
}
