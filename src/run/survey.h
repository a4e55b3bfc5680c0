/* What a run would check and skip, found without a renderer. */
#pragma once

#include "run/options.h"

typedef struct {
    const char *name, *kind, *reason;
    bool is_skipped;
} SurveyedBundle;

typedef struct {
    Vec(SurveyedBundle) bundles;
    Ledger skipped;
    Strings errors;
    Strings overwrites; /* as in a Report */
} Survey;

Survey survey_make(Arena *arena, const RunOptions *options);
