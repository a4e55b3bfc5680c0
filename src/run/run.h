/* A whole run: paths to bundles to findings. */
#pragma once

#include "report/report.h"
#include "run/config.h"

typedef struct {
    const Workspace *workspace;
    Config config; /* with the command line's choices laid over it */
    Strings paths;
    HelmOptions helm;
    const char *upgrade_from; /* "" for none */
    const char *cache_folder; /* "" for none */
    int64_t now;              /* 0 for the present */
    int render_time_limit;
    bool each, strict, changed_only, fast_path;
    bool wants_chains, shows_progress;
    Map contents; /* paths to a Str that stands in for the file: pipes once they are read, and files being fixed */
} RunOptions;

/* Lints `.` for the newest release, with no configuration and no cache. */
RunOptions run_default_options(Arena *arena, const Workspace *workspace);
Plan run_plan(Arena *arena, const RunOptions *options);
/* The report lives in `arena`. Pipes among the paths are read into `options->contents`, so a run can be repeated. */
Report run_lint(Arena *arena, RunOptions *options);
