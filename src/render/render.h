/* Renders a chart or a kustomization with the user's own helm or kustomize. */
#pragma once

#include "base/process.h"
#include "files/workspace.h"
#include "render/chart_store.h"
#include "render/digests.h"
#include "render/kustomization.h"
#include "render/rendering.h"

typedef struct RenderMemo RenderMemo;

/* Keeps each answer of a renderer for the rest of the run. Any thread may use the memo, so nothing else may allocate
 * from the arena while a render is under way. */
RenderMemo *render_memo_new(Arena *arena);

typedef struct {
    const Workspace *workspace;
    const char *cache_folder; /* "" for no cache */
    int time_limit_seconds;
    int release, patch;
    const char *namespace; /* "" to guess one */
    ParseOptions parse;
    RenderMemo *memo;         /* NULL for none */
    FileDigests *digests;     /* the same */
    const ChartStore *charts; /* the same */
    const Map *derived;       /* as in Rendering */
    bool is_exact;            /* other renders are made from its output, so the cache seals it and masks nothing */
    bool lifts_restrictions;  /* kustomize may read files above a kustomization's folder, as it does in Flux */
} RenderOptions;

typedef struct {
    Rendering *rendering;
    const char *namespace;    /* that a chart was rendered for */
    const char *guessed_name; /* its release name, if we made that up */
} Rendered;

typedef struct {
    const char *release_name; /* "" to guess one */
    Strings values, set, set_string, api_versions;
    bool skips_schema; /* some values are unknown, so values.schema.json cannot judge them */
} HelmOptions;

static inline bool helm_options_give_values(const HelmOptions *helm)
{
    return helm->values.count || helm->set.count || helm->set_string.count;
}

typedef struct {
    const Tree *tree; /* that of the run, with the chart unpacked if it is an archive */
    const char *path;
    Strings files; /* from chart_files */
    const HelmOptions *helm;
    bool values_guessed;      /* we turned its switches */
    const ChartStore *charts; /* render_chart sets it */
} Chart;

/* Every file below a chart's folder, links followed, as Helm reads it. */
Strings chart_files(Arena *arena, const Tree *tree, const char *folder);
/* The files of the dependencies that charts/ lacks, and that are elsewhere on the disk. */
Strings chart_dependency_files(Arena *arena, const Chart *chart);
/* The dependencies that are nowhere on the disk, and that `helm pull` could supply. */
ChartRequests chart_missing_dependencies(Arena *arena, const Chart *chart);
/* False if the chart renders the same for every Kubernetes release. */
bool chart_reads_release(const Chart *chart);
Rendered render_chart(Arena *arena, const Chart *chart, const RenderOptions *options);
Rendered render_kustomization(Arena *arena, const Kustomization *top, const RenderOptions *options);
