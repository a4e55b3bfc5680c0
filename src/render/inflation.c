#include "render/inflation.h"

#include "base/path.h"
#include "render/failure.h"

static ChartRequest request_for(Node chart)
{
    const char *newest = node_is(node_get(chart, "devel"), "true") ? ">0.0.0-0" : "";
    const char *version = node_text_or(node_get(chart, "version"), newest);
    return (ChartRequest){text_at(chart, "repo"), text_at(chart, "name"),
                          node_text_or(node_get(chart, "digest"), version)};
}

/* kustomize does not look into the mirror for an absolute path, and pulls nothing without a repository. */
static bool can_be_supplied(const KustomizationEntry *chart)
{
    return *chart->written != '/' && *text_at(chart->at, "repo") && !strchr(text_at(chart->at, "version"), '/');
}

static void add_files(Arena *arena, Inflation *inflation, const Tree *packed_tree, const char *path, const char *home)
{
    Strings files = chart_files(arena, inflation->tree, path);
    for_each_ptr (const char, file, files)
        vec_push(arena, inflation->files, (MirrorFile){path_join(arena, home, path_below(file, path)), file, NULL});
    strings_append(arena, &inflation->inputs,
                   tree_type(packed_tree, path) == FILE_FOLDER ? files : (Strings){&path, 1, 1});
}

static void add_chart(Arena *arena, Inflation *inflation, const RenderOptions *options, const Kustomization *layer,
                      const KustomizationEntry *chart)
{
    ChartRequest request = request_for(chart->at);
    const char *path = can_be_supplied(chart) ? chart_store_find(options->charts, arena, request) : NULL;
    const char *error = path ? pulled_chart_open(arena, &inflation->tree, path) : NULL;
    if (path && !error) {
        add_files(arena, inflation, options->workspace->tree, path,
                  path_join(arena, layer->real_folder, chart->written));
        return;
    }
    if (can_be_supplied(chart))
        vec_push(arena, inflation->missing, request);
    if (inflation->obstacle)
        return;
    inflation->obstacle = format(arena, "%s inflates the Helm chart \"%s\", %s%s", layer->file, request.name,
                                 error ? "and " : "which is not on disk", error ? error : "");
    inflation->remedy =
        can_be_supplied(chart)
            ? "hooklint does not download anything: " PULL_ADVICE
            : "hooklint does not download anything: pipe `kustomize build --enable-helm` into `hooklint -`";
}

Inflation inflation_find(Arena *arena, const RenderOptions *options, Kustomizations layers)
{
    Inflation inflation = {.tree = options->workspace->tree};
    Map homes = {0};
    for_each_ptr (Kustomization, layer, layers)
        for_each (const KustomizationEntry, chart, layer->remote_charts)
            if (map_add(arena, &homes, KEY(path_join(arena, layer->real_folder, chart->written))))
                add_chart(arena, &inflation, options, layer, chart);
    return inflation;
}
