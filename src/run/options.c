#include "run/options.h"

#include "files/names.h"
#include "kube/release.h"

enum { DEFAULT_RENDER_SECONDS = 120 };

void run_use_files(Arena *arena, RunOptions *options, const Workspace *workspace)
{
    options->overlay = overlay_new(arena, workspace->tree);
    Workspace overlaid = {workspace->folder, workspace->root, &options->overlay->tree};
    options->workspace = arena_copy(arena, &overlaid, sizeof overlaid);
    if (options->charts)
        options->charts = chart_store_open(arena, workspace->tree, options->config.chart_folders);
}

Plan run_plan(Arena *arena, const RunOptions *options)
{
    return plan_make(arena, &(PlanOptions){options->workspace, options->paths, options->config.excluded, options->each,
                                           options->config.discover, options->config.bundles, &options->helm,
                                           options->config.chart_folders, options->config.clusters});
}

RunOptions run_default_options(Arena *arena, const Workspace *workspace)
{
    RunOptions options = {.config = config_default(arena),
                          .helm = {.release_name = ""},
                          .upgrade_from = "",
                          .since = "",
                          .cache_folder = "",
                          .render_time_limit = DEFAULT_RENDER_SECONDS,
                          .fast_path = true};
    run_use_files(arena, &options, workspace);
    vec_push(arena, options.paths, ".");
    vec_push(arena, options.config.releases, NEWEST_KNOWN_RELEASE);
    return options;
}

static int patch_of(const Config *config, int release)
{
    for_each_ptr (const char, version, config->versions)
        if (release_patch(version, release))
            return release_patch(version, release);
    return 0;
}

RenderOptions run_render_options(const RunOptions *options, int release)
{
    return (RenderOptions){.workspace = options->workspace,
                           .cache_folder = options->cache_folder,
                           .time_limit_seconds = options->render_time_limit,
                           .release = release,
                           .patch = patch_of(&options->config, release),
                           .namespace = options->config.namespace,
                           .parse = {options->fast_path},
                           .memo = options->memo,
                           .charts = options->charts,
                           .digests = options->digests};
}

const char *run_overwrites(Arena *arena, const RunOptions *options, const char *input)
{
    for_each_ptr (const char, output, options->outputs)
        if (file_is_same(output, equal(input, STANDARD_INPUT_NAME) ? "/dev/stdin" : input))
            return format(arena, "%s is an input of this run, and is not overwritten; write to another file", input);
    return NULL;
}

bool run_follows_packages(const RunOptions *options)
{
    return options->checks_upgrades || options->latest_only;
}
