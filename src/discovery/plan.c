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
} Gathered;

static const char *absolute(Planner *planner, const char *path)
{
    return workspace_absolute(&planner->scratch, planner->options->workspace, path);
}

/* The configuration may list one path several times; discovery takes each once. */
static bool take(Planner *planner, const Gathered *gathered, const char *path)
{
    return map_add(&planner->scratch, &planner->taken, KEY(absolute(planner, path))) || gathered->configured;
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
        .is_required = is_named,
        .is_configured = configured != NULL,
    };
    vec_push(planner->arena, planner->group.units, unit);
    return unit;
}

static void add_folders(Planner *planner, const Gathered *gathered, const UnitKind *kind)
{
    /* A catalog has thousands of folders, so they are remembered only where they could be met twice. */
    bool may_repeat = planner->options->configured.count || gathered->named_folders.count > 1;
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

static bool lies_under(Planner *planner, const ConfiguredBundle *bundle, Strings paths)
{
    for_each_ptr (const char, own, bundle->paths)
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

static void plan_group(Planner *planner, Strings paths)
{
    bool has_configured = false;
    planner->group = (Group){0};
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
