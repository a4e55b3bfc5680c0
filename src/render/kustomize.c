#include "render/kustomize_run.h"

#include "render/failure.h"
#include "render/messages.h"
#include "render/origin.h"
#include "render/remote.h"

static void explain_failure(const KustomizeRun *run, const char *message)
{
    Rendering *rendering = run->rendering;
    /* Without the remote resources it failed, as when a patch is for one of them. That is no fault of the sources. */
    for_each_ptr (Kustomization, layer, run->layers)
        if (find_remote_obstacle(rendering, layer))
            return;
    if (run->helm && (contains(message, run->helm) || contains(message, "requires helm"))) {
        rendering->obstacle = format(rendering->arena, "Helm failed inside kustomize: %s",
                                     message_withheld(rendering->arena, kustomize_shown_command(run)));
        rendering->remedy = "pipe `kustomize build --enable-helm` into `hooklint -`";
        return;
    }
    explain_kustomize_failure(rendering, message, kustomize_shown_command(run));
}

static bool inflates_charts(Kustomizations layers)
{
    for_each_ptr (Kustomization, layer, layers)
        if (layer->chart_files.count || layer->remote_charts.count)
            return true;
    return false;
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
                             .derived = options->derived,
                             .locate = locate_in_kustomization,
                             .layers = arena_copy(arena, &layers, sizeof layers)};
    Rendered rendered = {rendering, options->namespace, ""};
    for_each_ptr (Kustomization, layer, layers)
        if (find_kustomize_obstacle(rendering, layer, options->workspace))
            return rendered;
    Inflation inflation = inflation_find(arena, options, layers);
    rendering->tree = inflation.tree;
    rendering->missing_charts = inflation.missing;
    if (inflation.obstacle) {
        rendering->obstacle = inflation.obstacle;
        rendering->remedy = inflation.remedy;
        return rendered;
    }
    const char *program = process_find(arena, "kustomize");
    program = program ? program : process_find(arena, "kubectl");
    const char *folder = tree_real_path(rendering->tree, arena, top->folder);
    if (!program || !folder) {
        rendering->obstacle = folder ? "neither kustomize nor kubectl is on PATH" : "its folder no longer exists";
        rendering->remedy = "install one of them, or pipe the built output into `hooklint -`";
        return rendered;
    }
    const char *helm = inflates_charts(layers) ? process_find(arena, "helm") : NULL;
    if (inflates_charts(layers) && !helm) {
        rendering->obstacle = "it inflates a Helm chart, and helm is not on PATH";
        rendering->remedy = "install Helm, or pipe the built output into `hooklint -`";
        return rendered;
    }
    KustomizeRun run = {rendering, options, program, helm, folder, layers, inflation};
    RenderFailure failure = kustomize_run(&run);
    if (failure.message)
        explain_failure(&run, failure.message);
    else if (rendering->output)
        assume_remotes(rendering, layers);
    return rendered;
}
