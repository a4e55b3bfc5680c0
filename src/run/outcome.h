/* What is left of a job, or of a group, once its snapshots are freed. */
#pragma once

#include "accept/ignore.h"
#include "report/report.h"

typedef struct {
    Arena arena; /* owns all of it */
    BundleSummaries bundles;
    Findings findings;
    Chains chains;
    Ignores ignores;
    Ledger ledger;
    size_t upgrades; /* those that --upgrades checked */
    Strings errors, notices;
    Strings overwrites; /* errors for which no file may be written */
} Outcome;

/* Appends all of `more`, and takes over its memory. */
void outcome_absorb(Outcome *outcome, Outcome *more);
/* Copies the text, unless it is NULL. */
void outcome_add_text(Outcome *outcome, Strings *list, const char *text);
