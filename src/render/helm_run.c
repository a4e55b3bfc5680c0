#include "render/helm_run.h"

#include "base/path.h"
#include "files/names.h"
#include "render/inputs.h"
#include "render/schema_cut.h"
#include "render/skipped_hooks.h"

static const char *const CERT_MANAGER_APIS[] = {"cert-manager.io/v1", "cert-manager.io/v1/Certificate",
                                                "cert-manager.io/v1/Issuer", "cert-manager.io/v1/ClusterIssuer"};

/* ---- Arguments ---- */

static void add_option(Arena *arena, Strings *arguments, const char *name, const char *value)
{
    vec_push(arena, *arguments, format(arena, "%s=%s", name, value));
}

static void add_options(Arena *arena, Strings *arguments, const char *name, Strings values)
{
    for_each_ptr (const char, value, values)
        add_option(arena, arguments, name, value);
}

/* Charts that we switch cert-manager on for often ask whether the cluster has it. */
static bool claims_cert_manager(const HelmRun *run)
{
    return run->completion.reads_release &&
           (run->completion.chart->values_guessed || (run->variation && run->variation->kind == VARY_MODE));
}

/* What decides the output, beside the chart and the values that it starts from. */
static void add_target(const HelmRun *run, Strings *arguments)
{
    Arena *arena = run->rendering->arena;
    const Variation *variation = run->variation;
    if (variation && variation->key)
        add_option(arena, arguments, variation->is_string ? "--set-string" : "--set",
                   format(arena, "%s=%s", variation->key, variation->value));
    add_option(arena, arguments, "--kube-version", format(arena, "1.%d.%d", run->options.release, run->options.patch));
    add_option(arena, arguments, "--namespace", run->namespace);
    add_options(arena, arguments, "--api-versions", run->completion.chart->helm->api_versions);
    for (size_t i = 0; claims_cert_manager(run) && i < COUNT_OF(CERT_MANAGER_APIS); i++)
        add_option(arena, arguments, "--api-versions", CERT_MANAGER_APIS[i]);
    vec_push(arena, *arguments, "--");
    vec_push(arena, *arguments, run->release_name);
}

static Strings arguments_for(const HelmRun *run, const char *folder, Strings values)
{
    const HelmOptions *helm = run->completion.chart->helm;
    Arena *arena = run->rendering->arena;
    Strings arguments = {0};
    vec_push(arena, arguments, run->program);
    vec_push(arena, arguments, "template");
    vec_push(arena, arguments, "--include-crds");
    if (run->skips_schema)
        vec_push(arena, arguments, "--skip-schema-validation");
    /* Helm reads a list of values files as CSV, and takes a path for a URL unless it is absolute. */
    for_each_ptr (const char, path, values)
        add_option(arena, &arguments, "--values",
                   format(arena, "\"%s\"",
                          replace_all(arena, workspace_absolute(arena, run->options.workspace, path), "\"", "\"\"")));
    add_options(arena, &arguments, "--set", helm->set);
    add_options(arena, &arguments, "--set-string", helm->set_string);
    strings_append(arena, &arguments, run->completion.arguments);
    add_target(run, &arguments);
    vec_push(arena, arguments, workspace_absolute(arena, run->options.workspace, folder));
    return arguments;
}

Strings helm_shown_command(const HelmRun *run)
{
    const Chart *chart = run->completion.chart;
    Arena *arena = run->rendering->arena;
    Strings command = {0};
    vec_push(arena, command, "helm");
    vec_push(arena, command, "template");
    if (run->variation)
        vec_push(arena, command, "--include-crds");
    if (run->variation && (run->completion.dropped.count || run->completion.has_links))
        vec_push(arena, command, "--dependency-update");
    add_options(arena, &command, "--values", chart->helm->values);
    for_each_ptr (const char, setting, chart->helm->set)
        if (!run->variation || !run->variation->key || !equal(text_before(arena, setting, '='), run->variation->key))
            add_option(arena, &command, "--set",
                       chart->values_guessed ? setting : format(arena, "%s=...", text_before(arena, setting, '=')));
    for_each_ptr (const char, setting, chart->helm->set_string)
        add_option(arena, &command, "--set-string", format(arena, "%s=...", text_before(arena, setting, '=')));
    for_each_ptr (const char, argument, run->completion.arguments)
        if (run->variation && starts_with(argument, "--set"))
            vec_push(arena, command, argument);
    add_target(run, &command);
    vec_push(arena, command, chart->path);
    return command;
}

/* ---- The process ---- */

static ProcessResult start_helm(const HelmRun *run, const char *folder, Strings values)
{
    static const char *environment[] = {"HELM_NO_PLUGINS=1", "HELM_PLUGINS=/nonexistent", "KUBECONFIG=/nonexistent",
                                        "HELM_DEBUG=true", RENDERER_COLLECTS_LESS};
    return process_run(run->rendering->arena, (Command){arguments_for(run, folder, values),
                                                        {environment, COUNT_OF(environment), 0},
                                                        run->options.time_limit_seconds});
}

/* Values files of different folders may have one name. */
static const char *values_in_mirror(Arena *arena, size_t number, const char *path)
{
    return format(arena, "%zu/%s", number, path_name(path));
}

static ProcessResult run_on(const MirrorFiles *cut, const void *context)
{
    const HelmRun *run = context;
    const Chart *chart = run->completion.chart;
    Arena *arena = run->rendering->arena;
    MirrorFiles files = {0};
    for_each (const MirrorFile, file, cut ? *cut : run->completion.files)
        vec_push(arena, files, (MirrorFile){format(arena, "chart/%s", file->path), file->original, file->text});
    size_t next_values = files.count;
    for_each_ptr (const char, path, chart->helm->values)
        if (!tree_is_on_disk(chart->tree, path))
            vec_push(arena, files, (MirrorFile){values_in_mirror(arena, files.count, path), path, NULL});
    if (!run->completion.has_links && !mirror_is_needed(chart->tree, files))
        return start_helm(run, chart->path, chart->helm->values);

    TemporaryFolder *mirror;
    const char *error = mirror_make(arena, chart->tree, files, &mirror);
    if (error)
        return (ProcessResult){.error = error};
    Strings values = {0};
    for_each_ptr (const char, path, chart->helm->values)
        vec_push(arena, values,
                 tree_is_on_disk(chart->tree, path)
                     ? path
                     : path_join(arena, mirror->path, values_in_mirror(arena, next_values++, path)));
    const char *folder = path_join(arena, mirror->path, "chart");
    ProcessResult result = start_helm(run, folder, values);
    if (!result.error && result.status)
        result.errors = str_of(replace_all(arena, result.errors.data, folder,
                                           workspace_absolute(arena, run->options.workspace, chart->path)));
    temporary_folder_remove(mirror);
    return result;
}

static bool may_cut(const MirrorFile *file, const void *context)
{
    (void)context;
    return is_manifest_name(file->path) && (is_template(file) || is_crd_file(file));
}

static ProcessResult run_helm(const void *context)
{
    const HelmRun *run = context;
    Arena *arena = run->rendering->arena;
    if (!run->options.parse.fast_path)
        return mark_skipped_hooks(arena, run_on(NULL, run));
    CutRun cut = {arena,
                  run->rendering->tree,
                  run->completion.files,
                  may_cut,
                  run_on,
                  run,
                  .keeps_marks = run->variation != NULL};
    return mark_skipped_hooks(arena, run_without_schemas(cut));
}

static Strings list_inputs(Arena *arena, const Tree *tree, const void *context)
{
    return chart_possible_inputs(arena, tree, ((const HelmRun *)context)->completion.chart);
}

RenderFailure helm_run(HelmRun *run)
{
    const Chart *chart = run->completion.chart;
    Arena *arena = run->rendering->arena;
    RenderJob job = {run->program, arguments_for(run, chart->path, chart->helm->values), list_inputs, run_helm, run,
                     NULL};
    mirror_describe(arena, run->completion.files, &job.settings);
    vec_push(arena, job.settings, run->variation ? "without schemas" : "whole");
    job.digest = run->digest = run->digest ? run->digest : renderer_digest(arena, &run->options, &job);
    return renderer_run(run->rendering, &run->options, job);
}
