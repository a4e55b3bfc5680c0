#include "discovery/plan.h"

#include "base/file.h"
#include "base/path.h"
#include "discovery/chart.h"
#include "discovery/kustomize_roles.h"

#include <errno.h>

static const char NO_WORKLOAD[] = "a kustomization without a workload; its resources are checked for versions only";

typedef struct {
    Arena *arena;
    const PlanOptions *options;
    Plan plan;
    Map kustomizations;
    Map taken; /* absolute paths that are part of a unit, or will never be one */
    size_t group;
} Planner;

/* What one set of paths holds. */
typedef struct {
    Found found;
    Strings named_files, named_folders;
    const ConfiguredBundle *configured; /* NULL for the command line */
} Gathered;

static const char *absolute(const Planner *planner, const char *path)
{
    return workspace_absolute(planner->arena, planner->options->search.workspace, path);
}

/* The configuration may list one path several times; discovery takes each once. */
static bool take(Planner *planner, const Gathered *gathered, const char *path)
{
    return map_add(planner->arena, &planner->taken, KEY(absolute(planner, path))) || gathered->configured;
}

static void gather(Planner *planner, const char *written, Gathered *gathered)
{
    Arena *arena = planner->arena;
    const char *path = equal(written, "-") ? STANDARD_INPUT_NAME : path_clean(arena, written);
    FileType type = equal(written, "-") ? FILE_SPECIAL : file_type(written);
    if (type == FILE_MISSING) {
        vec_push(arena, planner->plan.errors, format(arena, "cannot read %s: %s", written, error_text(errno)));
        return;
    }
    if (type == FILE_REGULAR && (is_kustomization_name(path_name(path)) || equal(path_name(path), "Chart.yaml"))) {
        path = path_folder(arena, path);
        type = FILE_FOLDER;
    }
    if (type == FILE_FOLDER) {
        vec_push(arena, gathered->named_folders, path);
        search_folder(arena, path, &planner->options->search, &gathered->found);
    } else if (take(planner, gathered, path)) {
        vec_push(arena, gathered->named_files, path);
    }
}

static Unit new_unit(const Planner *planner, const Gathered *gathered, UnitKind kind, const char *path,
                     const char *reason)
{
    const ConfiguredBundle *configured = gathered->configured;
    bool is_named = strings_contain(gathered->named_folders, path);
    return (Unit){
        .kind = kind,
        .name = configured && *configured->name && (is_named || kind == UNIT_PLAIN) ? configured->name : path,
        .path = path,
        .reason = configured ? "configured" : reason,
        .namespace = configured ? configured->namespace : "",
        .helm = configured ? &configured->helm : &planner->options->helm,
        .group = planner->group,
        .is_required = is_named,
    };
}

static void add_unit(Planner *planner, Unit unit)
{
    vec_push(planner->arena, planner->plan.units, arena_copy(planner->arena, &unit, sizeof unit));
}

/* NULL for a kustomization that is an install. */
static const char *why_no_install(Arena *arena, const Kustomization *kustomization)
{
    static const char base[] = "a base of another kustomization";
    bool sets_namespace = *text_at(kustomization->root, "namespace");
    if (kustomization->is_component)
        return "a kustomize component";
    if (kustomization->is_included && !sets_namespace)
        return base;
    if (kustomization_feeds_operator_sdk(arena, kustomization))
        return "input for operator-sdk; the bundle that it generates is what is installed";
    if (!node_is_set(kustomization->root) || kustomization_holds_workload(arena, kustomization))
        return NULL;
    if (kustomization->is_included)
        return base;
    Kustomizations layers = kustomization_layers(arena, kustomization);
    for_each_ptr (Kustomization, layer, layers)
        if (layer->remote.count || node_get(layer->root, "helmCharts").count ||
            (layer->missing.count && sets_namespace))
            return NULL;
    return NO_WORKLOAD;
}

static void add_kustomization(Planner *planner, Gathered *gathered, Kustomization *kustomization)
{
    const char *reason = kustomization->is_included
                             ? "an included kustomization that sets a namespace and holds a workload"
                             : "a kustomization that no other includes";
    Unit unit = new_unit(planner, gathered, UNIT_KUSTOMIZATION, kustomization->folder, reason);
    const char *objection = unit.is_required ? NULL : why_no_install(planner->arena, kustomization);
    unit.kustomization = kustomization;
    unit.found_files = kustomization_inputs(planner->arena, kustomization);
    unit.is_passed_over = objection != NULL;
    unit.reason = objection ? objection : unit.reason;
    for_each_ptr (const char, path, kustomization->resources)
        if (objection == NO_WORKLOAD && file_type(path) == FILE_REGULAR)
            vec_push(planner->arena, gathered->found.examples, path);
    for_each_ptr (const char, path, unit.found_files)
        take(planner, gathered, path);
    add_unit(planner, unit);
}

static void add_kustomizations(Planner *planner, Gathered *gathered)
{
    Kustomizations all = {0};
    for_each_ptr (const char, folder, gathered->found.kustomizations) {
        Kustomization *kustomization = kustomization_load(planner->arena, &DISK, &planner->kustomizations, folder);
        bool is_wanted = !gathered->configured || strings_contain(gathered->named_folders, folder);
        if (kustomization && is_wanted && take(planner, gathered, folder)) {
            kustomization->folder = folder;
            vec_push(planner->arena, all, kustomization);
        }
    }
    kustomization_mark_included(planner->arena, all);
    for_each_ptr (Kustomization, kustomization, all)
        add_kustomization(planner, gathered, kustomization);
}

/* A patch that is commented out still lies beside its kustomization, and is no manifest. */
static bool lies_with_kustomization(Planner *planner, const Map *folders, const char *path)
{
    const char *folder = folders->count ? path_folder(planner->arena, path) : "";
    return map_get(folders, KEY(folder)) || (contains_one_of(path_name(folder), "patch base") &&
                                             map_get(folders, KEY(path_folder(planner->arena, folder))));
}

static void add_files(Planner *planner, const Gathered *gathered)
{
    Arena *arena = planner->arena;
    Strings named = gathered->named_folders.count ? gathered->named_folders : gathered->named_files;
    const char *path = gathered->named_folders.count + gathered->named_files.count == 1 ? named.items[0] : ".";
    Unit plain = new_unit(planner, gathered, UNIT_PLAIN, path, "plain manifests");
    Unit examples = new_unit(planner, gathered, UNIT_EXAMPLES, path, "samples and docs, checked for versions only");
    examples.name = format(arena, "%s (examples)", path);
    Map kustomized = {0}, listed = {0};
    for_each_ptr (const char, folder, gathered->found.kustomizations)
        map_add(arena, &kustomized, KEY(folder));
    for_each_ptr (const char, file, gathered->named_files) {
        Unit *unit = is_markdown_name(file) ? &examples : &plain;
        vec_push(arena, unit->named_files, file);
    }
    for_each_ptr (const char, file, gathered->found.manifests)
        if (!lies_with_kustomization(planner, &kustomized, file) && take(planner, gathered, file))
            vec_push(arena, plain.found_files, file);
    for_each_ptr (const char, file, gathered->found.examples)
        if (map_add(arena, &listed, KEY(file)) && !gathered->configured)
            vec_push(arena, examples.found_files, file);
    if (plain.named_files.count || plain.found_files.count)
        add_unit(planner, plain);
    if (examples.named_files.count || examples.found_files.count)
        add_unit(planner, examples);
}

static void add_gathered(Planner *planner, Gathered *gathered)
{
    Arena *arena = planner->arena;
    for_each (const Unreadable, entry, gathered->found.unreadable)
        vec_push(arena, planner->plan.errors, format(arena, "cannot read %s: %s", entry->path, entry->cause));
    for_each (const Unreadable, entry, gathered->found.unfollowed)
        vec_push(arena, planner->plan.unfollowed, *entry);
    for_each_ptr (const char, folder, gathered->found.charts)
        if (take(planner, gathered, folder))
            chart_add_units(arena, new_unit(planner, gathered, UNIT_CHART, folder, "a folder with a Chart.yaml"),
                            &planner->plan.units);
    /* A catalogue has thousands of these, so they are remembered only where they could be met twice. */
    bool may_repeat = planner->options->configured.count || gathered->named_folders.count > 1;
    for_each_ptr (const char, folder, gathered->found.olm_bundles)
        if (!may_repeat || take(planner, gathered, folder))
            add_unit(planner, new_unit(planner, gathered, UNIT_OLM, folder, "the layout of an OLM bundle"));
    add_kustomizations(planner, gathered);
    add_files(planner, gathered);
}

static bool lies_under(const Planner *planner, const ConfiguredBundle *bundle, Strings paths)
{
    for_each_ptr (const char, own, bundle->paths)
        for_each_ptr (const char, path, paths)
            if (!equal(path, "-") && file_type(path) == FILE_FOLDER &&
                path_is_within(absolute(planner, own), absolute(planner, path)))
                return true;
    return false;
}

/* Values on the command line come after those of the configuration, and so win. */
static const ConfiguredBundle *with_command_line(const Planner *planner, const ConfiguredBundle *bundle)
{
    ConfiguredBundle *merged = arena_copy(planner->arena, bundle, sizeof *bundle);
    const HelmOptions *given = &planner->options->helm;
    Strings *lists[] = {&merged->helm.values, &merged->helm.set, &merged->helm.api_versions};
    const Strings *added[] = {&given->values, &given->set, &given->api_versions};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        lists[i]->capacity = 0; /* the first push copies */
        for_each_ptr (const char, item, *added[i])
            vec_push(planner->arena, *lists[i], item);
    }
    if (*given->release_name)
        merged->helm.release_name = given->release_name;
    return merged;
}

static void plan_group(Planner *planner, Strings paths)
{
    bool has_configured = false;
    planner->taken = (Map){0};
    for_each (const ConfiguredBundle, bundle, planner->options->configured) {
        if (!lies_under(planner, bundle, paths))
            continue;
        Gathered gathered = {.configured = with_command_line(planner, bundle)};
        for_each_ptr (const char, path, bundle->paths)
            gather(planner, path, &gathered);
        add_gathered(planner, &gathered);
        has_configured = true;
    }
    Gathered gathered = {0};
    for_each_ptr (const char, path, paths)
        if (planner->options->discover || !has_configured || file_type(path) != FILE_FOLDER)
            gather(planner, path, &gathered);
    add_gathered(planner, &gathered);
    planner->group++;
}

Plan plan_make(Arena *arena, const PlanOptions *options)
{
    Planner planner = {.arena = arena, .options = options};
    if (!options->each)
        plan_group(&planner, options->paths);
    for (size_t i = 0; options->each && i < options->paths.count; i++)
        plan_group(&planner, (Strings){&options->paths.items[i], 1, 1});
    return planner.plan;
}
