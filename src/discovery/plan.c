#include "discovery/plan.h"

#include "base/path.h"
#include "discovery/loose.h"
#include "discovery/search.h"
#include "files/names.h"

#include <errno.h>

typedef struct {
    Arena *arena;
    Arena scratch; /* for one group */
    const PlanOptions *options;
    SearchOptions search;
    Plan plan;
    Group group;
    Map taken; /* absolute paths that are part of a unit */
} Planner;

/* What one set of paths holds. */
typedef struct {
    Found found;
    Strings named_files;
    Map named_folders;
    const char *only_path;              /* "." if there are several */
    const ConfiguredBundle *configured; /* NULL for the command line */
    const char *cluster;                /* NULL unless they are the paths of a configured one */
    Map *taken_by_cluster;
} Gathered;

static const char *absolute(Planner *planner, const char *path)
{
    return workspace_absolute(&planner->scratch, planner->options->workspace, path);
}

/* The configuration may list one path several times; discovery takes each once. */
static bool take(Planner *planner, const Gathered *gathered, const char *path)
{
    Key key = KEY(absolute(planner, path));
    bool is_new = map_add(&planner->scratch, &planner->taken, key);
    return gathered->cluster ? map_add(&planner->scratch, gathered->taken_by_cluster, key)
                             : is_new || gathered->configured;
}

static void gather(Planner *planner, const char *written, Gathered *gathered)
{
    Arena *arena = planner->arena;
    const char *path = equal(written, "-") ? STANDARD_INPUT_NAME : path_join(arena, "", written);
    FileType type = equal(written, "-") ? FILE_SPECIAL : tree_type(planner->options->workspace->tree, written);
    if (type == FILE_MISSING) {
        vec_push(arena, planner->plan.errors, format(arena, "cannot read %s: %s", written, error_text(errno)));
        return;
    }
    if (type == FILE_REGULAR && (is_kustomization_name(path_name(path)) || equal(path_name(path), "Chart.yaml"))) {
        path = path_folder(arena, path);
        type = FILE_FOLDER;
    }
    gathered->only_path = gathered->only_path ? "." : path;
    if (type == FILE_FOLDER) {
        map_add(&planner->scratch, &gathered->named_folders, KEY(path));
        search_folder(arena, path, &planner->search, &gathered->found);
    } else if (type == FILE_REGULAR && is_archive_name(path)) {
        map_add(&planner->scratch, &gathered->named_folders, KEY(path));
        vec_push(arena, gathered->found.folders, (FoundFolder){.kind = &CHART_UNIT, .path = path});
    } else if (take(planner, gathered, path)) {
        Strings *files = is_markdown_name(path) ? &planner->group.named_pages : &gathered->named_files;
        vec_push(arena, *files, path);
        if (is_helmfile_name(path))
            vec_push(arena, gathered->found.helmfiles, path);
    }
}

static Unit *add_unit(Planner *planner, const Gathered *gathered, const UnitKind *kind, const char *path)
{
    const ConfiguredBundle *configured = gathered->configured;
    bool is_named = map_get(&gathered->named_folders, KEY(path)) != NULL;
    Unit *unit = NEW(planner->arena, Unit);
    *unit = (Unit){
        .kind = kind,
        .name = configured && *configured->name && (is_named || kind == &LOOSE_UNIT) ? configured->name : path,
        .path = path,
        .reason = configured ? "configured" : kind->reason,
        .namespace = configured ? configured->namespace : "",
        .helm = configured ? &configured->helm : planner->options->helm,
        .cluster = gathered->cluster,
        .is_required = is_named,
        .is_configured = configured || gathered->cluster,
    };
    vec_push(planner->arena, planner->group.units, unit);
    return unit;
}

static void add_folders(Planner *planner, const Gathered *gathered, const UnitKind *kind)
{
    /* A catalog has thousands of folders, so they are remembered only where they could be met twice. */
    bool may_repeat =
        planner->options->configured.count || planner->options->clusters.count || gathered->named_folders.count > 1;
    Candidates candidates = {0};
    for_each (const FoundFolder, folder, gathered->found.folders) {
        bool is_wanted =
            !gathered->configured || kind->reads_entry || map_get(&gathered->named_folders, KEY(folder->path));
        if (folder->kind != kind || !is_wanted || (may_repeat && !take(planner, gathered, folder->path)))
            continue;
        Unit *unit = add_unit(planner, gathered, kind, folder->path);
        unit->is_older_release = folder->is_older;
        vec_push(&planner->scratch, candidates, (Candidate){unit, folder->name_suggests});
    }
    if (kind->plan)
        kind->plan(planner->arena, planner->options->workspace, candidates);
    for_each (const Candidate, candidate, candidates)
        for (size_t i = 0; !kind->reads_entry && i < candidate->unit->files.count; i++)
            take(planner, gathered, candidate->unit->files.items[i]);
}

static void add_loose_files(Planner *planner, const Gathered *gathered)
{
    Strings files = gathered->found.manifests;
    files.count = 0;
    for_each_ptr (const char, file, gathered->found.manifests)
        if (take(planner, gathered, file))
            files.items[files.count++] = file;
    if (!files.count && !gathered->named_files.count)
        return;
    Unit *unit = add_unit(planner, gathered, &LOOSE_UNIT, gathered->only_path);
    unit->named_files = gathered->named_files;
    unit->files = files;
    unit->details = loose_files_new(planner->arena, files, &gathered->named_folders, planner->group.units);
}

static void add_gathered(Planner *planner, const Gathered *gathered)
{
    Arena *arena = planner->arena;
    strings_append(arena, &planner->plan.errors, gathered->found.errors);
    strings_append(arena, &planner->plan.notices, gathered->found.notices);
    strings_append(arena, &planner->group.helmfiles, gathered->found.helmfiles);
    for (const UnitKind *const *kind = FOLDER_KINDS; *kind; kind++)
        add_folders(planner, gathered, *kind);
    add_loose_files(planner, gathered);
    for_each (const LedgerEntry, entry, gathered->found.ledger)
        vec_push(arena, planner->group.ledger, *entry);
    for_each_ptr (const char, file, gathered->named_files)
        if (gathered->configured || gathered->found.ledger.count)
            ledger_add(arena, &planner->group.ledger, file, CHECKED_FULLY, NULL);
}

static bool is_folder(const Planner *planner, const char *path)
{
    return !equal(path, "-") && tree_type(planner->options->workspace->tree, path) == FILE_FOLDER;
}

static bool lies_under(Planner *planner, Strings configured, Strings paths)
{
    for_each_ptr (const char, own, configured)
        for_each_ptr (const char, path, paths)
            if (path_is_within(absolute(planner, own), absolute(planner, path)) && is_folder(planner, path))
                return true;
    return false;
}

/* Values on the command line come after those of the configuration, and so win. */
static const ConfiguredBundle *with_command_line(const Planner *planner, const ConfiguredBundle *bundle)
{
    ConfiguredBundle *merged = arena_copy(planner->arena, bundle, sizeof *bundle);
    const HelmOptions *given = planner->options->helm;
    Strings *lists[] = {&merged->helm.values, &merged->helm.set, &merged->helm.set_string, &merged->helm.api_versions};
    const Strings *added[] = {&given->values, &given->set, &given->set_string, &given->api_versions};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        lists[i]->capacity = 0; /* the first push copies */
        strings_append(planner->arena, lists[i], *added[i]);
    }
    if (*given->release_name)
        merged->helm.release_name = given->release_name;
    return merged;
}

/* Only where it lists plain files beside them: two charts alone may be two ways to install. */
static void join_configured_units(Planner *planner, const ConfiguredBundle *bundle, size_t first)
{
    Units units = planner->group.units;
    if (bundle->paths.count < 2 || units.count - first < 2 || vec_last(units)->kind != &LOOSE_UNIT)
        return;
    for (size_t i = first; i < units.count; i++)
        if (units.items[i]->kind->is_rendered)
            units.items[i]->cluster = vec_last(units)->cluster = *bundle->name ? bundle->name : bundle->paths.items[0];
}

static bool is_within_one_of(Planner *planner, const char *path, Strings paths)
{
    for_each_ptr (const char, outer, paths)
        if (path_is_within(absolute(planner, path), absolute(planner, outer)))
            return true;
    return false;
}

/* A configured bundle among its paths joins it with its own namespace and values. */
static void plan_cluster(Planner *planner, const ConfiguredCluster *cluster, size_t configured_count)
{
    Gathered gathered = {.cluster = cluster->name, .taken_by_cluster = &(Map){0}};
    for (size_t i = 0; i < configured_count; i++) {
        const Unit *unit = planner->group.units.items[i];
        Strings files = unit_files(&planner->scratch, planner->options->workspace->tree, unit);
        if (!is_within_one_of(planner, unit->kind->detect || !files.count ? unit->path : files.items[0],
                              cluster->paths))
            continue;
        Unit *member = arena_copy(planner->arena, unit, sizeof *unit);
        member->cluster = cluster->name;
        vec_push(planner->arena, planner->group.units, member);
        vec_push(&planner->scratch, files, unit->path);
        for_each_ptr (const char, path, files)
            take(planner, &gathered, path);
    }
    for_each_ptr (const char, path, cluster->paths)
        gather(planner, path, &gathered);
    gathered.only_path = cluster->paths.items[0];
    add_gathered(planner, &gathered);
}

static void plan_group(Planner *planner, Strings paths)
{
    bool has_configured = false;
    planner->group = (Group){0};
    planner->taken = (Map){0};
    for_each (const ConfiguredBundle, bundle, planner->options->configured) {
        if (!lies_under(planner, bundle->paths, paths))
            continue;
        Gathered gathered = {.configured = with_command_line(planner, bundle)};
        for_each_ptr (const char, path, bundle->paths)
            gather(planner, path, &gathered);
        size_t first = planner->group.units.count;
        add_gathered(planner, &gathered);
        join_configured_units(planner, bundle, first);
        has_configured = true;
    }
    size_t configured_count = planner->group.units.count;
    for_each (const ConfiguredCluster, cluster, planner->options->clusters) {
        if (!lies_under(planner, cluster->paths, paths))
            continue;
        plan_cluster(planner, cluster, configured_count);
        has_configured = true;
    }
    Gathered gathered = {0};
    for_each_ptr (const char, path, paths) {
        if (planner->options->discover || !has_configured || !is_folder(planner, path))
            gather(planner, path, &gathered);
        else
            vec_push(planner->arena, planner->group.ledger,
                     (LedgerEntry){path, CHECKED_NOT,
                                   "`discover` is off, so only the configured bundles in it are checked", true});
    }
    add_gathered(planner, &gathered);
    planner->group.path = gathered.only_path ? gathered.only_path : ".";
    vec_push(planner->arena, planner->plan.groups, planner->group);
    arena_free(&planner->scratch);
}

Plan plan_make(Arena *arena, const PlanOptions *options)
{
    Planner planner = {.arena = arena, .options = options, .search = {.workspace = options->workspace}};
    for_each_ptr (const char, pattern, options->excluded)
        pattern_index_add(arena, &planner.search.excluded, pattern, pattern);
    for_each_ptr (const char, folder, options->chart_folders)
        vec_push(arena, planner.search.chart_folders, workspace_absolute(arena, options->workspace, folder));
    planner.plan.groups.capacity = options->each ? options->paths.count : 1;
    planner.plan.groups.items = NEW_ARRAY(arena, Group, planner.plan.groups.capacity);
    if (!options->each)
        plan_group(&planner, options->paths);
    for (size_t i = 0; options->each && i < options->paths.count; i++)
        plan_group(&planner, (Strings){&options->paths.items[i], 1, 1});
    return planner.plan;
}
