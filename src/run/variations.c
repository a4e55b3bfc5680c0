#include "run/variations.h"

#include "base/parallel.h"
#include "checks/checks.h"
#include "lint/finish.h"
#include "lint/variation.h"
#include "run/check.h"

/* The chart as it is, and the variations of it. */
typedef struct {
    const RunOptions *options;
    const Unit *unit;
    const Snapshot *snapshot;
    Arena arena;
    const Wiring *wiring;
    Variations variations;
    size_t untried;
    Snapshot *rendered;
} Trial;

static const Wiring *link_alone(Arena *arena, const Trial *trial, const Snapshot *snapshot, Strings servers)
{
    BundleSettings settings =
        bundle_settings(trial->options, trial->unit, snapshot, trial->options->config.releases.items[0]);
    settings.servers = servers;
    return wiring_build(bundle_new(arena, snapshot->manifests, settings), NULL, (Surroundings){0});
}

static WiringParts parts_of(Arena *arena, const Wiring *wiring)
{
    WiringParts parts = {0};
    for_each_ptr (const Object, object, wiring->bundle->written)
        if (wiring_reaches(wiring, object))
            vec_push(arena, parts.templates, object->template_path);
    for_each_ptr (Pod, pod, wiring->pods) {
        for_each_ptr (Need, need, pod->needs)
            if (need->link.target)
                vec_push(arena, parts.names, need->link.name);
        if (pod->account.target)
            vec_push(arena, parts.names, pod->account.name);
    }
    for_each_ptr (Issuance, issuance, wiring->issuances)
        vec_push(arena, parts.templates, issuance->certificate->template_path);
    for_each_ptr (Destination, destination, wiring->destinations) {
        vec_push(arena, parts.names, destination->service->name);
        vec_push(arena, parts.ports, destination->caller->route.port);
        for_each (const Backend, backend, destination->backends) {
            vec_push(arena, parts.ports, backend->port);
            for_each_ptr (const Object, policy, backend->policies)
                vec_push(arena, parts.templates, policy->template_path);
        }
    }
    return parts;
}

static void plan(Trial *trial)
{
    Rendering *rendering = trial->snapshot->rendering;
    if (!trial->options->config.variations || !trial->unit->varies || snapshot_failed(trial->snapshot))
        return;
    trial->wiring = link_alone(&trial->arena, trial, trial->snapshot, (Strings){0});
    WiringParts parts = parts_of(&trial->arena, trial->wiring);
    trial->variations = variations_find(rendering, trial->unit->varies, &parts);
    trial->untried = trial->variations.count - MIN(trial->variations.count, MOST_VARIATIONS);
    trial->variations.count -= trial->untried;
}

Strings variations_list(Arena *arena, const RunOptions *options, const Unit *unit, const Snapshot *snapshot,
                        size_t *untried)
{
    Trial trial = {.options = options, .unit = unit, .snapshot = snapshot};
    plan(&trial);
    Strings titles = {0};
    for_each (const Variation, variation, trial.variations)
        vec_push(arena, titles, variation_title(arena, variation));
    *untried = trial.untried;
    arena_free(&trial.arena);
    return titles;
}

static void render(void *context, size_t index)
{
    const Trial *trial = context;
    const Variation *variation = &trial->variations.items[index];
    Snapshot *snapshot = &trial->rendered[index];
    const BundleSettings *base = &trial->snapshot->settings;
    snapshot->settings = *base;
    snapshot_take_render(snapshot, render_variation(&snapshot->arena, trial->snapshot->rendering, variation));
    snapshot->settings.namespace_guessed = base->namespace_guessed && variation->kind != VARY_NAMESPACE;
    if (variation->kind == VARY_PORT)
        parse_count(variation->value, &snapshot->settings.moved_port);
}

static Lint run_rules(Arena *arena, const Trial *trial, const Wiring *wiring, Rendering *rendering,
                      const Variation *variation)
{
    Level *levels = arena_copy(arena, trial->options->config.levels, RULE_COUNT * sizeof *levels);
    /* A variation is rendered without its schemas. */
    levels[rule_find("crd-schemas-differ") - RULES] = LEVEL_OFF;
    Lint lint = {.arena = arena,
                 .wiring = wiring,
                 .rendering = rendering,
                 .values_guessed = trial->unit->values_guessed || (variation && variation->kind >= VARY_MODE),
                 .variation = variation,
                 .levels = levels};
    lint_run(&lint, CHECKS);
    return lint;
}

static void check_one(Trial *trial, size_t index, Comparison *comparison, Outcome *outcome)
{
    const Variation *variation = &trial->variations.items[index];
    Snapshot *snapshot = &trial->rendered[index];
    Rendering *rendering = snapshot->rendering;
    if (rendering->obstacle)
        vec_push(&outcome->arena, outcome->notices,
                 format(&outcome->arena, "%s was not checked with %s: %s", trial->unit->name,
                        variation_title(&trial->arena, variation), rendering->obstacle));
    Strings servers = {0};
    for (size_t i = 0; variation->kind == VARY_SWITCH_OFF && i < trial->wiring->pods.count; i++)
        vec_push(&snapshot->arena, servers, trial->wiring->pods.items[i]->workload->object->name);
    Lint lint = run_rules(&snapshot->arena, trial, link_alone(&snapshot->arena, trial, snapshot, servers), rendering,
                          variation);
    size_t first = outcome->findings.count;
    variation_finish(&outcome->arena, comparison, &lint, trial->unit->name, &outcome->findings);
    if (outcome->findings.count > first)
        ignores_from_annotations(&outcome->arena, &lint, trial->unit->name, &outcome->ignores);
    snapshot_free(snapshot);
}

void variations_check(const RunOptions *options, const Unit *unit, const Snapshot *snapshot, Outcome *outcome)
{
    Trial trial = {.options = options, .unit = unit, .snapshot = snapshot};
    plan(&trial);
    if (trial.variations.count) {
        trial.rendered = NEW_ARRAY(&trial.arena, Snapshot, trial.variations.count);
        parallel_for(trial.variations.count, render, &trial);
        Lint base = run_rules(&trial.arena, &trial, trial.wiring, snapshot->rendering, NULL);
        Comparison comparison = comparison_start(&base);
        for (size_t i = 0; i < trial.variations.count; i++)
            check_one(&trial, i, &comparison, outcome);
    }
    arena_free(&trial.arena);
}
