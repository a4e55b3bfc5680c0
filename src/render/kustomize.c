#include "render/render.h"

#include "base/file.h"
#include "base/json_writer.h"
#include "base/path.h"
#include "base/temporary.h"
#include "render/failure.h"
#include "render/inputs.h"
#include "render/origin.h"
#include "render/provenance.h"
#include "render/renderer.h"

#include <errno.h>

typedef struct {
    Arena *arena;
    const char *program, *folder;
    int time_limit_seconds;
    const Kustomization *top;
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
    TemporaryFolder *wrapper = temporary_folder_make();
    if (!wrapper)
        return (ProcessResult){.error = format(arena, "needs a temporary folder: %s", error_text(errno))};
    const char *real = wrapper->path;
    Buffer text = buffer_new(arena);
    put(&text, "buildMetadata: [originAnnotations]\nresources:\n- ");
    put_quoted(&text, format(arena, "%s%s", path_relative(arena, "/", real), run->folder));
    const char *error = file_replace(path_join(arena, real, "kustomization.yaml"), buffer_str(&text));
    const char *arguments[] = {run->program, subcommand_of(run->program), real};
    ProcessResult result = error ? (ProcessResult){.error = format(arena, "needs a temporary file: %s", error)}
                                 : process_run(arena, (Command){{arguments, COUNT_OF(arguments), 0},
                                                                {environment, COUNT_OF(environment), 0},
                                                                run->time_limit_seconds});
    temporary_folder_remove(wrapper);
    if (!result.error)
        result.output = provenance_as_comments(arena, result.output);
    return result;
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
    KustomizeRun run = {arena, program, folder, options->time_limit_seconds, top};
    RenderFailure failure =
        renderer_run(rendering, options, (RenderJob){program, {&folder, 1, 0}, list_inputs, run_kustomize, &run});
    const char *command[] = {path_name(program), subcommand_of(program), top->folder};
    if (failure.message)
        explain_kustomize_failure(rendering, failure.message, (Strings){command, COUNT_OF(command), 0});
    return rendered;
}
