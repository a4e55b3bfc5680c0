/* What a rule sees: the wiring, and a way to report. Reports of one rule with the same cause become one finding with
 * several places, so a message names the cause, and labels name those whom it hits. */
#pragma once

#include "lint/cause.h"
#include "lint/finding.h"
#include "render/left_out.h"
#include "render/variations.h"
#include "wiring/wiring.h"

typedef struct {
    Node at;
    const char *text;
    bool is_reported; /* else it shows the other end */
} Label;

typedef struct {
    Node at;
    const char *key; /* NULL to replace the scalar; else the entry to add to this mapping */
    const char *value;
} Correction;

typedef struct Draft {
    Arena *arena;
    const Rule *rule;
    Cause cause;
    Level level;
    const char *message, *symptom, *advice;
    Refusal refusal;
    const char *patched_type;
    Vec(Label) labels;
    size_t more_labels;
    size_t latest; /* the label of the latest report */
    size_t reports;
    Vec(Lack) lacks;
    Vec(Correction) corrections;
    size_t corrected_reports;
    bool gives_way;   /* to a finding of another rule at its place, which says more */
    Finding *finding; /* once it is finished */
} Draft;

typedef Vec(Draft *) Drafts;

typedef struct {
    uintptr_t subject;
    size_t order;
    Draft *draft;
} Attachment;

/* The way back from a place in the previous release to its sources. */
typedef struct {
    Vec(Rendering *) renderings;
    const char *prefix; /* of their paths: a git revision and a colon, or "" */
} OldRenders;

typedef struct {
    Arena *arena;
    const Wiring *wiring;
    OldRenders old_renders;
    Rendering *rendering;       /* NULL unless the bundle was rendered just now */
    bool values_guessed;        /* we chose the chart's values, so the user may owe it more */
    const Variation *variation; /* NULL unless it was rendered for one */
    const Level *levels;        /* by rule; what the user set, else LEVEL_UNSET */
    const Rule *rule;
    Drafts drafts;
    Map by_cause, screened;
    Vec(Attachment) attachments; /* sorted once the rules have run */
    bool overflowed;
} Lint;

typedef void Check(Lint *lint, const Wiring *wiring);

/* For a fault of the field itself. */
Draft *lint_report(Lint *lint, Level level, Node at, const char *pattern, ...) PRINTF_LIKE(4);
/* What rests on a weak convention or an assumption is a warning at most, and --fix leaves it alone. */
Draft *lint_report_cause(Lint *lint, Cause cause, Level level, Node at, const char *pattern, ...) PRINTF_LIKE(5);
/* Labels the place of the latest report. */
void draft_here(Draft *draft, const char *pattern, ...) PRINTF_LIKE(2);
void draft_label(Draft *draft, Node at, const char *pattern, ...) PRINTF_LIKE(3);
void draft_symptom(Draft *draft, const char *pattern, ...) PRINTF_LIKE(2);
void draft_advice(Draft *draft, const char *pattern, ...) PRINTF_LIKE(2);
/* What a kustomization may have commented out. The first that it has is shown as the place to edit. */
void draft_lacks(Draft *draft, Lack lack);
/* Only for the one right answer. */
void draft_replace(Draft *draft, Node scalar, const char *value);
void draft_insert(Draft *draft, Node mapping, const char *key, const char *value);
/* Ties a finding to a part of the wiring, so that `why` and `graph` mark that link as broken. */
void lint_attach(Lint *lint, Draft *draft, const void *subject);
Drafts lint_attached_to(Arena *arena, const Lint *lint, const void *subject);

/* Runs the checks, given in the order of RULES, that are switched on. */
void lint_run(Lint *lint, Check *const *checks);
