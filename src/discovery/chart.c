/* A Helm chart, as a folder or packed. */
#include "discovery/chart_variants.h"

#include "base/path.h"
#include "files/gitignore.h"
#include "files/names.h"
#include "files/packed.h"
#include "render/origin.h"

static bool detect(const Listing *listing)
{
    return listing_has(listing, "Chart.yaml");
}

static bool reads_entry(const Listing *listing, const char *name)
{
    (void)listing;
    return is_one_of(name, "Chart.yaml Chart.lock templates crds charts values.schema.json");
}

static bool is_packed(const Tree *tree, const Unit *unit)
{
    return is_archive_name(unit->path) && tree_type(tree, unit->path) == FILE_REGULAR;
}

/* Returns why an archive cannot be unpacked, or NULL. */
static const char *open_chart(Arena *arena, const Tree *tree, const Unit *unit, Chart *chart)
{
    *chart = (Chart){tree, unit->path, unit->files, unit->helm, unit->values_guessed, NULL};
    if (!is_packed(tree, unit))
        return NULL;
    const char *error = packed_open(arena, tree, unit->path, &chart->tree);
    chart->files = chart_files(arena, chart->tree, unit->path);
    return error;
}

static void plan(Arena *arena, const Workspace *workspace, Candidates candidates)
{
    for_each (const Candidate, candidate, candidates) {
        Unit *unit = candidate->unit;
        Arena scratch = {0};
        Chart chart;
        open_chart(&scratch, workspace->tree, unit, &chart);
        Node fields = tree_first_root(chart.tree, &scratch, path_join(&scratch, unit->path, "Chart.yaml"));
        unit->files = chart_files(arena, workspace->tree, unit->path);
        if (is_packed(workspace->tree, unit))
            vec_push(arena, unit->files, unit->path);
        unit->varies = VARIES_ALL;
        if (node_is(node_get(fields, "type"), "library")) {
            unit->is_skipped = true;
            unit->reason = "a library chart, which installs nothing";
        } else if (is_packed(workspace->tree, unit) && !unit->is_configured) {
            unit->reason = "a packed chart";
        }
        arena_free(&scratch);
    }
}

static Strings list_files(Arena *arena, const Tree *tree, const Unit *unit)
{
    Strings files = chart_dependency_files(arena, &(Chart){.tree = tree, .path = unit->path});
    strings_append(arena, &files, unit->helm->values);
    return files;
}

static bool reads_release(const Tree *tree, const Unit *unit)
{
    Arena scratch = {0};
    Chart chart;
    /* A pulled chart may supply what is missing. */
    bool reads = !open_chart(&scratch, tree, unit, &chart) &&
                 (chart_reads_release(&chart) || chart_missing_dependencies(&scratch, &chart).count);
    arena_free(&scratch);
    return reads;
}

static ChartRequests list_missing_charts(Arena *arena, const Unit *unit, const RenderOptions *options)
{
    Chart chart;
    open_chart(arena, options->workspace->tree, unit, &chart);
    chart.charts = options->charts;
    return chart_missing_dependencies(arena, &chart);
}

/* If git ignores new templates, a step of the build writes some, and they may not be here. */
static bool has_generated_templates(const Workspace *workspace, const Unit *unit)
{
    Arena scratch = {0};
    const char *folder = workspace_absolute(&scratch, workspace, unit->path);
    bool is_generated =
        gitignore_covers(&scratch, workspace->root, path_join(&scratch, folder, "templates/any.yaml")) &&
        !gitignore_covers(&scratch, workspace->root, path_join(&scratch, folder, "Chart.yaml"));
    arena_free(&scratch);
    return is_generated;
}

static void load(Snapshot *snapshot, const Unit *unit, const RenderOptions *options)
{
    Arena *arena = &snapshot->arena;
    const Tree *tree = options->workspace->tree;
    Chart chart;
    const char *error = open_chart(arena, tree, unit, &chart);
    snapshot->settings.is_partial =
        !unit->is_required && !is_packed(tree, unit) && has_generated_templates(options->workspace, unit);
    Rendering unopened = {
        .arena = arena, .tree = tree, .obstacle = error, .remedy = "unpack it, or pack it again with `helm package`"};
    snapshot_take_render(snapshot, error ? (Rendered){arena_copy(arena, &unopened, sizeof unopened), "", ""}
                                         : render_chart(arena, &chart, options));
}

static bool has_callers(const Snapshot *snapshot)
{
    for (size_t i = 0; snapshot && i < snapshot->manifests.count; i++)
        for_each_ptr (Object, object, snapshot->manifests.items[i]->objects)
            if (object_calls_server(object) && object->kind != KIND_CRD)
                return true;
    return false;
}

/* Values that the user gives say how the chart is installed. */
static void yield(Arena *arena, const Tree *tree, const Unit *unit, const Snapshot *snapshot, Units *more)
{
    Arena scratch = {0};
    Chart chart;
    if (!unit->is_variant && !helm_options_give_values(unit->helm) && !open_chart(&scratch, tree, unit, &chart))
        chart_add_variants(arena, &chart, unit, has_callers(snapshot), more);
    arena_free(&scratch);
}

/* The search lists what lies in the chart's own folder. Of a subchart, these files configure it. */
static bool may_be_manifest(const Unit *unit, const char *path)
{
    const char *inside = path_below(path, unit->path);
    if (!is_manifest_name(path) || *path_name(path) == '_')
        return false;
    return starts_with(inside, "templates/") || starts_with(inside, "crds/") ||
           (starts_with(inside, "charts/") && !is_one_of(path_name(path), "Chart.yaml values.yaml values.schema.json"));
}

static void account(Arena *arena, const Unit *unit, const Snapshot *snapshot, Ledger *ledger)
{
    if (unit->is_skipped || (snapshot && !snapshot->rendering->output)) {
        vec_push(arena, *ledger,
                 (LedgerEntry){unit->path, CHECKED_NOT,
                               unit->is_skipped ? unit->reason : "a chart that was not rendered", true});
        return;
    }
    if (!snapshot)
        return;
    vec_push(arena, *ledger, (LedgerEntry){unit->path, CHECKED_FULLY, NULL, true});
    if (strings_contain(unit->files, unit->path)) /* packed */
        return;
    for_each_ptr (const char, path, unit->files)
        if (may_be_manifest(unit, path))
            ledger_add(arena, ledger, path, CHECKED_NOT, "it renders no objects with the values that were tried");
    const char *last = "";
    for_each_ptr (Object, object, snapshot->manifests.items[0]->objects) {
        const char *path =
            equal(object->template_path, last) ? NULL : chart_file_of(snapshot->rendering, object->template_path);
        if (path)
            ledger_add(arena, ledger, path, CHECKED_FULLY, NULL);
        last = object->template_path;
    }
}

const UnitKind CHART_UNIT = {
    .name = "chart",
    .reason = "a folder with a Chart.yaml",
    .is_rendered = true,
    .detect = detect,
    .reads_entry = reads_entry,
    .unread_reason = "in a chart, but not one of its templates or CRDs",
    .plan = plan,
    .list_files = list_files,
    .reads_release = reads_release,
    .list_missing_charts = list_missing_charts,
    .load = load,
    .yield = yield,
    .account = account,
};
