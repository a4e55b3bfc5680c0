#include "render/render.h"

#include "base/path.h"
#include "kube/names.h"
#include "kube/secrets.h"
#include "render/failure.h"
#include "render/inputs.h"
#include "render/origin.h"
#include "render/renderer.h"

static const char *const CERT_MANAGER_APIS[] = {"cert-manager.io/v1", "cert-manager.io/v1/Certificate",
                                                "cert-manager.io/v1/Issuer", "cert-manager.io/v1/ClusterIssuer"};

typedef struct {
    Arena *arena;
    const Chart *chart;
    Command command;
} HelmRun;

static ProcessResult run_helm(const void *context)
{
    const HelmRun *run = context;
    return process_run(run->arena, run->command);
}

static Strings list_inputs(Arena *arena, const Tree *tree, const void *context)
{
    return chart_possible_inputs(arena, tree, ((const HelmRun *)context)->chart);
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
static void add_target(Strings *arguments, const Rendered *rendered, const Chart *chart, int release)
{
    Arena *arena = rendered->rendering->arena;
    add_option(arena, arguments, "--kube-version", format(arena, "1.%d.0", release));
    add_option(arena, arguments, "--namespace", rendered->namespace);
    for_each_ptr (const char, version, chart->helm->api_versions)
        add_option(arena, arguments, "--api-versions", version);
    /* Charts that we switch cert-manager on for often ask whether the cluster has it. */
    for (size_t i = 0; chart->values_guessed && i < COUNT_OF(CERT_MANAGER_APIS); i++)
        add_option(arena, arguments, "--api-versions", CERT_MANAGER_APIS[i]);
    vec_push(arena, *arguments, "--");
    vec_push(arena, *arguments, *rendered->guessed_name ? rendered->guessed_name : chart->helm->release_name);
}

static Strings helm_arguments(const Rendered *rendered, const Chart *chart, const RenderOptions *options,
                              const char *helm, bool skip_schema)
{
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
    add_target(&arguments, rendered, chart, options->release);
    vec_push(arena, arguments, workspace_absolute(arena, options->workspace, chart->path));
    return arguments;
}

/* The same render for the user to run, without the values that they gave with --set. */
static Strings shown_command(const Rendered *rendered, const Chart *chart, int release)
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
    add_target(&command, rendered, chart, release);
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

Rendered render_chart(Arena *arena, const Chart *chart, const RenderOptions *options)
{
    static const char *environment[] = {"HELM_NO_PLUGINS=1", "HELM_PLUGINS=/nonexistent", "KUBECONFIG=/nonexistent",
                                        "HELM_DEBUG=true"};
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
    Strings arguments = helm_arguments(&rendered, chart, options, helm, remote || has_archives(rendering));
    HelmRun run = {arena, chart, {arguments, {environment, COUNT_OF(environment), 0}, options->time_limit_seconds}};
    RenderOptions own = *options;
    own.cache_folder = has_piped_values(rendering->tree, chart) ? "" : options->cache_folder;
    RenderFailure failure = renderer_run(rendering, &own, (RenderJob){helm, arguments, list_inputs, run_helm, &run});
    if (failure.message && !recover_broken_output(rendering, options, failure))
        explain_helm_failure(rendering, chart, failure.message, shown_command(&rendered, chart, options->release));
    return rendered;
}
