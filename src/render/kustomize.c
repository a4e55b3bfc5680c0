#include "render/render.h"

#include "base/file.h"
#include "base/json_writer.h"
#include "base/path.h"

#include "render/failure.h"
#include "render/inputs.h"
#include "render/origin.h"
#include "render/provenance.h"
#include "render/remote.h"
#include "render/renderer.h"

typedef struct {
    Arena *arena;
    const char *program, *folder;
    int time_limit_seconds;
    const Kustomization *top;
    const Tree *tree;
    MirrorFiles mirrored; /* empty if kustomize reads the files themselves */
} KustomizeRun;

static const char *subcommand_of(const char *program)
{
    return ends_with(program, "kubectl") ? "kustomize" : "build";
}

static Strings list_inputs(Arena *arena, const Tree *tree, const void *context)
{
    return kustomization_possible_inputs(arena, tree, ((const KustomizeRun *)context)->top);
}

/* Only a kustomization can ask for origins, and the user's must not change: so one outside the tree includes it. */
static ProcessResult run_kustomize(const void *context)
{
    static const char *environment[] = {"GIT_ALLOW_PROTOCOL=none", "KUBECONFIG=/nonexistent", "KUBERC=off"};
    const KustomizeRun *run = context;
    Arena *arena = run->arena;
    TemporaryFolder *mirror;
    const char *error = mirror_make(arena, run->tree, run->mirrored, &mirror);
    if (error)
        return (ProcessResult){.error = error};
    const char *wrapper = path_join(arena, mirror->path, ".hooklint");
    Buffer text = buffer_new(arena);
    put(&text, "buildMetadata: [originAnnotations]\nresources:\n- ");
    put_quoted(&text,
               format(arena, "%s%s", run->mirrored.count ? ".." : path_relative(arena, "/", wrapper), run->folder));
    error = folder_make(wrapper);
    error = error ? error : file_create(path_join(arena, wrapper, "kustomization.yaml"), buffer_str(&text));
    const char *arguments[] = {run->program, subcommand_of(run->program), wrapper};
    ProcessResult result = error ? (ProcessResult){.error = format(arena, "needs a temporary file: %s", error)}
                                 : process_run(arena, (Command){{arguments, COUNT_OF(arguments), 0},
                                                                {environment, COUNT_OF(environment), 0},
                                                                run->time_limit_seconds});
    temporary_folder_remove(mirror);
    if (!result.error)
        result.output = provenance_as_comments(arena, result.output);
    return result;
}

/* Without the remote resources it failed, as when a patch is for one of them. That is no fault of the sources. */
static void explain_failure(Rendering *rendering, Kustomizations layers, const char *message, Strings command)
{
    for_each_ptr (Kustomization, layer, layers)
        if (find_remote_obstacle(rendering, layer))
            return;
    explain_kustomize_failure(rendering, message, command);
}

Rendered render_kustomization(Arena *arena, const Kustomization *top, const RenderOptions *options)
{
    Kustomizations layers = kustomization_layers(arena, top);
    Rendering *rendering = NEW(arena, Rendering);
    *rendering = (Rendering){.arena = arena,
                             .folder = top->folder,
                             .main_file = top->file,
                             .tree = options->workspace->tree,
                             .inputs = kustomization_inputs(arena, top),
                             .locate = locate_in_kustomization,
                             .layers = arena_copy(arena, &layers, sizeof layers)};
    Rendered rendered = {rendering, options->namespace, ""};
    for_each_ptr (Kustomization, layer, layers)
        if (find_kustomize_obstacle(rendering, layer, options->workspace))
            return rendered;
    const char *program = process_find(arena, "kustomize");
    program = program ? program : process_find(arena, "kubectl");
    const char *folder = tree_real_path(rendering->tree, arena, top->folder);
    if (!program || !folder) {
        rendering->obstacle = folder ? "neither kustomize nor kubectl is on PATH" : "its folder is gone";
        rendering->remedy = "install one of them, or pipe the built output into `hooklint -`";
        return rendered;
    }
    KustomizeRun run = {arena,
                        program,
                        folder,
                        options->time_limit_seconds,
                        top,
                        rendering->tree,
                        mirror_without_remotes(arena, layers)};
    RenderFailure failure =
        renderer_run(rendering, options, (RenderJob){program, {&folder, 1, 0}, list_inputs, run_kustomize, &run});
    const char *command[] = {path_name(program), subcommand_of(program), top->folder};
    if (failure.message)
        explain_failure(rendering, layers, failure.message, (Strings){command, COUNT_OF(command), 0});
    else if (rendering->output)
        assume_remotes(rendering, layers);
    return rendered;
}
