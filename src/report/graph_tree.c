/* The wiring as a tree for the terminal. */
#include "report/graph.h"

#include "report/escape.h"
#include "report/graph_model.h"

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
    put_format(out, "  %s%s:%u%s%s\n", faint, plain(out->arena, step->place.path), step->place.start.line,
               step->place.is_guess ? " (a guess)" : "", reset);
}

void put_chain(Buffer *out, const Chain *chain, const char *indent, bool color)
{
    for (size_t i = 0; i < chain->steps.count; i++) {
        put_step(out, chain, i, indent, color);
        put_faults(out, chain, i, indent);
    }
}

static void put_heading(Buffer *out, const char *text, bool color)
{
    put_format(out, "%s%s%s\n", color ? "\x1b[1m" : "", plain(out->arena, text), color ? "\x1b[0m" : "");
}

void report_graph_tree(Buffer *out, const Chains *chains, bool color)
{
    if (!chains->count) {
        put(out, "no webhooks, conversions or APIServices\n");
        return;
    }
    Arena scratch = {0};
    ChainGroups groups = graph_groups(&scratch, chains);
    bool has_bundles = !equal(chains->items[0].bundle, vec_last(*chains).bundle);
    const char *bundle = NULL;
    for_each_ptr (ChainGroup, group, groups) {
        const Chain *last = vec_last(*group);
        put(out, bundle ? "\n" : "");
        if (has_bundles && (!bundle || !equal(bundle, last->bundle)))
            put_heading(out, format(&scratch, "== %s ==", last->bundle), color);
        bundle = last->bundle;
        put_heading(out, format(&scratch, "%s \"%s\"", last->owner_kind, last->owner_name), color);
        for (size_t i = 0; i + 1 < group->count; i++)
            put_step(out, group->items[i], 0, "", color);
        put_chain(out, last, "", color);
    }
    arena_free(&scratch);
}
