#include "render/helm_run.h"

#include "base/path.h"
#include "kube/names.h"
#include "kube/secrets.h"
#include "render/failure.h"
#include "render/origin.h"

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
    const char *name = text_at(rendering_file_root(rendering, rendering->main_file), "name");
    return name_fault(rendering->arena, name, NAME_LABEL) || strlen(name) > LONGEST_RELEASE_NAME ? "release" : name;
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
static bool has_piped_values(const Chart *chart)
{
    for_each_ptr (const char, path, chart->helm->values)
        if (tree_type(chart->tree, path) == FILE_SPECIAL)
            return true;
    return false;
}

/* A dependency that is switched off leaves nothing out, unless its helpers are used. */
static void note_dropped(const Completion *completion)
{
    Rendering *rendering = completion->rendering;
    rendering->lacks_parts =
        completion->dropped.count && (rendering->has_stand_ins || str_find(rendering->output->text, STAND_IN_TEMPLATE));
    if (rendering->lacks_parts)
        vec_push(rendering->arena, rendering->assumptions,
                 format(rendering->arena,
                        "the missing object may come from %s, which `helm dependency build` would download",
                        join(rendering->arena, completion->dropped, ", ")));
}

/* If no stand-in makes it render, the user hears of the first failure, which none of ours has caused. */
static void render_completed(HelmRun *run)
{
    enum { MOST_RETRIES = 8 };
    Rendering *rendering = run->rendering;
    RenderFailure failures[MOST_RETRIES + 1] = {helm_run(run)};
    TemplateError errors[MOST_RETRIES];
    size_t last = 0;
    for (; last < MOST_RETRIES && failures[last].message; failures[++last] = helm_run(run)) {
        errors[last] = (failures[last].is_remembered ? template_error_from_summary
                                                     : template_error_read)(rendering, failures[last].message);
        if (!complete_after_failure(&run->completion, errors[last]))
            break;
    }
    if (rendering->output) {
        for (size_t i = 0; i < last; i++)
            renderer_remember_failure(&run->options, failures[i], template_error_summary(rendering, errors[i]));
        note_dropped(&run->completion);
        return;
    }
    rendering->assumptions.count = 0;
    rendering->has_stand_ins = false;
    /* The defaults of an absent dependency may be what leaves the output broken. */
    if (failures[last].message &&
        (run->completion.dropped.count || !recover_broken_output(rendering, &run->options, failures[0])))
        explain_helm_failure(rendering, &run->completion, failures[0].message, helm_shown_command(run));
}

static Rendering *new_rendering(Arena *arena, const Chart *chart, HelmRun *run)
{
    Rendering rendering = {.arena = arena,
                           .folder = chart->path,
                           .main_file = path_join(arena, chart->path, "Chart.yaml"),
                           .tree = chart->tree,
                           .derived = run->options.derived,
                           .locate = locate_in_chart,
                           .helm = run};
    return run->rendering = run->completion.rendering = arena_copy(arena, &rendering, sizeof rendering);
}

Rendered render_chart(Arena *arena, const Chart *chart, const RenderOptions *options)
{
    Chart completed = *chart;
    completed.charts = options->charts;
    completed.tree = tree_with_dependencies(arena, &completed);
    chart = arena_copy(arena, &completed, sizeof completed);
    Workspace workspace = {options->workspace->folder, options->workspace->root, chart->tree};
    HelmRun *run = NEW(arena, HelmRun);
    *run = (HelmRun){.options = *options, .program = process_find(arena, "helm")};
    run->options.workspace = arena_copy(arena, &workspace, sizeof workspace);
    run->options.cache_folder = has_piped_values(chart) ? "" : options->cache_folder;
    Rendering *rendering = new_rendering(arena, chart, run);
    strings_append(arena, &rendering->inputs, chart->files);
    strings_append(arena, &rendering->inputs, chart->helm->values);
    Rendered rendered = {rendering, options->namespace, *chart->helm->release_name ? "" : chart_name(rendering)};
    if (!run->program) {
        rendering->obstacle = "helm is not on PATH";
        rendering->remedy = "install Helm, or pipe the chart's rendered output into `hooklint -`";
        return rendered;
    }
    if (!*rendered.namespace) {
        const char *fixed = namespace_in_crds(rendering);
        rendered.namespace = fixed ? fixed : chart_name(rendering);
    }
    run->namespace = rendered.namespace;
    run->release_name = *rendered.guessed_name ? rendered.guessed_name : chart->helm->release_name;
    run->completion = completion_start(rendering, chart, options->release);
    const char *remote = remote_schema(rendering);
    if (remote)
        rendering->notice = format(arena, "%s, which was not downloaded: the values were not validated", remote);
    run->skips_schema = remote || chart->helm->skips_schema || completion_has_archives(&run->completion);
    render_completed(run);
    return rendered;
}

Rendered render_variation(Arena *arena, const Rendering *base, const Variation *variation)
{
    HelmRun *run = arena_copy(arena, base->helm, sizeof *run);
    const Chart *chart = run->completion.chart;
    run->variation = variation;
    run->release_name = variation->kind == VARY_RELEASE ? variation->value : run->release_name;
    run->namespace = variation->kind == VARY_NAMESPACE ? variation->value : run->namespace;
    Rendering *rendering = new_rendering(arena, chart, run);
    rendering->inputs = base->inputs;
    rendering->linked = base->linked;
    rendering->has_stand_ins = base->has_stand_ins;
    RenderFailure failure = helm_run(run);
    if (rendering->output)
        note_dropped(&run->completion);
    /* A chart may refuse a setting, or want more values with it. */
    else if (failure.message && !failure.is_remembered &&
             !blame_wrong_name(rendering, &run->completion, failure.message))
        renderer_remember_failure(&run->options, failure, "");
    bool is_name_guessed = !*chart->helm->release_name && variation->kind != VARY_RELEASE;
    return (Rendered){rendering, run->namespace, is_name_guessed ? run->release_name : ""};
}
