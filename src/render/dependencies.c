/* What `helm dependency build` would put into charts/, as far as the disk has it. */
#include "render/completion.h"

#include "base/path.h"
#include "files/names.h"
#include "render/version_range.h"

enum { DEEPEST_DEPENDENCY = 4, MOST_DEPENDENCIES = 256 };

typedef struct {
    ChartRequest request;
    const char *inside;       /* where it belongs, from the top chart */
    const char *alias_inside; /* where Helm says that its templates are */
    const char *folder;       /* NULL if it is not on the disk */
    const char *error;        /* why a pulled chart was not used, or NULL */
    bool is_repeat;           /* another alias of a chart that is already listed */
} Dependency;

typedef struct {
    Arena *arena;
    const Tree *tree; /* gains each archive that is opened */
    const ChartStore *charts;
    Vec(Dependency) lacking;
} Search;

static Node fields_of_chart(Arena *arena, const Tree *tree, const char *folder)
{
    return tree_first_root(tree, arena, path_join(arena, folder, "Chart.yaml"));
}

/* Helm goes by the name inside a chart. For an archive, the file's name has to tell. */
static bool is_vendored(Arena *arena, const Tree *tree, const char *folder, const char *name)
{
    const char *charts = path_join(arena, folder, "charts");
    FolderEntries entries = {0};
    tree_list(tree, arena, charts, &entries);
    for_each (const FolderEntry, entry, entries) {
        const char *path = path_join(arena, charts, entry->name);
        if (is_archive_name(path) ? starts_with(entry->name, name)
                                  : node_is(node_get(fields_of_chart(arena, tree, path), "name"), name))
            return true;
    }
    return false;
}

/* The folder that `file://` names, or a neighbour with that name and a version in the range. */
static const char *folder_of(Arena *arena, const Tree *tree, const char *user, Node listed)
{
    const char *repository = text_at(listed, "repository"), *name = text_at(listed, "name");
    bool is_file = starts_with(repository, "file://");
    const char *folder =
        path_join(arena, user, is_file ? repository + strlen("file://") : format(arena, "../%s", name));
    Node fields = fields_of_chart(arena, tree, folder);
    bool fits = node_is(node_get(fields, "name"), name) &&
                (is_file || version_is_in_range(text_at(fields, "version"), text_at(listed, "version")));
    return fits && !equal(folder, user) ? folder : NULL;
}

/* A chart of API version 1 keeps its dependencies in files of their own. */
static Node dependencies_in(const Search *search, const char *folder, const char *file, const char *old_file)
{
    Arena *arena = search->arena;
    Node listed = node_get(tree_first_root(search->tree, arena, path_join(arena, folder, file)), "dependencies");
    return listed.count || !old_file ? listed : dependencies_in(search, folder, old_file, NULL);
}

/* `helm dependency build` takes the version that the lock file names. */
static ChartRequest request_for(Node entry, Node locked)
{
    ChartRequest request = {text_at(entry, "repository"), text_at(entry, "name"), text_at(entry, "version")};
    for_each_item (lock, locked) {
        const char *version = text_at(lock, "version");
        if (node_is(node_get(lock, "name"), request.name) && version_is_in_range(version, request.version))
            return (ChartRequest){request.repository, request.name, version};
    }
    return request;
}

static bool can_be_pulled(const Dependency *dependency)
{
    return *dependency->request.repository && !starts_with(dependency->request.repository, "file://");
}

static void find_pulled(Search *search, Dependency *dependency)
{
    Arena *arena = search->arena;
    const char *path = can_be_pulled(dependency) ? chart_store_find(search->charts, arena, dependency->request) : NULL;
    dependency->error = path ? pulled_chart_open(arena, &search->tree, path) : NULL;
    if (!path || dependency->error)
        return;
    if (node_is(node_get(fields_of_chart(arena, search->tree, path), "name"), dependency->request.name))
        dependency->folder = path;
    else
        dependency->error =
            format(arena, "%s was not used: the chart in it is not named \"%s\"", path, dependency->request.name);
}

static bool is_folder_name(const char *name)
{
    return *name && *name != '.' && !strpbrk(name, "/\"\\\n");
}

static void find_lacking(Search *search, Dependency user, int depth)
{
    Arena *arena = search->arena;
    Node listed = dependencies_in(search, user.folder, "Chart.yaml", "requirements.yaml");
    Node locked = listed.count ? dependencies_in(search, user.folder, "Chart.lock", "requirements.lock") : listed;
    Map seen = {0};
    for_each_item (entry, listed) {
        const char *name = text_at(entry, "name"), *alias = node_text_or(node_get(entry, "alias"), name);
        if (!is_folder_name(name) || !is_folder_name(alias) || search->lacking.count == MOST_DEPENDENCIES ||
            is_vendored(arena, search->tree, user.folder, name))
            continue;
        Dependency dependency = {.request = request_for(entry, locked),
                                 .alias_inside = format(arena, "%scharts/%s/", user.alias_inside, alias)};
        if (depth < DEEPEST_DEPENDENCY)
            dependency.folder = folder_of(arena, search->tree, user.folder, entry);
        if (depth < DEEPEST_DEPENDENCY && !dependency.folder)
            find_pulled(search, &dependency);
        /* Aliases may ask for different versions of one chart. */
        dependency.is_repeat = !map_add(
            arena, &seen, KEY(name, dependency.folder ? dependency.folder : dependency.request.version, "source"));
        dependency.inside = map_add(arena, &seen, KEY(name))
                                ? format(arena, "%scharts/%s/", user.inside, name)
                                : format(arena, "%scharts/%s.%zu/", user.inside, name, search->lacking.count);
        vec_push(arena, search->lacking, dependency);
        if (dependency.folder && !dependency.is_repeat)
            find_lacking(search, dependency, depth + 1);
    }
}

static Search search_dependencies(Arena *arena, const Chart *chart)
{
    Search search = {.arena = arena, .tree = chart->tree, .charts = chart->charts};
    find_lacking(&search, (Dependency){.inside = "", .alias_inside = "", .folder = chart->path}, 0);
    return search;
}

const Tree *tree_with_dependencies(Arena *arena, const Chart *chart)
{
    return search_dependencies(arena, chart).tree;
}

Strings chart_dependency_files(Arena *arena, const Chart *chart)
{
    Strings files = {0};
    Search search = search_dependencies(arena, chart);
    for_each (const Dependency, dependency, search.lacking)
        if (dependency->folder && !dependency->is_repeat)
            strings_append(arena, &files, chart_files(arena, search.tree, dependency->folder));
    return files;
}

static ChartRequests missing_in(const Search *search)
{
    ChartRequests missing = {0};
    for_each (const Dependency, dependency, search->lacking)
        if (!dependency->folder && !dependency->is_repeat && can_be_pulled(dependency))
            vec_push(search->arena, missing, dependency->request);
    return missing;
}

ChartRequests chart_missing_dependencies(Arena *arena, const Chart *chart)
{
    Search search = search_dependencies(arena, chart);
    return missing_in(&search);
}

/* The lowest version that a range such as `~1.2.x` names. Helm applies an alias only to a chart in the range. */
static const char *version_in(Arena *arena, const char *range)
{
    long numbers[3] = {0};
    char *at = (char *)range + strcspn(range, "0123456789");
    for (size_t i = 0; i < COUNT_OF(numbers) && is_digit(*at); i++) {
        numbers[i] = strtol(at, &at, 10);
        at += *at == '.';
    }
    return format(arena, "%ld.%ld.%ld", numbers[0], numbers[1], numbers[2]);
}

static void drop(Completion *completion, const Dependency *dependency)
{
    Arena *arena = completion->rendering->arena;
    const char *name = dependency->request.name;
    if (dependency->is_repeat)
        return;
    completion_add(completion, format(arena, "%sChart.yaml", dependency->inside),
                   format(arena, "apiVersion: v2\nname: \"%s\"\nversion: %s\n", name,
                          version_in(arena, dependency->request.version)));
    completion_add(completion, format(arena, "%s" STAND_IN_TEMPLATE, dependency->inside), "# absent\n");
    if (!strings_contain(completion->dropped, name))
        vec_push(arena, completion->dropped, name);
    if (dependency->error)
        completion->rendering->notice = dependency->error;
}

static void link_folder(Completion *completion, const Dependency *dependency)
{
    Rendering *rendering = completion->rendering;
    Arena *arena = rendering->arena;
    const char *seen_at = path_join(arena, rendering->folder, dependency->alias_inside);
    Strings files = chart_files(arena, rendering->tree, dependency->folder);
    for_each_ptr (const char, path, files) {
        const char *below = path_below(path, dependency->folder);
        map_set(arena, &rendering->linked, KEY(path_join(arena, seen_at, below)), path);
        if (dependency->is_repeat)
            continue;
        const char *inside = format(arena, "%s%s", dependency->inside, below);
        vec_push(arena, completion->files, (MirrorFile){inside, path, NULL});
        vec_push(arena, rendering->inputs, path);
        map_set(arena, &rendering->linked, KEY(path_join(arena, rendering->folder, inside)), path);
    }
    completion->has_links = true;
}

void complete_dependencies(Completion *completion)
{
    Search search = search_dependencies(completion->rendering->arena, completion->chart);
    completion->rendering->missing_charts = missing_in(&search);
    for_each (const Dependency, dependency, search.lacking)
        (dependency->folder ? link_folder : drop)(completion, dependency);
}
