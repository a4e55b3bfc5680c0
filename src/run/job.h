/* One unit, checked for one release. Jobs share nothing that changes, and run in parallel. */
#pragma once

#include "run/run.h"

typedef struct {
    BundleSummary summary;
    Identities identities, offers, wanted;
    bool is_fragment; /* split off from its neighbours, and no install by itself */
    Siblings siblings;
} BundleResult;

/* What few jobs of a large run have. */
typedef struct {
    Findings findings;
    Chains chains;
    Ignores ignores;
    Strings errors, notices;
    ApiCatalog apis; /* its CRDs, for the examples beside it */
} JobOutput;

typedef struct {
    const Unit *unit;
    int release;
    bool is_reported; /* false if it runs only for what its siblings need of it */
    bool has_siblings, shares_apis;
    bool is_due, has_run;
    size_t unopened;
    Arena arena; /* owns the results */
    Vec(BundleResult) bundles;
    JobOutput *output; /* NULL if there is none */
} Job;

/* A second run keeps the `siblings` of each bundle, and replaces everything else. `apis` may be NULL. */
void job_run(Job *job, const RunOptions *options, Units previous, const ApiCatalog *apis);
