#include "render/render.h"

#include "base/file.h"
#include "base/json_writer.h"
#include "base/path.h"
#include "base/temporary.h"
#include "files/gitignore.h"
#include "files/names.h"
#include "render/cache.h"
#include "render/kustomization.h"
#include "render/origin.h"

#include <errno.h>

typedef struct {
    Arena *arena;
    const char *program, *folder;
    int time_limit_seconds;
} KustomizeRun;

/* Only a kustomization can ask for origins, and the user's must not change: so one outside the tree includes it. */
static ProcessResult run_kustomize(void *context)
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
    const char *arguments[] = {run->program, ends_with(run->program, "kubectl") ? "kustomize" : "build", real};
    ProcessResult result = error ? (ProcessResult){.error = format(arena, "needs a temporary file: %s", error)}
                                 : process_run(arena, (Command){{arguments, COUNT_OF(arguments), 0},
                                                                {environment, COUNT_OF(environment), 0},
                                                                run->time_limit_seconds});
    temporary_folder_remove(wrapper);
    return result;
}

static void blame(Rendering *rendering, Node at, const char *cause)
{
    rendering->fault = format(rendering->arena, "this kustomization does not build: %s", cause);
    rendering->fault_at = at;
}

/* What stops the build, as far as it shows without running it. */
static bool find_obstacle(Rendering *rendering, const Kustomization *layer, const Workspace *workspace)
{
    Arena *arena = rendering->arena;
    if (layer->remote.count) {
        const char *remote = layer->remote.items[0].text;
        rendering->obstacle = format(arena, "%s includes %s, which is remote", layer->file,
                                     strchr(remote, '@') && contains(remote, "://") ? text_after(remote, '@') : remote);
        rendering->remedy = "hooklint fetches nothing: pipe `kustomize build` into `hooklint -`, or keep a copy with "
                            "`kustomize localize`";
    } else if (node_get(layer->root, "helmCharts").count) {
        rendering->obstacle = format(arena, "%s inflates a Helm chart, which kustomize may fetch", layer->file);
        rendering->remedy = "pipe `kustomize build --enable-helm` into `hooklint -`";
    } else if (layer->missing.count) {
        /* The kustomization was read once for all bundles; a finding needs a source of its own. */
        Node entry = layer->missing.items[0],
             at = node_at_range(rendering_file(rendering, entry.source->path), entry.range);
        const char *path = path_join(arena, layer->folder, entry.text);
        if (gitignore_covers(arena, workspace->root, workspace_absolute(arena, workspace, path))) {
            rendering->obstacle = format(arena, "%s is not there, and git ignores it", path);
            rendering->remedy = "run the step of your build that generates it";
        } else {
            blame(rendering, at, format(arena, "there is no \"%s\"", entry.text));
        }
    }
    return rendering->obstacle || rendering->fault;
}

/* kustomize wraps a cause in one clause for each layer; the last says the most. */
static const char *innermost_cause(Arena *arena, const char *complaint, const Workspace *workspace)
{
    for (const char *at; (at = strstr(complaint, "recursed accumulation of path '")) && strstr(at, "': ");)
        complaint = strstr(at, "': ") + 3;
    return replace_all(arena, replace_all(arena, complaint, format(arena, "%s/", workspace->folder), ""), "\n", " ");
}

static void explain_failure(Rendering *rendering, const char *complaint, const Workspace *workspace)
{
    Arena *arena = rendering->arena;
    const Kustomizations *layers = rendering->layers;
    for_each_ptr (const char, path, rendering->inputs)
        if ((is_manifest_name(path) || is_kustomization_name(path_name(path))) && contains(complaint, "yaml: ") &&
            stream_first_error(rendering_parsed_file(rendering, path)))
            vec_push(arena, rendering->broken_files, path);
    const char *cause = innermost_cause(arena, complaint, workspace);
    if (rendering->broken_files.count)
        return;
    if (contains(cause, "plugin") || contains(cause, "is not in or below") ||
        contains(cause, "socket: permission denied")) {
        rendering->obstacle = format(arena, "kustomize: %s", cause);
        rendering->remedy =
            "hooklint enables no plugins and lifts no restrictions: pipe your own `kustomize build` into `hooklint -`";
        return;
    }
    const char *file = rendering->main_file, *latest = NULL;
    for_each_ptr (Kustomization, layer, *layers) {
        const char *at =
            strstr(complaint, format(arena, "of path '%s'", workspace_absolute(arena, workspace, layer->folder)));
        if (at && (!latest || at > latest)) {
            latest = at;
            file = layer->file;
        }
    }
    Source *source = rendering_file(rendering, file);
    blame(rendering, node_at_range(source, line_around(source, 0)), cause);
}

Rendered render_kustomization(Arena *arena, const Kustomization *top, const RenderOptions *options)
{
    Kustomizations layers = kustomization_private_layers(arena, top);
    Rendering *rendering = NEW(arena, Rendering);
    *rendering = (Rendering){.arena = arena,
                             .folder = top->folder,
                             .main_file = top->file,
                             .tree = options->workspace->tree,
                             .inputs = kustomization_inputs(arena, top),
                             .locate = locate_in_kustomization,
                             .layers = arena_copy(arena, &layers, sizeof layers)};
    Rendered rendered = {rendering, options->namespace, ""};
    for_each_ptr (Kustomization, layer, layers) {
        layer->root =
            stream_first_root(rendering_parsed_file(rendering, layer->file), rendering_file(rendering, layer->file));
        if (find_obstacle(rendering, layer, options->workspace))
            return rendered;
    }
    const char *program = process_find(arena, "kustomize");
    program = program ? program : process_find(arena, "kubectl");
    const char *folder = tree_real_path(rendering->tree, arena, top->folder);
    if (!program || !folder) {
        rendering->obstacle = folder ? "neither kustomize nor kubectl is on PATH" : "its folder is gone";
        rendering->remedy = "install one of them, or pipe the built output into `hooklint -`";
        return rendered;
    }
    KustomizeRun run = {arena, program, folder, options->time_limit_seconds};
    const char *complaint =
        render_cached(rendering, options, (RenderJob){program, {&folder, 1, 0}, run_kustomize, &run});
    if (complaint)
        explain_failure(rendering, complaint, options->workspace);
    return rendered;
}
