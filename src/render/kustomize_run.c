#include "render/kustomize_run.h"

#include "base/json_writer.h"
#include "base/path.h"
#include "render/inputs.h"
#include "render/provenance.h"
#include "render/remote.h"
#include "render/schema_cut.h"

typedef struct {
    const KustomizeRun *run;
    MirrorFiles files;
    Map resources; /* the set of their paths */
    bool may_skip_origins;
} Build;

static Strings command_for(const KustomizeRun *run, const char *program, const char *folder)
{
    Arena *arena = run->rendering->arena;
    Strings command = {0};
    vec_push(arena, command, program);
    vec_push(arena, command, ends_with(program, "kubectl") ? "kustomize" : "build");
    if (run->helm)
        vec_push(arena, command, "--enable-helm");
    if (run->options->lifts_restrictions)
        vec_push(arena, command, "--load-restrictor=LoadRestrictionsNone");
    vec_push(arena, command, folder);
    return command;
}

Strings kustomize_shown_command(const KustomizeRun *run)
{
    return command_for(run, path_name(run->program), run->rendering->folder);
}

/* Only a kustomization can ask for origins, and the user's must not change: so one outside the tree includes it. */
static ProcessResult start_kustomize(const KustomizeRun *run, const char *wrapper, const char *way_to_root,
                                     bool with_origins)
{
    static const char *environment[] = {"GIT_ALLOW_PROTOCOL=none", "KUBECONFIG=/nonexistent", "KUBERC=off",
                                        "HELM_NO_PLUGINS=1", RENDERER_COLLECTS_LESS};
    Arena *arena = run->rendering->arena;
    Buffer text = buffer_new(arena);
    put_format(&text, "%sresources:\n- ", with_origins ? "buildMetadata: [originAnnotations]\n" : "");
    put_quoted(&text, format(arena, "%s%s", way_to_root, run->folder));
    const char *error = folder_make(wrapper);
    error = error ? error : file_create(path_join(arena, wrapper, "kustomization.yaml"), buffer_str(&text));
    if (error)
        return (ProcessResult){.error = format(arena, "needs a temporary file: %s", error)};
    Strings command = command_for(run, run->program, wrapper);
    if (run->helm)
        vec_push(arena, command, format(arena, "--helm-command=%s", run->helm));
    return process_run(arena,
                       (Command){command, {environment, COUNT_OF(environment), 0}, run->options->time_limit_seconds});
}

static ProcessResult run_on(const MirrorFiles *cut, const void *context)
{
    const Build *build = context;
    const KustomizeRun *run = build->run;
    Arena *arena = run->rendering->arena;
    const Tree *tree = run->rendering->tree;
    /* To inflate a chart, kustomize may write beside it. */
    MirrorFiles files = cut                                                 ? *cut
                        : run->helm || mirror_is_needed(tree, build->files) ? build->files
                                                                            : (MirrorFiles){0};
    TemporaryFolder *mirror;
    const char *error = mirror_make(arena, tree, files, &mirror);
    if (error)
        return (ProcessResult){.error = error};
    const char *wrapper = path_join(arena, mirror->path, ".hooklint");
    const char *way_to_root = files.count ? ".." : path_relative(arena, "/", wrapper);
    ProcessResult result = start_kustomize(run, wrapper, way_to_root, !build->may_skip_origins);
    if (build->may_skip_origins && !result.error && !result.status &&
        !provenance_by_names(run->rendering, &result.output))
        result = start_kustomize(run, wrapper, way_to_root, true);
    if (!result.error && result.status && files.count)
        result.errors = str_of(replace_all(arena, result.errors.data, format(arena, "%s/", mirror->path), "/"));
    temporary_folder_remove(mirror);
    if (!result.error)
        result.output = provenance_as_comments(arena, result.output);
    return result;
}

/* A mirror has no links, and kustomize refuses some that it finds on the disk. */
static bool has_links(Rendering *rendering, const Kustomization *layer)
{
    for_each (const KustomizationEntry, entry, layer->entries) {
        const char *real = tree_real_path(rendering->tree, rendering->arena, entry->path);
        if (*entry->written == '/' || !real ||
            !equal(real, path_join(rendering->arena, layer->real_folder, entry->written)))
            return true;
    }
    return false;
}

/* By a path. A patch that holds a whole schema replaces the mark, which does no harm. */
static bool reaches_into_schemas(Rendering *rendering, const char *path)
{
    Str text = rendering_file(rendering, path)->text;
    return str_find(text, "/openAPIV3Schema") || str_find(text, ".openAPIV3Schema");
}

static bool may_take_shortcut(const KustomizeRun *run)
{
    bool may = run->options->parse.fast_path;
    for_each_ptr (Kustomization, layer, run->layers) {
        may = may && !has_links(run->rendering, layer) && !reaches_into_schemas(run->rendering, layer->file);
        for_each_ptr (const char, path, layer->other_files)
            may = may && !reaches_into_schemas(run->rendering, path);
    }
    return may;
}

static bool may_cut(const MirrorFile *file, const void *context)
{
    return map_get(&((const Build *)context)->resources, KEY(file->original)) != NULL;
}

static ProcessResult run_kustomize(const void *context)
{
    const KustomizeRun *run = context;
    Rendering *rendering = run->rendering;
    Build build = {run, mirror_without_remotes(rendering->arena, rendering->tree, run->layers), {0}, false};
    for_each (const MirrorFile, file, run->inflation.files)
        vec_push(rendering->arena, build.files, *file);
    if (!may_take_shortcut(run))
        return run_on(NULL, &build);
    build.may_skip_origins = !run->helm;
    for_each_ptr (Kustomization, layer, run->layers)
        for_each_ptr (const char, path, layer->resources)
            map_add(rendering->arena, &build.resources, KEY(path));
    /* A generator names its output by a hash of what it reads. */
    for_each_ptr (Kustomization, layer, run->layers)
        for_each_ptr (const char, path, layer->other_files)
            map_set(rendering->arena, &build.resources, KEY(path), NULL);
    return run_without_schemas(
        (CutRun){rendering->arena, rendering->tree, build.files, may_cut, run_on, &build, false});
}

static Strings list_inputs(Arena *arena, const Tree *tree, const void *context)
{
    const KustomizeRun *run = context;
    Strings inputs = kustomization_possible_inputs(arena, tree, run->layers.items[0]);
    strings_append(arena, &inputs, run->inflation.inputs);
    return inputs;
}

RenderFailure kustomize_run(const KustomizeRun *run)
{
    Arena *arena = run->rendering->arena;
    RenderJob job = {run->program, {0}, list_inputs, run_kustomize, run, NULL};
    vec_push(arena, job.settings, run->folder);
    vec_push(arena, job.settings, run->helm ? renderer_identity(arena, run->helm) : "");
    if (run->options->lifts_restrictions)
        vec_push(arena, job.settings, "without restrictions");
    job.digest = renderer_digest(arena, run->options, &job);
    return renderer_run(run->rendering, run->options, job);
}
