#include "render/chart_store.h"

#include "base/path.h"
#include "base/platform.h"
#include "files/names.h"
#include "files/packed.h"
#include "kube/secrets.h"
#include "render/messages.h"
#include "render/version_range.h"

typedef struct {
    const char *version, *path;
    bool is_cached; /* by Helm */
} PulledChart;

typedef Vec(PulledChart) PulledCharts;

struct ChartStore {
    MapOf(PulledCharts) by_name; /* in the order of the folders */
    const char *first_folder;
};

const char *pulled_chart_open(Arena *arena, const Tree **tree, const char *path)
{
    const char *error = tree_type(*tree, path) == FILE_FOLDER ? NULL : packed_open(arena, *tree, path, tree);
    return error ? format(arena, "%s was not used: %s", path, error) : NULL;
}

/* ---- Listing ---- */

static void add_chart(Arena *arena, ChartStore *store, const char *name, PulledChart chart)
{
    PulledCharts *charts = typed_ensure(arena, store->by_name, KEY(copy_text(arena, name)));
    chart.version = replace_all(arena, copy_text(arena, chart.version), "_", "+"); /* an OCI tag cannot hold a + */
    vec_push(arena, *charts, chart);
}

/* A folder of `helm pull --untar`, or an archive that its repository does not call NAME-VERSION.tgz. */
static void add_by_content(Arena *arena, ChartStore *store, const Tree *tree, PulledChart chart)
{
    Arena scratch = {0};
    if (!pulled_chart_open(&scratch, &tree, chart.path)) {
        Node fields = tree_first_root(tree, &scratch, path_join(&scratch, chart.path, "Chart.yaml"));
        chart.version = text_at(fields, "version");
        if (*chart.version)
            add_chart(arena, store, text_at(fields, "name"), chart);
    }
    arena_free(&scratch);
}

/* Names and tags both hold hyphens, so each one may end the name. False if no version follows any of them. */
static bool add_by_file_name(Arena *arena, ChartStore *store, PulledChart chart)
{
    const char *file = path_name(chart.path), *stem = str_copy(arena, (Str){file, strlen(file) - strlen(".tgz")});
    bool has_version = false;
    for (const char *hyphen = stem; (hyphen = strchr(hyphen, '-')); hyphen++) {
        chart.version = hyphen + 1;
        add_chart(arena, store, str_copy(arena, (Str){stem, (size_t)(hyphen - stem)}), chart);
        has_version |= is_chart_version(chart.version);
    }
    return has_version;
}

static void add_folder(Arena *arena, ChartStore *store, const Tree *tree, const char *folder, bool is_cache)
{
    FolderEntries entries = {0};
    tree_list(tree, arena, folder, &entries);
    for_each (const FolderEntry, entry, entries) {
        PulledChart chart = {"", path_join(arena, folder, entry->name), is_cache};
        if (is_archive_name(entry->name) ? !add_by_file_name(arena, store, chart)
                                         : tree_type(tree, chart.path) == FILE_FOLDER)
            add_by_content(arena, store, tree, chart);
    }
}

/* As `helm env HELM_REPOSITORY_CACHE` prints it, or NULL. */
static const char *helm_repository_cache(Arena *arena)
{
    const char *const places[][2] = {
        {"HELM_REPOSITORY_CACHE", "."},
        {"HELM_CACHE_HOME", "repository"},
        {"XDG_CACHE_HOME", "helm/repository"},
        {"HOME", path_join(arena, PLATFORM_CACHE_FOLDER, "helm/repository")},
    };
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *folder = getenv(places[i][0]);
        if (folder && *folder)
            return path_join(arena, folder, places[i][1]);
    }
    return NULL;
}

const ChartStore *chart_store_open(Arena *arena, const Tree *tree, Strings folders)
{
    ChartStore *store = NEW(arena, ChartStore);
    store->first_folder = folders.count ? path_clean(arena, folders.items[0]) : SUGGESTED_CHART_FOLDER;
    for_each_ptr (const char, folder, folders)
        add_folder(arena, store, tree, folder, false);
    const char *cache = helm_repository_cache(arena);
    if (cache)
        add_folder(arena, store, tree, cache, true);
    return store;
}

/* ---- Choosing ---- */

static bool is_digest(const char *version)
{
    return starts_with(version, "sha256:");
}

/* The version as it is spelled, else the newest in the range. */
static const char *best_of(const PulledCharts *charts, const char *range, bool is_cached)
{
    const PulledChart *best = NULL;
    for_each (const PulledChart, chart, *charts) {
        if (chart->is_cached != is_cached)
            continue;
        if (equal(chart->version, range))
            return chart->path;
        if (is_chart_version(chart->version) && version_is_in_range(chart->version, range) &&
            (!best || version_compare(chart->version, best->version) > 0))
            best = chart;
    }
    return best ? best->path : NULL;
}

const char *chart_store_find(const ChartStore *store, Arena *arena, ChartRequest request)
{
    /* Helm writes NAME@sha256-DIGEST.tgz. */
    bool by_digest = is_digest(request.version);
    const char *name = by_digest ? format(arena, "%s@sha256", request.name) : request.name;
    const char *range = by_digest ? text_after(request.version, ':') : replace_all(arena, request.version, "_", "+");
    const PulledCharts *charts = store ? typed_get(store->by_name, KEY(name)) : NULL;
    if (!charts)
        return NULL;
    const char *path = best_of(charts, *range ? range : "*", false);
    return path ? path : best_of(charts, *range ? range : "*", true);
}

/* ---- Pulling ---- */

static const char *not_an_option(Arena *arena, const char *path)
{
    return *path == '-' ? format(arena, "./%s", path) : path;
}

/* `@stable` and `alias:stable` name a repository of `helm repo add`. NULL for any other. */
static const char *alias_of(const char *repository)
{
    return *repository == '@' ? repository + 1 : starts_with(repository, "alias:") ? text_after(repository, ':') : NULL;
}

static void add_option(Arena *arena, Strings *command, const char *option, const char *value)
{
    vec_push(arena, *command, option);
    vec_push(arena, *command, value);
}

const char *chart_pull_command(const ChartStore *store, Arena *arena, ChartRequest request)
{
    const char *folder = not_an_option(arena, store ? store->first_folder : SUGGESTED_CHART_FOLDER);
    const char *alias = alias_of(request.repository), *chart = request.name;
    const char *repository = alias ? alias : url_without_credentials(arena, request.repository);
    bool is_in_name = alias || starts_with(repository, "oci://"), by_digest = is_digest(request.version);
    if (is_in_name)
        chart = format(arena, "%s%s%s", repository, ends_with(repository, "/") ? "" : "/", chart);
    if (by_digest)
        chart = format(arena, "%s@%s", chart, request.version);
    Strings command = split(arena, "helm pull", ' ');
    if (*chart != '-')
        vec_push(arena, command, chart);
    if (!is_in_name)
        add_option(arena, &command, "--repo", *repository ? repository : "REPOSITORY_URL");
    if (*request.version && !by_digest)
        add_option(arena, &command, "--version", request.version);
    add_option(arena, &command, "--destination", folder);
    if (*chart == '-')
        add_option(arena, &command, "--", chart);
    /* Helm does not make the folder. */
    const char *make[] = {"mkdir", "-p", folder};
    return file_type(folder) == FILE_FOLDER
               ? command_line(arena, command)
               : format(arena, "%s && %s", command_line(arena, (Strings){make, 3, 3}), command_line(arena, command));
}
