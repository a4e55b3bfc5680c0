#include "render/render.h"

#include "base/path.h"
#include "kube/names.h"
#include "kube/secrets.h"
#include "render/completion.h"
#include "render/failure.h"
#include "render/inputs.h"
#include "render/origin.h"
#include "render/renderer.h"

static const char *const CERT_MANAGER_APIS[] = {"cert-manager.io/v1", "cert-manager.io/v1/Certificate",
                                                "cert-manager.io/v1/Issuer", "cert-manager.io/v1/ClusterIssuer"};

typedef struct {
    const Completion *completion;
    Command command; /* its last argument is the chart's folder */
} HelmRun;

static ProcessResult run_helm(const void *context)
{
    const HelmRun *run = context;
    Rendering *rendering = run->completion->rendering;
    Arena *arena = rendering->arena;
    if (!run->completion->needs_mirror)
        return process_run(arena, run->command);
    TemporaryFolder *mirror;
    const char *error = mirror_make(arena, rendering->tree, run->completion->files, &mirror);
    if (error)
        return (ProcessResult){.error = error};
    Command command = run->command;
    const char *folder = vec_last(command.arguments);
    command.arguments = (Strings){0};
    strings_append(arena, &command.arguments, run->command.arguments);
    vec_last(command.arguments) = mirror->path;
    ProcessResult result = process_run(arena, command);
    if (!result.error && result.status)
        result.errors = str_of(replace_all(arena, result.errors.data, mirror->path, folder));
    temporary_folder_remove(mirror);
    return result;
}

static Strings list_inputs(Arena *arena, const Tree *tree, const void *context)
{
    return chart_possible_inputs(arena, tree, ((const HelmRun *)context)->completion->chart);
}

/* Helm fetches what a schema refers to. Returns which file refers to what, or NULL. */
static const char *remote_schema(Rendering *rendering)
{
    for_each_ptr (const char, path, rendering->inputs) {
        Str rest = equal(path_name(path), "values.schema.json") ? rendering_file(rendering, path)->text : (Str){"", 0};
        for (const char *at; (at = str_find(rest, "\"$ref\""));) {
            rest = str_slice(rest, (size_t)(at - rest.data) + strlen("\"$ref\""), rest.length);
            const char *target = rest.data + strspn(rest.data, " \t\r\n:\"");
            if (!starts_with(target, "http"))
                continue;
            target = str_copy(rendering->arena, (Str){target, strcspn(target, "\"#?\n")});
            return format(rendering->arena, "%s refers to %s", path, url_without_credentials(rendering->arena, target));
        }
    }
    return NULL;
}

/* We cannot see the schemas inside these. */
static bool has_archives(const Rendering *rendering)
{
    for_each_ptr (const char, path, rendering->inputs)
        if (ends_with(path, ".tgz"))
            return true;
    return false;
}

/* The files in crds/ are not templates, so a namespace in them is the one that the chart is meant for. */
static const char *namespace_in_crds(Rendering *rendering)
{
    const char *folder = path_join(rendering->arena, rendering->folder, "crds");
    for_each_ptr (const char, path, rendering->inputs) {
        if (!path_is_within(path, folder) || !str_find(rendering_file(rendering, path)->text, "clientConfig:"))
            continue;
        const Stream *stream = rendering_parsed_file(rendering, path);
        for_each (const Document, document, stream->documents) {
            const char *namespace = text_at(document->root, "spec.conversion.webhook.clientConfig.service.namespace");
            if (!name_fault(rendering->arena, namespace, NAME_LABEL))
                return namespace;
        }
    }
    return NULL;
}

static const char *chart_name(Rendering *rendering)
{
    enum { LONGEST_RELEASE_NAME = 53 };
    Node fields = stream_first_root(rendering_parsed_file(rendering, rendering->main_file),
                                    rendering_file(rendering, rendering->main_file));
    const char *name = text_at(fields, "name");
    return name_fault(rendering->arena, name, NAME_LABEL) || strlen(name) > LONGEST_RELEASE_NAME ? "release" : name;
}

static void add_option(Arena *arena, Strings *arguments, const char *name, const char *value)
{
    vec_push(arena, *arguments, format(arena, "%s=%s", name, value));
}

/* Helm reads a list of values files as CSV, and takes a path for a URL unless it is absolute. */
static const char *values_argument(Arena *arena, const Workspace *workspace, const char *path)
{
    return format(arena, "\"%s\"", replace_all(arena, workspace_absolute(arena, workspace, path), "\"", "\"\""));
}

/* What decides the output, beside the chart and its values. */
static void add_target(Strings *arguments, const Rendered *rendered, const Chart *chart, const RenderOptions *options)
{
    Arena *arena = rendered->rendering->arena;
    add_option(arena, arguments, "--kube-version", format(arena, "1.%d.%d", options->release, options->patch));
    add_option(arena, arguments, "--namespace", rendered->namespace);
    for_each_ptr (const char, version, chart->helm->api_versions)
        add_option(arena, arguments, "--api-versions", version);
    /* Charts that we switch cert-manager on for often ask whether the cluster has it. */
    for (size_t i = 0; chart->values_guessed && i < COUNT_OF(CERT_MANAGER_APIS); i++)
        add_option(arena, arguments, "--api-versions", CERT_MANAGER_APIS[i]);
    vec_push(arena, *arguments, "--");
    vec_push(arena, *arguments, *rendered->guessed_name ? rendered->guessed_name : chart->helm->release_name);
}

static Strings helm_arguments(const Rendered *rendered, const Completion *completion, const RenderOptions *options,
                              const char *helm, bool skip_schema)
{
    const Chart *chart = completion->chart;
    Arena *arena = rendered->rendering->arena;
    Strings arguments = {0};
    vec_push(arena, arguments, helm);
    vec_push(arena, arguments, "template");
    vec_push(arena, arguments, "--include-crds");
    if (skip_schema)
        vec_push(arena, arguments, "--skip-schema-validation");
    for_each_ptr (const char, path, chart->helm->values)
        add_option(arena, &arguments, "--values", values_argument(arena, options->workspace, path));
    for_each_ptr (const char, setting, chart->helm->set)
        add_option(arena, &arguments, "--set", setting);
    for_each_ptr (const char, setting, chart->helm->set_string)
        add_option(arena, &arguments, "--set-string", setting);
    strings_append(arena, &arguments, completion->arguments);
    add_target(&arguments, rendered, chart, options);
    vec_push(arena, arguments, workspace_absolute(arena, options->workspace, chart->path));
    return arguments;
}

/* The same render for the user to run, without the values that they gave with --set. */
static Strings shown_command(const Rendered *rendered, const Chart *chart, const RenderOptions *options)
{
    Arena *arena = rendered->rendering->arena;
    Strings command = {0};
    vec_push(arena, command, "helm");
    vec_push(arena, command, "template");
    for_each_ptr (const char, path, chart->helm->values)
        add_option(arena, &command, "--values", path);
    for_each_ptr (const char, setting, chart->helm->set)
        add_option(arena, &command, "--set",
                   chart->values_guessed ? setting : format(arena, "%s=...", text_before(arena, setting, '=')));
    for_each_ptr (const char, setting, chart->helm->set_string)
        add_option(arena, &command, "--set-string", format(arena, "%s=...", text_before(arena, setting, '=')));
    add_target(&command, rendered, chart, options);
    vec_push(arena, command, chart->path);
    return command;
}

/* Told to debug, Helm prints the output that it could not parse, in which we can find the line. */
static bool recover_broken_output(Rendering *rendering, const RenderOptions *options, RenderFailure failure)
{
    if (!starts_with(failure.message, "YAML parse error on"))
        return false;
    renderer_set_output(rendering, options, failure.output);
    rendering->did_fail = stream_first_error(&rendering->stream) != NULL;
    for_each (const Document, document, rendering->stream.documents)
        if (document->broken)
            credentials_hide_unparsed(rendering->output, document->range);
    if (!rendering->did_fail) {
        rendering->output = NULL;
        rendering->stream = (Stream){0};
    }
    return rendering->did_fail;
}

/* What Helm will read from a pipe cannot be part of a key. */
static bool has_piped_values(const Tree *tree, const Chart *chart)
{
    for_each_ptr (const char, path, chart->helm->values)
        if (tree_type(tree, path) == FILE_SPECIAL)
            return true;
    return false;
}

static RenderFailure render_once(const Rendered *rendered, const Completion *completion, const RenderOptions *options,
                                 const char *helm, bool skip_schema)
{
    static const char *environment[] = {"HELM_NO_PLUGINS=1", "HELM_PLUGINS=/nonexistent", "KUBECONFIG=/nonexistent",
                                        "HELM_DEBUG=true"};
    Rendering *rendering = rendered->rendering;
    Strings arguments = helm_arguments(rendered, completion, options, helm, skip_schema), settings = {0};
    strings_append(rendering->arena, &settings, arguments);
    if (completion->needs_mirror)
        mirror_describe(rendering->arena, completion->files, &settings);
    HelmRun run = {completion, {arguments, {environment, COUNT_OF(environment), 0}, options->time_limit_seconds}};
    RenderOptions own = *options;
    own.cache_folder = has_piped_values(rendering->tree, completion->chart) ? "" : options->cache_folder;
    return renderer_run(rendering, &own, (RenderJob){helm, settings, list_inputs, run_helm, &run});
}

/* A dependency that is switched off leaves nothing out, unless its helpers are used. */
static void note_dropped(const Completion *completion)
{
    Rendering *rendering = completion->rendering;
    rendering->lacks_parts =
        completion->dropped.count && (rendering->has_stand_ins || str_find(rendering->output->text, STAND_IN_TEMPLATE));
    if (rendering->lacks_parts)
        vec_push(rendering->arena, rendering->assumptions,
                 format(rendering->arena, "what is missing may come from %s, which `helm dependency build` would fetch",
                        join(rendering->arena, completion->dropped, ", ")));
}

/* If no stand-in makes it render, the user hears of the first failure, which none of ours has caused. */
static void render_completed(const Rendered *rendered, const Chart *chart, const RenderOptions *options,
                             const char *helm, bool skip_schema)
{
    enum { MOST_RETRIES = 8 };
    Rendering *rendering = rendered->rendering;
    Completion completion = completion_start(rendering, chart, options->release);
    RenderFailure first = render_once(rendered, &completion, options, helm, skip_schema), failure = first;
    for (int i = 0; i < MOST_RETRIES && failure.message && complete_after_failure(&completion, failure.message); i++)
        failure = render_once(rendered, &completion, options, helm, skip_schema);
    if (rendering->output) {
        note_dropped(&completion);
        return;
    }
    rendering->assumptions.count = 0;
    rendering->has_stand_ins = false;
    /* The defaults of an absent dependency may be what leaves the output broken. */
    if (failure.message && (completion.dropped.count || !recover_broken_output(rendering, options, first)))
        explain_helm_failure(rendering, &completion, first.message, shown_command(rendered, chart, options));
}

Rendered render_chart(Arena *arena, const Chart *chart, const RenderOptions *options)
{

    Rendering *rendering = NEW(arena, Rendering);
    *rendering = (Rendering){.arena = arena,
                             .folder = chart->path,
                             .main_file = path_join(arena, chart->path, "Chart.yaml"),
                             .tree = options->workspace->tree,
                             .inputs = chart->files,
                             .locate = locate_in_chart};
    rendering->inputs.capacity = 0; /* the first push copies */
    for_each_ptr (const char, path, chart->helm->values)
        vec_push(arena, rendering->inputs, path);
    Rendered rendered = {rendering, options->namespace, *chart->helm->release_name ? "" : chart_name(rendering)};
    const char *helm = process_find(arena, "helm");
    if (!helm) {
        rendering->obstacle = "helm is not on PATH";
        rendering->remedy = "install Helm, or pipe the chart's rendered output into `hooklint -`";
        return rendered;
    }
    if (!*rendered.namespace) {
        const char *fixed = namespace_in_crds(rendering);
        rendered.namespace = fixed ? fixed : chart_name(rendering);
    }
    const char *remote = remote_schema(rendering);
    if (remote)
        rendering->notice = format(arena, "%s, which was not fetched: the values were not validated", remote);
    render_completed(&rendered, chart, options, helm, remote || has_archives(rendering));
    return rendered;
}
