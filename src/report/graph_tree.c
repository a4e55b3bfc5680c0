/* The wiring as a tree for the terminal. */
#include "report/graph.h"

#include "report/escape.h"
#include "report/graph_fold.h"

static bool has_later_sibling(const Chain *chain, size_t index)
{
    const Step *steps = chain->steps.items;
    for (size_t i = index + 1; i < chain->steps.count && steps[i].depth >= steps[index].depth; i++)
        if (steps[i].depth == steps[index].depth)
            return true;
    return false;
}

/* The lines that pass by on the left of what lies below a step. */
static void put_rails(Buffer *out, const Chain *chain, size_t index)
{
    if (!index)
        return;
    put_rails(out, chain, chain->steps.items[index].parent);
    put(out, has_later_sibling(chain, index) ? "\u2502  " : "   ");
}

static void put_faults(Buffer *out, const Chain *chain, size_t index, const char *indent)
{
    bool has_next = index + 1 < chain->steps.count && chain->steps.items[index + 1].parent == index;
    StepFaults faults = graph_faults(out->arena, &chain->steps.items[index]);
    for_each (const StepFault, fault, faults) {
        put(out, indent);
        put_rails(out, chain, index);
        put_format(out, "%s %s[%s]: ", has_next ? "\u2502" : " ", fault->level, fault->name);
        put_plain(out, fault->message);
        put_char(out, '\n');
    }
}

static void put_step(Buffer *out, const Chain *chain, size_t index, const char *indent, bool color)
{
    static const char *const marks[] = {"\u2713", "?", "\u2717"}, *const colors[] = {"\x1b[32m", "\x1b[33m",
                                                                                     "\x1b[1;31m"};
    const Step *step = &chain->steps.items[index];
    const char *tint = color ? colors[step->state] : "", *faint = color ? "\x1b[2m" : "",
               *reset = color ? "\x1b[0m" : "";
    put(out, indent);
    if (index) {
        put_rails(out, chain, step->parent);
        put(out, has_later_sibling(chain, index) ? "\u251C\u2500 " : "\u2514\u2500 ");
    }
    put_format(out, "%s%s%s ", tint, marks[step->state], reset);
    put_plain(out, step->title);
    put(out, step->is_made_at_run_time ? " [run time]" : "");
    if (step->state != STEP_WHOLE)
        put_format(out, ": %s%s%s", tint, step_state_name(step->state), reset);
    if (*step->remark)
        put_format(out, " (%s)", plain(out->arena, step->remark));
    if (step->place.path)
        put_format(out, "  %s%s:%u%s%s", faint, plain(out->arena, step->place.path), step->place.start.line,
                   step->place.is_guess ? " (a guess)" : "", reset);
    put_char(out, '\n');
}

static void put_after_first_step(Buffer *out, const Chain *chain, const char *indent, bool color)
{
    put_faults(out, chain, 0, indent);
    for (size_t i = 1; i < chain->steps.count; i++) {
        put_step(out, chain, i, indent, color);
        put_faults(out, chain, i, indent);
    }
}

void put_chain(Buffer *out, const Chain *chain, const char *indent, bool color)
{
    put_step(out, chain, 0, indent, color);
    put_after_first_step(out, chain, indent, color);
}

static void put_heading(Buffer *out, const char *text, bool color)
{
    put_format(out, "%s%s%s\n", color ? "\x1b[1m" : "", plain(out->arena, text), color ? "\x1b[0m" : "");
}

static void put_webhooks(Buffer *out, Arena *scratch, const WebhookSet *set, TreeStyle style)
{
    put_heading(out, webhook_set_title(scratch, set), style.color);
    if (set->count <= MOST_NAMES_SHOWN || style.lists_all_webhooks) {
        for_each_ptr (const Chain, chain, *set)
            put_step(out, chain, 0, "", style.color);
        return;
    }
    Step all = set->items[0]->steps.items[0];
    all.title = format(scratch, "%s and %zu more", all.title, set->count - 1);
    put_step(out, &(Chain){.steps = {&all, 1, 0}}, 0, "", style.color);
}

static void put_routes(Buffer *out, Arena *scratch, const BundleRoutes *bundle, TreeStyle style)
{
    Map shown = {0};
    for_each_ptr (SharedRoute, route, bundle->routes) {
        put(out, route == bundle->routes.items[0] ? "" : "\n");
        for_each_ptr (WebhookSet, set, route->sets)
            put_webhooks(out, scratch, set, style);
        if (route->sets.count > 1)
            put_heading(out, format(scratch, "These %zu share one route:", route->webhook_count), style.color);
        Chain chain = chain_fold_repeats(scratch, route->chain, &shown);
        put_after_first_step(out, &chain, "", style.color);
    }
}

void report_graph_tree(Buffer *out, const Chains *chains, TreeStyle style)
{
    Arena scratch = {0};
    FoldedGraph graph = graph_fold(&scratch, chains);
    for_each_ptr (BundleRoutes, bundle, graph) {
        const char *const *names = bundle->bundles.items;
        for (size_t i = 0; i < bundle->bundles.count; i++) {
            put(out, i || bundle != graph.items[0] ? "\n" : "");
            if (style.names_bundles)
                put_heading(out, format(&scratch, "== %s ==", names[i]), style.color);
            if (i)
                put_format(out, "The wiring is the same as in %s.\n", plain(&scratch, names[0]));
            else
                put_routes(out, &scratch, bundle, style);
        }
    }
    arena_free(&scratch);
}
