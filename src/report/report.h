/* The outcome of a run, and the formats that it is written in. */
#pragma once

#include "chain/chain.h"
#include "discovery/unit.h"
#include "files/workspace.h"
#include "lint/finding.h"

typedef struct {
    const char *name;
    UnitKind kind;
    size_t objects, callers;
    const char *obstacle, *remedy; /* NULL if it was checked */
    const char *assumed_namespace; /* inferred or guessed; NULL if none was needed */
} BundleSummary;

typedef struct {
    const Workspace *workspace;
    Findings findings; /* sorted, without those that are ignored */
    Vec(BundleSummary) bundles;
    Chains chains;  /* only if they were asked for */
    Strings errors; /* what made the run fail */
    Strings notices;
    Strings releases; /* as "1.34" */
    size_t ignored, baselined, fixed;
    size_t unopened; /* HelmReleases and Applications */
    bool show_notes, color;
} Report;

typedef void Reporter(Buffer *out, const Report *report);

Reporter report_text, report_json, report_sarif, report_github, report_gitlab, report_junit, report_html;

/* One finding as the text report shows it. */
void put_finding(Buffer *out, const Finding *finding, bool color);
/* What was found and what was checked, in one line that is not escaped. */
const char *report_summary(Arena *arena, const Report *report);
size_t report_count(const Report *report, Level level);
bool report_shows(const Report *report, const Finding *finding);
/* The message, the other places, the symptom and the advice as lines of plain text, each safe for a terminal. */
const char *finding_details(Arena *arena, const Report *report, const Finding *finding);
