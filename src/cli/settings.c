/* Lays the command line over the configuration. */
#include "cli/command.h"

#include "base/date.h"
#include "base/file.h"
#include "base/parallel.h"
#include "base/platform.h"
#include "kube/names.h"
#include "kube/release.h"
#include "render/cache.h"

#include <unistd.h>

static void read_config(Arena *arena, const Arguments *arguments, RunOptions *options)
{
    const char *path = argument_given(arguments, OPTION_NO_CONFIG)
                           ? NULL
                           : argument_or(arguments, OPTION_CONFIG, config_find(arena, options->workspace));
    Str bytes;
    const char *error = path ? file_read_named(arena, path, &bytes) : NULL;
    options->config = path && !error ? config_read(arena, options->workspace, source_decode_any(arena, path, bytes))
                                     : config_default(arena);
    if (error)
        vec_push(arena, options->config.errors, format(arena, "cannot read %s: %s", path, error));
}

static void add_releases(Arena *arena, Strings texts, ReleaseParser *parse, Releases *releases)
{
    for_each_ptr (const char, text, texts)
        release_parse_targets(arena, text, parse, releases);
}

static void read_targets(Arena *arena, const Arguments *arguments, Config *config)
{
    Releases given = {0}, distinct = {0};
    add_releases(arena, arguments->values[OPTION_KUBERNETES_VERSION], release_parse, &given);
    add_releases(arena, arguments->values[OPTION_OPENSHIFT_VERSION], release_parse_openshift, &given);
    config->versions = given.count ? arguments->values[OPTION_KUBERNETES_VERSION] : config->versions;
    given = given.count ? given : config->releases;
    for_each (const int, release, given) {
        bool is_new = true;
        for_each (const int, known, distinct)
            is_new &= *known != *release;
        if (is_new)
            vec_push(arena, distinct, *release);
    }
    config->has_target = distinct.count > 0;
    if (!distinct.count)

        vec_push(arena, distinct, NEWEST_KNOWN_RELEASE);
    config->releases = distinct;
}

/* The configuration still names the add-ons that the command line does not. */
static void read_add_on_targets(Arena *arena, const Arguments *arguments, Config *config)
{
    AddOnTargets targets = {0};
    for_each_ptr (const char, given, arguments->values[OPTION_ADDON_VERSION]) {
        AddOnTarget target = {text_before(arena, given, '='), text_after(given, '=')};
        const char *earlier = add_on_target(targets, target.project), *fault = add_on_name_fault(arena, target.project);
        fault = fault ? fault : add_on_version_fault(arena, target.version);
        if (!fault && earlier && !equal(earlier, target.version))
            fault =
                format(arena, "%s has two targets, %s and %s; use only one", target.project, earlier, target.version);
        if (fault)
            vec_push(arena, config->errors, format(arena, "--addon-version: %s", fault));
        vec_push(arena, targets, target);
    }
    for_each (const AddOnTarget, target, config->add_ons)
        vec_push(arena, targets, *target);
    config->add_ons = targets;
}

static void switch_rules(Arena *arena, Config *config, Strings lists, bool on)
{
    Strings ids = split(arena, join(arena, lists, ","), ',');
    for_each_ptr (const char, id, ids) {
        const Rule *rule = rule_find(id);
        if (!rule)
            vec_push(arena, config->errors, rule_unknown_message(arena, id));
        else
            config->levels[rule - RULES] = !on ? LEVEL_OFF : rule->level == LEVEL_OFF ? LEVEL_WARNING : LEVEL_UNSET;
    }
}

static int read_count(Arena *arena, Config *config, const Arguments *arguments, OptionId id, int fallback)
{
    int count = fallback;
    if (argument_given(arguments, id) && (!parse_count(argument_or(arguments, id, ""), &count) || !count))
        vec_push(arena, config->errors, format(arena, "--%s takes a number of 1 or more", OPTIONS[id].name));
    return count;
}

static void check_values(Arena *arena, const Arguments *arguments, RunOptions *options)
{
    Config *config = &options->config;
    const char *fault = *config->namespace ? name_fault(arena, config->namespace, NAME_LABEL) : NULL;
    if (fault)
        vec_push(arena, config->errors,
                 format(arena, "\"%s\" is not a valid namespace: it %s", config->namespace, fault));
    if (argument_given(arguments, OPTION_NOW) && !date_parse(argument_or(arguments, OPTION_NOW, ""), &options->now))
        vec_push(arena, config->errors, "--now takes a date such as 2026-12-31 or 2026-12-31T12:00:00Z");
    if (*options->since && options->changed_only)
        vec_push(arena, config->errors, "--since and --changed cannot be used together");
    for_each_ptr (const char, path, options->helm.values)
        if (file_type(path) != FILE_REGULAR)
            vec_push(arena, config->errors, format(arena, "--values takes a file, but there is no file at %s", path));
}

/* The folders of the command line come before those of the configuration. */
static void open_charts(Arena *arena, const Arguments *arguments, RunOptions *options)
{
    Config *config = &options->config;
    Strings folders = {0};
    strings_append(arena, &folders, arguments->values[OPTION_CHART_DIR]);
    strings_append(arena, &folders, config->chart_folders);
    for_each_ptr (const char, folder, folders) {
        const char *error = file_type(folder) == FILE_MISSING ? NULL : folder_list(arena, folder, &(FolderEntries){0});
        if (error)
            vec_push(arena, config->errors, format(arena, "cannot read the chart folder %s: %s", folder, error));
    }
    config->chart_folders = folders;
    options->charts = chart_store_open(arena, options->workspace->tree, folders);
}

static void add_output(Arena *arena, RunOptions *options, const char *path)
{
    if (file_type(path) == FILE_REGULAR)
        vec_push(arena, options->outputs, path);
}

/* The run finds the manifests among them. These are the inputs that it does not see. */
static void read_outputs(Arena *arena, const Arguments *arguments, RunOptions *options)
{
    Config *config = &options->config;
    add_output(arena, options, argument_or(arguments, OPTION_OUTPUT, ""));
    add_output(arena, options, argument_or(arguments, OPTION_WRITE_BASELINE, ""));
    for_each_ptr (const char, given, arguments->values[OPTION_FORMAT])
        add_output(arena, options, text_after(given, '='));
    Strings inputs = {0};
    vec_push(arena, inputs, config->path);
    vec_push(arena, inputs, config->baseline);
    strings_append(arena, &inputs, options->helm.values);
    for_each_ptr (const char, input, inputs) {
        const char *error = run_overwrites(arena, options, input);
        if (error)
            vec_push(arena, config->errors, error);
    }
}

/* The cached copy of a render has stand-ins for values that only this rule reads. */
static bool may_use_cache(const Arguments *arguments, const Config *config)
{
    return !argument_given(arguments, OPTION_NO_CACHE) &&
           rule_level(rule_find("yaml-not-portable"), config->levels) == LEVEL_OFF;
}

bool read_run_options(const Invocation *invocation, Strings paths, RunOptions *options)
{
    Arena *arena = invocation->arena;
    const Arguments *arguments = &invocation->arguments;
    Workspace workspace = workspace_find(arena);
    *options = run_default_options(arena, arena_copy(arena, &workspace, sizeof workspace));
    read_config(arena, arguments, options);
    Config *config = &options->config;
    if (argument_given(arguments, OPTION_NAMESPACE))
        for_each (ConfiguredBundle, bundle, config->bundles)
            bundle->namespace = "";
    config->namespace = argument_or(arguments, OPTION_NAMESPACE, config->namespace);
    config->fail_on = argument_or(arguments, OPTION_FAIL_ON, *config->fail_on ? config->fail_on : "warning");
    config->baseline = argument_given(arguments, OPTION_WRITE_BASELINE)
                           ? ""
                           : argument_or(arguments, OPTION_BASELINE, config->baseline);
    config->variations &= !argument_given(arguments, OPTION_NO_VARIATIONS);
    config->is_for_olm_v1 = equal(argument_or(arguments, OPTION_OLM_VERSION, config->is_for_olm_v1 ? "1" : "0"), "1");
    read_targets(arena, arguments, config);
    read_add_on_targets(arena, arguments, config);
    switch_rules(arena, config, arguments->values[OPTION_ENABLE], true);
    switch_rules(arena, config, arguments->values[OPTION_DISABLE], false);

    options->paths = paths.count ? paths : options->paths;
    options->helm = (HelmOptions){argument_or(arguments, OPTION_RELEASE_NAME, ""),
                                  arguments->values[OPTION_VALUES],
                                  arguments->values[OPTION_SET],
                                  arguments->values[OPTION_SET_STRING],
                                  arguments->values[OPTION_API_VERSIONS],
                                  false};
    options->upgrade_from = argument_or(arguments, OPTION_UPGRADE_FROM, "");
    options->since = argument_or(arguments, OPTION_SINCE, "");
    options->cache_folder = may_use_cache(arguments, config) ? cache_default_folder(arena) : "";
    options->render_time_limit =
        read_count(arena, config, arguments, OPTION_RENDER_TIMEOUT, options->render_time_limit);
    options->checks_upgrades = argument_given(arguments, OPTION_UPGRADES);
    options->latest_only = argument_given(arguments, OPTION_LATEST);
    options->each = argument_given(arguments, OPTION_EACH);
    options->strict = argument_given(arguments, OPTION_STRICT);
    options->changed_only = argument_given(arguments, OPTION_CHANGED);
    options->fast_path = !argument_given(arguments, OPTION_NO_FAST_PATH);
    options->shows_progress = isatty(STDERR_FILENO);
    parallel_set_jobs(read_count(arena, config, arguments, OPTION_JOBS, platform_processor_count()));
    check_values(arena, arguments, options);
    open_charts(arena, arguments, options);
    read_outputs(arena, arguments, options);
    return fail_on_any(config->errors) == EXIT_CLEAN;
}
