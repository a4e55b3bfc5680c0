#include "run/since.h"

#include "accept/earlier.h"
#include "base/path.h"
#include "discovery/changed.h"
#include "lint/places.h"
#include "run/accept.h"

/* A review shows this many lines on each side of a change. */
enum { CONTEXT_LINES = 3 };

const char *since_open(Arena *arena, const RunOptions *options, Since *since)
{
    const Workspace *workspace = options->workspace;
    *since = (Since){.workspace = workspace};
    const char *error = history_find_merge_base(arena, workspace, options->since, &since->commit);
    for_each_ptr (const char, path, options->paths) {
        const char *real = equal(path, "-") ? "" : tree_real_path(workspace->tree, arena, path);
        if (!error && ((real && !path_is_within(real, workspace->root)) || tree_type(&DISK, path) == FILE_SPECIAL))
            error = format(arena, "%s is not part of the repository", equal(path, "-") ? "standard input" : path);
    }
    Differences differences = {0};
    error = error ? error : history_compare(arena, workspace, since->commit, options->paths, &differences);
    if (error)
        return format(arena, "cannot compare with --since %s: %s", options->since, error);
    for_each (const Difference, difference, differences)
        vec_push(arena, since->paths, difference->path);
    since->base = revision_open(arena, workspace, differences);
    return NULL;
}

RunOptions since_base_options(Arena *arena, const Since *since, const RunOptions *options)
{
    RunOptions base = *options;
    run_use_files(arena, &base, revision_workspace(since->base));
    base.outputs = (Strings){0};
    base.wants_chains = false;
    const char *path = options->config.path;
    if (!*path || !changes_touch_path(changes_index(arena, options->workspace, since->paths), path))
        return base;
    Config old = tree_type(base.workspace->tree, path) == FILE_REGULAR
                     ? config_read(arena, base.workspace, tree_source(base.workspace->tree, arena, path))
                     : config_default(arena);
    if (!old.errors.count)
        base.config.bundles = old.bundles;
    return base;
}

/* ---- The first place ---- */

typedef struct {
    Arena *arena;
    const Since *since;
    const Changes *changes;
    MapOf(Hunks) by_path;
} Diff;

static Hunks hunks_of(Diff *diff, const char *path)
{
    Hunks *hunks = typed_get(diff->by_path, KEY(path));
    if (hunks)
        return *hunks;
    hunks = typed_ensure(diff->arena, diff->by_path, KEY(path));
    const Workspace *workspace = diff->since->workspace;
    const char *real = tree_real_path(workspace->tree, diff->arena, path);
    if (!real || !changes_touch_path(diff->changes, path))
        return *hunks;
    if (tree_type(revision_workspace(diff->since->base)->tree, real) == FILE_MISSING)
        vec_push(diff->arena, *hunks, (Hunk){1, UINT32_MAX - 1});
    else
        history_find_hunks(diff->arena, workspace, diff->since->commit, real, hunks);
    return *hunks;
}

static bool ends_before(const void *hunk, const void *line)
{
    return ((const Hunk *)hunk)->first + ((const Hunk *)hunk)->count <= *(const uint32_t *)line;
}

/* In lines: 0 in a changed one, and UINT32_MAX in a file that did not change. */
static uint32_t distance_from_change(Diff *diff, const Place *place)
{
    Hunks hunks = hunks_of(diff, place->path);
    uint32_t line = place->start.line, distance = UINT32_MAX;
    size_t next = vec_partition(hunks, ends_before, &line);
    if (next < hunks.count)
        distance = hunks.items[next].first - MIN(hunks.items[next].first, line);
    if (next)
        distance = MIN(distance, line + 1 - (hunks.items[next - 1].first + hunks.items[next - 1].count));
    return distance;
}

static void start_at_change(Diff *diff, Finding *finding)
{
    size_t nearest = 0;
    uint32_t least = CONTEXT_LINES + 1;
    for (size_t i = 0; i < finding->places.count; i++) {
        uint32_t distance = distance_from_change(diff, &finding->places.items[i]);
        nearest = distance < least ? i : nearest;
        least = MIN(least, distance);
    }
    finding_show_first(finding, nearest);
}

void since_keep_new(Arena *arena, const Since *since, Findings before, Report *report)
{
    earlier_accept(since->workspace, before, report->findings);
    report->preexisting = findings_drop_accepted(&report->findings);
    Diff diff = {arena, since, changes_index(arena, since->workspace, since->paths), {{0}}};
    for_each_ptr (Finding, finding, report->findings)
        start_at_change(&diff, finding);
}

void since_close(Since *since)
{
    revision_close(since->base);
}
