#include "report/graph_fold.h"

/* Fewer steps are quicker to read again than to look up. */
enum { FEWEST_STEPS_FOLDED = 3 };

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

static void put_place_key(Buffer *key, const Place *place)
{
    put_format(key, "%s:%u\n", place->path, place->start.line);
}

/* All that is shown of these steps, except a webhook's name and their lines. */
static const char *steps_key(Arena *arena, const Step *first, const Step *end)
{
    Buffer key = buffer_new(arena);
    for (const Step *step = first; step < end; step++) {
        put_format(&key, "%zu %d %s %s %s\n", step->depth - first->depth, step->state, step->identity,
                   step->depth ? step->title : "", step->remark);
        StepFaults faults = graph_faults(arena, step);
        for_each (const StepFault, fault, faults)
            put_format(&key, "%s\n", fault->message);
        /* Two findings with one message still need two edits. */
        for_each (const Defect, defect, step->defects)
            put_place_key(&key, defect->finding->places.items);
    }
    return key.data;
}

/* ---- Webhooks and bundles ---- */

typedef struct {
    BundleRoutes folded;
    Map routes, sets;
    Buffer key; /* equal for bundles that look the same */
} FoldingBundle;

static void add_chain(Arena *arena, FoldingBundle *bundle, const Chain *chain)
{
    const char *key = steps_key(arena, chain->steps.items, chain->steps.items + chain->steps.count);
    SharedRoute *route = map_ensure(arena, &bundle->routes, KEY(key), sizeof *route);
    if (!route->webhook_count++) {
        route->chain = chain;
        vec_push(arena, bundle->folded.routes, route);
    }
    const char *configuration = chain->kind == CALLER_ADMISSION ? chain->owner_name : "";
    WebhookSet *set = map_ensure(arena, &bundle->sets, KEY(key, chain->owner_kind, configuration), sizeof *set);
    if (!set->count)
        vec_push(arena, route->sets, set);
    vec_push(arena, *set, chain);

    put_format(&bundle->key, "%s %s %s\n%s", chain->owner_kind, chain->owner_name, chain->name, key);
    for_each (const Step, step, chain->steps)
        if (!step->depth || step->state == STEP_BROKEN)
            put_place_key(&bundle->key, &step->place);
}

FoldedGraph graph_fold(Arena *arena, const Chains *chains)
{
    Vec(FoldingBundle *) bundles = {0};
    Map by_name = {0}, by_key = {0};
    for_each (const Chain, chain, *chains) {
        FoldingBundle *bundle = map_ensure(arena, &by_name, KEY(chain->bundle), sizeof *bundle);
        if (!bundle->folded.bundles.count) {
            bundle->key = buffer_new(arena);
            vec_push(arena, bundle->folded.bundles, chain->bundle);
            vec_push(arena, bundles, bundle);
        }
        add_chain(arena, bundle, chain);
    }
    FoldedGraph graph = {0};
    for_each_ptr (FoldingBundle, bundle, bundles) {
        BundleRoutes *same = map_get(&by_key, KEY(bundle->key.data));
        if (same) {
            strings_append(arena, &same->bundles, bundle->folded.bundles);
        } else {
            map_set(arena, &by_key, KEY(bundle->key.data), &bundle->folded);
            vec_push(arena, graph, &bundle->folded);
        }
    }
    return graph;
}

const char *webhook_set_title(Arena *arena, const WebhookSet *set)
{
    const Chain *first = set->items[0];
    return first->kind == CALLER_ADMISSION || set->count == 1
               ? format(arena, "%s \"%s\"", first->owner_kind, first->owner_name)
               : format(arena, "%zu %ss", set->count, first->owner_kind);
}

Strings webhook_set_lines(Arena *arena, const WebhookSet *set)
{
    const Chain *first = set->items[0];
    bool is_admission = first->kind == CALLER_ADMISSION;
    Strings lines = {0};
    if (!is_admission && set->count == 1) {
        vec_push(arena, lines, first->steps.items[0].title);
        return lines;
    }
    vec_push(arena, lines, webhook_set_title(arena, set));
    size_t shown = set->count > MOST_NAMES_SHOWN ? MOST_NAMES_SHOWN - 1 : set->count;
    for (size_t i = 0; i < shown; i++)
        vec_push(arena, lines, is_admission ? set->items[i]->name : set->items[i]->owner_name);
    if (shown < set->count)
        vec_push(arena, lines, format(arena, "and %zu more%s", set->count - shown, is_admission ? " webhooks" : ""));
    return lines;
}

/* ---- Steps ---- */

Chain chain_keep_steps(Arena *arena, const Chain *chain, const bool *is_kept)
{
    Chain copy = *chain;
    copy.steps.items = NEW_ARRAY(arena, Step, chain->steps.count);
    copy.steps.count = copy.steps.capacity = 0;
    size_t *new_index = NEW_ARRAY(arena, size_t, chain->steps.count);
    for (size_t i = 0; i < chain->steps.count; i++) {
        if (!is_kept[i])
            continue;
        new_index[i] = copy.steps.count++;
        vec_last(copy.steps) = chain->steps.items[i];
        vec_last(copy.steps).parent = new_index[chain->steps.items[i].parent];
    }
    return copy;
}

/* The index after the last step that lies below this one. */
static size_t end_of_branch(const Chain *chain, size_t index)
{
    size_t end = index + 1;
    while (end < chain->steps.count && chain->steps.items[end].depth > chain->steps.items[index].depth)
        end++;
    return end;
}

static Step step_for_repeat(const Step *first, const Step *end)
{
    Step repeat = {.parent = first->parent, .depth = first->depth, .remark = "", .identity = ""};
    repeat.title = "the rest is the same as above";
    for (const Step *step = first; step < end; step++)
        repeat.state = MAX(repeat.state, step->state);
    return repeat;
}

Chain chain_fold_repeats(Arena *arena, const Chain *chain, Map *shown)
{
    Chain copy = *chain;
    Step *steps = copy.steps.items = arena_copy(arena, chain->steps.items, chain->steps.count * sizeof *steps);
    bool *is_kept = NEW_ARRAY(arena, bool, chain->steps.count);
    for (size_t i = 0; i < chain->steps.count; i++) {
        is_kept[i] = true;
        if (!*steps[i].identity)
            continue;
        size_t below = i + 1, end = end_of_branch(chain, i);
        const char *key = steps_key(arena, steps + below, steps + end), *last = map_get(shown, KEY(steps[i].identity));
        map_set(arena, shown, KEY(steps[i].identity), key);
        if (last && equal(last, key) && end - below >= FEWEST_STEPS_FOLDED) {
            steps[below] = step_for_repeat(steps + below, steps + end);
            is_kept[below] = true;
            i = end - 1;
        }
    }
    return chain_keep_steps(arena, &copy, is_kept);
}
