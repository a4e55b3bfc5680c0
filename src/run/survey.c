#include "run/survey.h"

#include "base/path.h"
#include "cluster/takeover.h"
#include "run/run.h"
#include "run/variations.h"

/* Files have to be read to tell which of them form a bundle. */
static void survey_files(Arena *arena, const RunOptions *options, const Unit *unit, Ledger *ledger, Survey *survey)
{
    Snapshot snapshot;
    unit_load(&snapshot, unit, run_render_options(options, options->config.releases.items[0]));
    Parts parts = unit_parts(arena, unit, &snapshot, ledger);
    for_each (const Part, part, parts) {
        size_t files = 0;
        for_each_ptr (Manifest, manifest, part->manifests)
            files += manifest->objects.count || manifest->faults.count;
        const char *reason =
            format(arena, "%s (%zu file%s)", part->reason ? part->reason : unit->reason, files, plural_s(files));
        if (files)
            vec_push(arena, survey->bundles,
                     (SurveyedBundle){.name = copy_text(arena, part->name ? part->name : unit->name),
                                      .kind = unit->kind->name,
                                      .reason = reason});
    }
    for_each_ptr (const CatalogFile, catalog, snapshot.catalogs)
        if (!catalog->is_template)
            vec_push(arena, survey->bundles,
                     (SurveyedBundle){.name = copy_text(arena, catalog->path),
                                      .kind = CATALOG_ENTRY_UNIT.name,
                                      .reason = CATALOG_ENTRY_UNIT.reason});
    snapshot_free(&snapshot);
}

static void guard_files(Arena *arena, const RunOptions *options, Strings files, Survey *survey)
{
    for_each_ptr (const char, path, files) {
        const char *error =
            path_has_extension(path, "yaml yml tpl md tgz") ? run_overwrites(arena, options, path) : NULL;
        if (error)
            vec_push(arena, survey->overwrites, error);
    }
}

static void survey_add_pulls(Arena *arena, const RunOptions *options, ChartRequests missing, Survey *survey)
{
    for_each (const ChartRequest, request, missing) {
        const char *command = chart_pull_command(options->charts, arena, *request);
        if (map_add(arena, &survey->is_pulled, KEY(command)))
            vec_push(arena, survey->pulls, command);
    }
}

static void survey_missing_charts(Arena *arena, const RunOptions *options, const Unit *unit, Survey *survey)
{
    if (!unit->kind->list_missing_charts || unit->is_skipped || unit->is_variant)
        return;
    Arena scratch = {0};
    RenderOptions render = run_render_options(options, options->config.releases.items[0]);
    survey_add_pulls(arena, options, unit->kind->list_missing_charts(&scratch, unit, &render), survey);
    arena_free(&scratch);
}

static void survey_unit(Arena *arena, const RunOptions *options, const Unit *unit, Ledger *ledger, Survey *survey)
{
    if (options->outputs.count)
        guard_files(arena, options, unit_files(arena, options->workspace->tree, unit), survey);
    if (!unit->kind->detect && unit->files.count) {
        survey_files(arena, options, unit, ledger, survey);
        return;
    }
    SurveyedBundle bundle = {
        .name = unit->name, .kind = unit->kind->name, .reason = unit->reason, .is_skipped = unit->is_skipped};
    Snapshot snapshot = {0};
    bool is_varied = unit->varies && options->config.variations && !unit->is_skipped;
    if (is_varied) {
        unit_load(&snapshot, unit, run_render_options(options, options->config.releases.items[0]));
        bundle.variations = variations_list(arena, options, unit, &snapshot, &bundle.untried_variations);
    }
    vec_push(arena, survey->bundles, bundle);
    survey_missing_charts(arena, options, unit, survey);
    if (unit->kind->account)
        unit->kind->account(arena, unit, NULL, ledger);
    Units more = {0};
    if (unit->kind->yield && !unit->is_skipped)
        unit->kind->yield(arena, options->workspace->tree, unit, is_varied ? &snapshot : NULL, &more);
    snapshot_free(&snapshot);
    for_each_ptr (Unit, yielded, more)
        survey_unit(arena, options, yielded, ledger, survey);
}

static const char *reason_for(Arena *arena, const Cluster *cluster, const Install *install)
{
    const Snapshot *snapshot = install->snapshot;
    const Deployment *deployment = install->deployment;
    if (!deployment)
        return cluster->entry->is_configured
                   ? format(arena, "configured as part of the cluster %s", cluster->entry->name)
                   : "the entry point of a cluster";
    if (snapshot->obstacle)
        return format(arena, "not checked: %s", snapshot->obstacle);
    return format(arena, "it deploys %s%s%s", deployment->path, *install->unit.namespace ? " into the namespace " : "",
                  install->unit.namespace);
}

static void survey_cluster(Arena *arena, const RunOptions *options, const Cluster *cluster, Survey *survey)
{
    for_each_ptr (const char, error, cluster->errors)
        vec_push(arena, survey->errors, copy_text(arena, error));
    for_each_ptr (Install, install, cluster->installs) {
        if (install->is_superseded)
            continue;
        vec_push(arena, survey->bundles,
                 (SurveyedBundle){.name = copy_text(arena, install->unit.name),
                                  .kind = install->unit.kind->name,
                                  .reason = reason_for(arena, cluster, install)});
        const Deployment *deployment = install->deployment;
        const Rendering *rendering = install->steps.items[0]->rendering;
        if (deployment && deployment->request.name && !deployment->path)
            survey_add_pulls(arena, options, (ChartRequests){(ChartRequest[]){deployment->request}, 1, 1}, survey);
        if (rendering)
            survey_add_pulls(arena, options, rendering->missing_charts, survey);
    }
}

static void survey_slots(Arena *arena, const RunOptions *options, ClusterSlots slots, Group *group, Survey *survey)
{
    for_each_ptr (ClusterSlot, slot, slots) {
        survey_cluster(arena, options, &slot->cluster, survey);
        guard_files(arena, options, slot->files, survey);
        for_each (const LedgerEntry, entry, slot->ledger)
            vec_push(arena, group->ledger, *entry);
        slot_close(slot);
        arena_adopt(arena, &slot->arena);
    }
}

/* Only the units that the survey loads anyway. */
static EntryPoints late_entries(Arena *arena, const RunOptions *options, const RenderOptions *render,
                                const Group *group)
{
    EntryPoints entries = {0};
    for_each_ptr (Unit, unit, group->units) {
        if (unit->is_skipped || (unit->kind->detect && !(unit->varies && options->config.variations)))
            continue;
        Snapshot snapshot;
        unit_load(&snapshot, unit, *render);
        if (unit_holds_deployers(unit, &snapshot, unit_parts(&snapshot.arena, unit, &snapshot, &(Ledger){0})))
            vec_push(arena, entries, entry_of_unit(arena, options->workspace, group, unit));
        snapshot_free(&snapshot);
    }
    return entries;
}

static void survey_clusters(Arena *arena, const RunOptions *options, Group *group, Survey *survey)
{
    Takeover takeover = {.render = run_render_options(options, options->config.releases.items[0])};
    survey_slots(arena, options, take_over(arena, group, &takeover), group, survey);
    EntryPoints late = late_entries(arena, options, &takeover.render, group);
    survey_slots(arena, options, take_over_from(arena, late, group, &takeover), group, survey);
}

Survey survey_make(Arena *arena, const RunOptions *options)
{
    Arena renders = {0};
    RunOptions remembering = *options;
    remembering.memo = render_memo_new(&renders);
    options = &remembering;
    Plan plan = run_plan(arena, options);
    Survey survey = {.errors = plan.errors};
    for_each (Group, group, plan.groups) {
        survey_clusters(arena, options, group, &survey);
        for_each_ptr (Unit, unit, group->units)
            survey_unit(arena, options, unit, &group->ledger, &survey);
        ledger_settle(options->workspace, &group->ledger);
        const Unit *examples = group_examples(arena, group, group->ledger);
        if (examples)
            survey_unit(arena, options, examples, &group->ledger, &survey);
        ledger_copy_skipped(arena, group->ledger, &survey.skipped);
    }
    arena_free(&renders);
    return survey;
}
