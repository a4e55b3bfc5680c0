/* The wiring in Graphviz's DOT. */
#include "report/graph.h"

#include "report/escape.h"
#include "report/graph_model.h"

/* Graphviz refuses a string of more than 16 kB. */
enum { LONGEST_LINE = 500 };

static void put_label(Buffer *out, Arena *scratch, const char *text)
{
    text = plain(scratch, text);
    for (size_t i = 0; text[i] && (i < LONGEST_LINE || (text[i] & 0xC0) == 0x80); i++) {
        put(out, text[i] == '"' || text[i] == '\\' ? "\\" : "");
        put_char(out, text[i]);
        put(out, text[i] == '&' ? "amp;" : ""); /* entities are read in every label */
    }
}

static void put_node(Buffer *out, Arena *scratch, const GraphNode *node)
{
    bool is_made = node->step->is_made_at_run_time, is_unseen = node->state == STEP_UNSEEN;
    put_format(out, "    n%zu [label=\"", node->id);
    for (size_t i = 0; i < node->lines.count; i++) {
        put(out, i ? "\\n" : "");
        put_label(out, scratch, node->lines.items[i]);
    }
    put(out, is_made ? "\\nmade at run time\"" : "\"");
    if (is_made || is_unseen)
        put_format(out, ", style=\"%s\"", !is_made ? "dashed" : is_unseen ? "rounded,dashed" : "rounded");
    put(out, node->state == STEP_BROKEN ? ", color=red, penwidth=2];\n" : "];\n");
}

static void put_edge(Buffer *out, Arena *scratch, const GraphEdge *edge)
{
    put_format(out, "    n%zu -> n%zu", edge->from->id, edge->to->id);
    if (edge->state == STEP_BROKEN)
        put_format(out, " [label=\"%s\", color=red, fontcolor=red, arrowhead=tee]", join(scratch, edge->faults, "\\n"));
    put(out, edge->state == STEP_UNSEEN ? " [style=dashed];\n" : ";\n");
}

void report_graph_dot(Buffer *out, const Chains *chains)
{
    Arena scratch = {0};
    Graphs graphs = graph_build(&scratch, chains);
    put(out, "digraph wiring {\n  rankdir=LR;\n  node [shape=box];\n");
    for (size_t i = 0; i < graphs.count; i++) {
        put_format(out, "  subgraph cluster_%zu {\n    label=\"", i);
        put_label(out, &scratch, graphs.items[i]->name);
        put(out, "\";\n");
        for_each_ptr (GraphNode, node, graphs.items[i]->nodes)
            put_node(out, &scratch, node);
        for_each_ptr (GraphEdge, edge, graphs.items[i]->edges)
            put_edge(out, &scratch, edge);
        put(out, "  }\n");
    }
    put(out, "}\n");
    arena_free(&scratch);
}
