#include "run/catalog.h"

#include "base/parallel.h"
#include "run/catalog_upgrades.h"

typedef struct {
    const RunOptions *options;
    UpgradeGraph *graphs;
    Outcome *outcomes;
    atomic_size_t upgrades;
} Packages;

void catalog_add_neighbours(Arena *arena, const RunOptions *options, Jobs jobs, Jobs *due)
{
    Map folders = {0};
    if (!run_follows_packages(options) || (!options->changed_only && !*options->since))
        return;
    for_each_ptr (Job, job, jobs)
        if (job->record && job->is_reported)
            map_add(arena, &folders, KEY(folder_above_bundle(arena, options->workspace, job->unit)));
    for_each_ptr (Job, job, jobs)
        if (!job->has_run && job->unit->kind == &OLM_UNIT &&
            map_get(&folders, KEY(folder_above_bundle(arena, options->workspace, job->unit))))
            vec_push(arena, *due, job);
}

static void check_package(void *context, size_t index)
{
    Packages *packages = context;
    packages->upgrades += check_upgrades(packages->options, &packages->graphs[index], &packages->outcomes[index]);
}

/* What could not be read still fails the run. */
static void take_back(Outcome *outcome)
{
    outcome->bundles.count = outcome->findings.count = outcome->notices.count = 0;
    outcome->chains.count = 0;
}

void catalog_finish(const RunOptions *options, Jobs jobs, Outcome *outcome)
{
    Arena arena = {0};
    CatalogRecords records = {0};
    for_each_ptr (Job, job, jobs)
        if (job->record)
            vec_push(&arena, records, job->record);
    CatalogPackages sorted = catalog_packages(&arena, options->workspace, records);
    size_t count = sorted.all.count;
    Packages packages = {options, NEW_ARRAY(&arena, UpgradeGraph, count), NEW_ARRAY(&arena, Outcome, count), 0};
    for (size_t i = 0; i < count; i++) {
        UpgradeGraph graph = packages.graphs[i] =
            upgrade_graph_build(&arena, options->workspace, &sorted, sorted.all.items[i]);
        for_each_ptr (UpgradeNode, node, graph.nodes)
            node->record->is_older = node != graph.newest;
    }
    parallel_for(options->checks_upgrades ? count : 0, check_package, &packages);
    for (size_t i = 0; i < count; i++)
        outcome_absorb(outcome, &packages.outcomes[i]);
    outcome->upgrades += packages.upgrades;
    for_each_ptr (Job, job, jobs)
        if (options->latest_only && job->record && job->record->is_older)
            take_back(&job->outcome);
    arena_free(&arena);
}
