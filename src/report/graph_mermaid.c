/* The wiring as a Mermaid flowchart. */
#include "report/graph.h"

#include "report/escape.h"
#include "report/graph_model.h"

/* Mermaid reads HTML, Markdown, icons and directives in a label, so all but plain characters become entities. */
static void put_label(Buffer *out, Arena *scratch, const char *text)
{
    for (const char *at = plain(scratch, text); *at; at++) {
        if (is_alnum(*at) || strchr(" .,-/'", *at) || (unsigned char)*at >= 0x80)
            put_char(out, *at);
        else
            put_format(out, "#%d;", *at);
    }
}

static void put_node(Buffer *out, Arena *scratch, const GraphNode *node)
{
    static const char *const classes[] = {"", ":::unseen", ":::broken"};
    bool is_made = node->step->is_made_at_run_time;
    put_format(out, "    n%zu%s\"", node->id, is_made ? "([" : "[");
    for (size_t i = 0; i < node->lines.count; i++) {
        put(out, i ? "<br>" : "");
        put_label(out, scratch, node->lines.items[i]);
    }
    put_format(out, "%s\"%s%s\n", is_made ? "<br>made at run time" : "", is_made ? "])" : "]", classes[node->state]);
}

static void put_edge(Buffer *out, Arena *scratch, const GraphEdge *edge)
{
    const char *arrow = edge->state == STEP_BROKEN   ? format(scratch, "--x|\"%s\"|", join(scratch, edge->faults, ", "))
                        : edge->state == STEP_UNSEEN ? "-.->"
                                                     : "-->";
    put_format(out, "    n%zu %s n%zu\n", edge->from->id, arrow, edge->to->id);
}

void report_graph_mermaid(Buffer *out, const Chains *chains, bool names_bundles)
{
    Arena scratch = {0};
    Graphs graphs = graph_build(&scratch, chains);
    put(out, "flowchart LR\n");
    for (size_t i = 0; i < graphs.count; i++) {
        if (names_bundles) {
            put_format(out, "  subgraph bundle%zu[\"", i);
            put_label(out, &scratch, graphs.items[i]->name);
            put(out, "\"]\n");
        }
        for_each_ptr (GraphNode, node, graphs.items[i]->nodes)
            put_node(out, &scratch, node);
        for_each_ptr (GraphEdge, edge, graphs.items[i]->edges)
            put_edge(out, &scratch, edge);
        put(out, names_bundles ? "  end\n" : "");
    }
    put(out, "    classDef broken stroke:#c62828,stroke-width:3px\n"
             "    classDef unseen stroke-dasharray:5 4\n");
    arena_free(&scratch);
}
