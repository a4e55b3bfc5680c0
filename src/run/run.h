/* A whole run: plan, load and link each group, accept what the user has accepted, and gather the report. */
#pragma once

#include "report/report.h"
#include "run/options.h"

/* The report lives in `arena`. Pipes among the paths are read into the options' overlay, so a run can be repeated. */
Report run_lint(Arena *arena, RunOptions *options);
