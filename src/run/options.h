/* What a run is asked to do. */
#pragma once

#include "files/overlay.h"
#include "run/config.h"

typedef struct {
    const Workspace *workspace; /* its tree is `overlay` */
    Overlay *overlay;           /* pipes once they are read, and files being fixed */
    Config config;              /* with the command line's choices laid over it */
    Strings paths;
    HelmOptions helm;
    const char *upgrade_from; /* "" for none */
    const char *since;        /* the same */
    const char *cache_folder; /* "" for none */
    RenderMemo *memo;         /* NULL unless a unit may be loaded more than once */
    FileDigests *digests;     /* NULL outside run_lint */
    const ChartStore *charts; /* NULL for none */
    Strings outputs;          /* the files that the command will write, and that exist already */
    int64_t now;              /* 0 for the present */
    int render_time_limit;
    bool each, strict, changed_only, fast_path;
    bool checks_upgrades, latest_only;

    bool wants_chains, shows_progress;
} RunOptions;

/* Lints `.` for the newest release, with no configuration and no cache. */
RunOptions run_default_options(Arena *arena, const Workspace *workspace);
/* Gives the options other files, under an overlay of their own. */
void run_use_files(Arena *arena, RunOptions *options, const Workspace *workspace);
Plan run_plan(Arena *arena, const RunOptions *options);
RenderOptions run_render_options(const RunOptions *options, int release);
/* An error if the command would write over this input, or NULL. */
const char *run_overwrites(Arena *arena, const RunOptions *options, const char *input);
/* Whether the OLM bundles have to be sorted into packages. */
bool run_follows_packages(const RunOptions *options);
