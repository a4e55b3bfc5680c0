/* One snapshot, and the bundles that are linked from it. Jobs run in parallel. A bundle that lacks nothing is checked
 * at once. The others wait until every job of the group is loaded, and are then linked again among their siblings. */
#pragma once

#include "run/catalog_record.h"
#include "run/check.h"

#include <pthread.h>
#include <stdatomic.h>

/* What the jobs of one group share. */
typedef struct {
    const RunOptions *options;
    Previous *previous;
    atomic_size_t *waiting_bytes; /* of all the run's snapshots that wait */
    atomic_size_t *cluster_bytes; /* the same for its clusters */
    Map unopened;                 /* the namespaces in which a cluster has a release that we cannot see into */
    bool has_company;             /* there is more than one unit to link */
    bool needs_crds;              /* some of them do not stand alone */
    pthread_mutex_t lock;         /* for the next two */
    Arena arena;
    ApiCatalog apis;
} JobContext;

typedef struct Job {
    const Unit *unit;
    Releases releases; /* those that this snapshot serves */
    bool is_reported;  /* false if it runs only for what its siblings need of it */
    bool has_run;
    bool deploys; /* it holds a deployer's objects, so it is checked as the start of a cluster */
    bool misses_target, misses_type;
    struct Job **yielded;
    size_t yielded_count;
    struct Waiting *waiting; /* NULL unless it has something to wait for, or to offer */
    CatalogRecord *record;   /* NULL unless --upgrades or --latest needs it */
    Outcome outcome;
} Job;

typedef Vec(Job *) Jobs;

Inventory *job_take_inventory(Arena *arena, const Unit *unit, const Part *part, const Wiring *wiring);
void job_share_crds(JobContext *context, const Bundle *bundle);
/* Loads the unit, and checks what can be checked alone. Sets `more` to the units that it yields. */
void job_start(Job *job, JobContext *context, Units *more);
/* Takes back what it has reported and what it offers. */
void job_withdraw(Job *job);
/* Appends what its bundles offer. */
void job_inventories(Arena *arena, const Job *job, Inventories *inventories);
/* Checks the bundles that waited. */
void job_finish(Job *job, JobContext *context, const Siblings *siblings);
/* Once no job needs its inventories any more. */
void job_free(Job *job);
