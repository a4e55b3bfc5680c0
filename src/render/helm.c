#include "render/render.h"

#include "base/path.h"
#include "kube/names.h"
#include "kube/secrets.h"
#include "render/cache.h"
#include "render/origin.h"

static const char SKIP_SCHEMA[] = "--skip-schema-validation";
static const char *const CERT_MANAGER_APIS[] = {"cert-manager.io/v1", "cert-manager.io/v1/Certificate",
                                                "cert-manager.io/v1/Issuer", "cert-manager.io/v1/ClusterIssuer"};

typedef struct {
    Arena *arena;
    Command command;
} HelmRun;

static ProcessResult run_helm(void *context)
{
    const HelmRun *run = context;
    ProcessResult result = process_run(run->arena, run->command);
    if (result.error || !result.status || !str_find(result.errors, "YAML parse error on"))
        return result;
    /* Told to debug, Helm prints the broken output, in which we can find the line. */
    Command again = run->command;
    vec_push(run->arena, again.environment, "HELM_DEBUG=true");
    ProcessResult verbose = process_run(run->arena, again);
    Stream stream =
        stream_parse(run->arena, source_from_text(run->arena, "", verbose.output), (ParseOptions){.fast_path = true});
    verbose.status = 0;
    return !verbose.error && stream_first_error(&stream) ? verbose : result;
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
            return format(rendering->arena, "%s refers to %s", path,
                          holds_credential(target) ? text_after(target, '@') : target);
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

static Strings helm_arguments(const Rendered *rendered, const Chart *chart, const RenderOptions *options,
                              const char *helm, bool skip_schema)
{
    Arena *arena = rendered->rendering->arena;
    Strings arguments = {0};
    vec_push(arena, arguments, helm);
    vec_push(arena, arguments, "template");
    vec_push(arena, arguments, "--include-crds");
    if (skip_schema)
        vec_push(arena, arguments, SKIP_SCHEMA);
    add_option(arena, &arguments, "--kube-version", format(arena, "1.%d.0", options->release));
    add_option(arena, &arguments, "--namespace", rendered->namespace);
    for_each_ptr (const char, path, chart->helm->values)
        add_option(arena, &arguments, "--values", values_argument(arena, options->workspace, path));
    for_each_ptr (const char, setting, chart->helm->set)
        add_option(arena, &arguments, "--set", setting);
    for_each_ptr (const char, version, chart->helm->api_versions)
        add_option(arena, &arguments, "--api-versions", version);
    /* Charts that we switch cert-manager on for often ask whether the cluster has it. */
    for (size_t i = 0; chart->values_guessed && i < COUNT_OF(CERT_MANAGER_APIS); i++)
        add_option(arena, &arguments, "--api-versions", CERT_MANAGER_APIS[i]);
    vec_push(arena, arguments, "--");
    vec_push(arena, arguments, *rendered->guessed_name ? rendered->guessed_name : chart->helm->release_name);
    vec_push(arena, arguments, workspace_absolute(arena, options->workspace, chart->path));
    return arguments;
}

/* `parse error at (chart/templates/a.yaml:12): cause` */
static bool blame_template(Rendering *rendering, const char *complaint)
{
    static const char opening[] = "parse error at (";
    const char *at = strstr(complaint, opening), *end = at ? strstr(at, "): ") : NULL;
    if (!end)
        return false;
    const char *place = str_copy(rendering->arena, (Str){at + strlen(opening), (size_t)(end - at) - strlen(opening)});
    const char *path = chart_file_of(rendering, text_before(rendering->arena, place, ':'));
    Source *source = rendering_file(rendering, path ? path : rendering->main_file);
    uint32_t line = path ? (uint32_t)strtoul(text_after(place, ':'), NULL, 10) : 1;
    secrets_hide_unparsed(source, (Range){0, (uint32_t)source->text.length});
    rendering->fault =
        format(rendering->arena, "this template does not parse: %s", text_before(rendering->arena, end + 3, '\n'));
    rendering->fault_at = node_at_range(source, line_around(source, source_line_start(source, line)));
    rendering->fault_is_certain = true;
    return true;
}

static void explain_failure(Rendering *rendering, const Chart *chart, const char *complaint)
{
    Arena *arena = rendering->arena;
    const char *own_files[] = {rendering->main_file, path_join(arena, chart->path, "values.yaml")};
    for (size_t i = 0; i < COUNT_OF(own_files); i++)
        if (stream_first_error(rendering_parsed_file(rendering, own_files[i])))
            vec_push(arena, rendering->broken_files, own_files[i]);
    if (rendering->broken_files.count || blame_template(rendering, complaint))
        return;
    const char *paragraph_end = strstr(complaint, "\n\n");
    const char *cause =
        paragraph_end ? str_copy(arena, (Str){complaint, (size_t)(paragraph_end - complaint)}) : complaint;
    rendering->obstacle = format(arena, "helm: %s", replace_all(arena, cause, "\n", " "));
    if (contains(complaint, "missing in charts/"))
        rendering->remedy = format(arena, "run `helm dependency build` in %s; hooklint fetches nothing", chart->path);
    else if (contains(complaint, SKIP_SCHEMA))
        rendering->remedy = "use Helm 3.16 or later, which can be kept from fetching a remote schema";
    else if (contains(complaint, "kubeVersion"))
        rendering->remedy = "give a release that the chart supports with --kubernetes-version";
    else
        rendering->remedy =
            format(arena, "give it values in .hooklint.yaml: bundles: [{path: %s, values: [FILE], set: [KEY=VALUE]}]",
                   chart->path);
}

Rendered render_chart(Arena *arena, const Chart *chart, const RenderOptions *options)
{
    static const char *environment[] = {"HELM_NO_PLUGINS=1", "HELM_PLUGINS=/nonexistent", "KUBECONFIG=/nonexistent",
                                        "HELM_DEBUG=false"};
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
    HelmRun run = {arena, {arguments, {environment, COUNT_OF(environment), 0}, options->time_limit_seconds}};
    const char *complaint = render_cached(rendering, options, (RenderJob){helm, arguments, run_helm, &run});
    if (complaint)
        explain_failure(rendering, chart, complaint);
    return rendered;
}

static void list_all(Arena *arena, const Tree *tree, const char *folder, Map *visited, Strings *files)
{
    FolderEntries entries;
    const char *real = tree_real_path(tree, arena, folder);
    if (!real || !map_add(arena, visited, KEY(real)) || tree_list(tree, arena, folder, &entries))
        return;
    for_each (const FolderEntry, entry, entries) {
        const char *path = path_join(arena, folder, entry->name);
        FileType type = entry->type == FILE_LINK ? tree_type(tree, path) : entry->type;
        if (type == FILE_FOLDER && !equal(entry->name, ".git"))
            list_all(arena, tree, path, visited, files);
        else if (type == FILE_REGULAR)
            vec_push(arena, *files, path);
    }
}

Strings chart_files(Arena *arena, const Tree *tree, const char *folder)
{
    Strings files = {0};
    list_all(arena, tree, folder, &(Map){0}, &files);
    return files;
}

RenderMemo *render_memo_new(Arena *arena)
{
    (void)arena;
    return NULL;
}
bool chart_reads_release(const Tree *tree, const Chart *chart)
{
    return tree && chart;
}
