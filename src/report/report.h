/* The outcome of a run, and the formats that it is written in. */
#pragma once

#include "base/json_writer.h"
#include "chain/chain.h"
#include "discovery/ledger.h"
#include "files/workspace.h"
#include "lint/finding.h"

typedef struct {
    const char *name, *kind;
    const char *path;    /* of its unit */
    const char *package; /* of an OLM bundle; else "" */
    size_t objects, callers;
    size_t unknown;                /* references that could not be judged */
    bool unopened;                 /* a cluster deploys it, and it could not be checked */
    const char *obstacle, *remedy; /* NULL if it was checked */
    Strings assumptions;           /* made so that it renders */
    bool is_in_part;               /* rendered without a part, or with stand-ins */
    bool is_dump;                  /* its objects come from a cluster */
    const char *assumed_namespace; /* inferred or guessed; NULL if none was needed */
    int own_release;               /* the end of an OLM bundle's range, if it took the target's place; else 0 */
    const char *previous;          /* the bundle that it upgrades; "" if there is none, and NULL if none was sought */
} BundleSummary;

typedef Vec(BundleSummary) BundleSummaries;

typedef struct {
    const Workspace *workspace;
    Findings findings; /* sorted, without those that are ignored */
    BundleSummaries bundles;
    Ledger skipped;
    Chains chains;      /* only if they were asked for */
    Strings errors;     /* what made the run fail */
    Strings overwrites; /* errors for which no file may be written */
    Strings notices;
    Strings releases;  /* as "1.34" */
    const char *since; /* the revision of --since, or NULL */
    size_t ignored, baselined, preexisting, fixed;
    bool show_notes, color;
} Report;

typedef struct {
    size_t objects, callers, checked, unchecked, in_part, unknown, unopened;
    size_t skipped; /* paths of which nothing is checked */
} ReportTotals;

typedef void Reporter(Buffer *out, const Report *report);

Reporter report_text, report_json, report_sarif, report_github, report_gitlab, report_junit, report_html,
    report_markdown;

/* One finding as the text report shows it. */
void put_finding(Buffer *out, const Finding *finding, bool color);
/* What was found, as in "2 errors, 1 warning". It holds no text of the user's. */
const char *report_verdict(Arena *arena, const Report *report);
/* What was found and what was checked, in one line that is not escaped. */
const char *report_summary(Arena *arena, const Report *report);
ReportTotals report_totals(const Report *report);
void json_skipped(JsonWriter *json, Ledger skipped);
bool finding_is_rendered(const Finding *finding);
/* Why a finding is less than sure, or "". */
const char *finding_doubt(const Finding *finding);
size_t report_count(const Report *report, Level level);
bool report_shows(const Report *report, const Finding *finding);
/* The message, the other places, the symptom and the advice as lines of plain text, each safe for a terminal. */
const char *finding_details(Arena *arena, const Report *report, const Finding *finding);
