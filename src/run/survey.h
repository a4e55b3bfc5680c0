/* What a run would check and skip. Only the variations of a chart need a renderer. */
#pragma once

#include "run/options.h"

typedef struct {
    const char *name, *kind, *reason;
    bool is_skipped;
    Strings variations;
    size_t untried_variations;
} SurveyedBundle;

typedef struct {
    Vec(SurveyedBundle) bundles;
    Ledger skipped;
    Strings pulls; /* the commands that fetch the charts that are missing, each once */
    Map is_pulled;
    Strings errors;
    Strings overwrites; /* as in a Report */
} Survey;

Survey survey_make(Arena *arena, const RunOptions *options);
