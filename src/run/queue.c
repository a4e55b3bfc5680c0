#include "run/queue.h"

#include "base/date.h"
#include "base/parallel.h"
#include "run/catalog.h"
#include "run/cluster_job.h"

#include <stdio.h>

enum { QUIET_MILLISECONDS = 500, MOST_WEIGHED = 256 };

typedef struct {
    const RunOptions *options;
    Previous *previous;
    const Changes *changes;
    const Group *groups;
    const size_t *order;
    Outcome **outcomes; /* by group */
    int64_t started;
    atomic_size_t finished, total, waiting_bytes, cluster_bytes;
} Queue;

typedef struct {
    Queue *queue;
    JobContext shared;
    Arena arena;
    Jobs jobs; /* those of the plan, and last that of the examples */
    const Siblings *siblings;
    ClusterJobs clusters;
} GroupRun;

typedef struct {
    GroupRun *run;
    Jobs jobs;
} Batch;

/* ---- The order in which work starts ---- */

typedef struct {
    size_t index, weight;
} Weighed;

static size_t weight_of(const Queue *queue, const Unit *unit)
{
    Arena scratch = {0};
    Strings files = unit_files(&scratch, queue->options->workspace->tree, unit);
    size_t weight = 0;
    for_each_ptr (const char, path, files)
        weight += file_size(path);
    arena_free(&scratch);
    return weight;
}

static int heavier_first(const void *a, const void *b)
{
    return COMPARE(((const Weighed *)b)->weight, ((const Weighed *)a)->weight);
}

/* Among few tasks, a large one that starts last leaves the other threads idle. */
static size_t *order_by_weight(Arena *arena, size_t count, size_t (*weigh)(const void *, size_t), const void *context)
{
    size_t *order = NEW_ARRAY(arena, size_t, count);
    Weighed weighed[MOST_WEIGHED];
    bool is_worth_it = count > 2 && count <= MOST_WEIGHED;
    for (size_t i = 0; is_worth_it && i < count; i++)
        weighed[i] = (Weighed){i, weigh(context, i)};
    if (is_worth_it)
        qsort(weighed, count, sizeof *weighed, heavier_first);
    for (size_t i = 0; i < count; i++)
        order[i] = is_worth_it ? weighed[i].index : i;
    return order;
}

static size_t weigh_job(const void *context, size_t index)
{
    const Batch *batch = context;
    return weight_of(batch->run->queue, batch->jobs.items[index]->unit);
}

static size_t weigh_group(const void *context, size_t index)
{
    const Queue *queue = context;
    size_t weight = 0;
    for_each_ptr (Unit, unit, queue->groups[index].units)
        weight += weight_of(queue, unit);
    return weight;
}

/* ---- Jobs ---- */

static void show_progress(Queue *queue)
{
    size_t finished = ++queue->finished, total = queue->total;
    if (queue->options->shows_progress && clock_milliseconds() - queue->started > QUIET_MILLISECONDS)
        fprintf(stderr, finished < total ? "\r\x1b[Kchecked %zu of %zu" : "\r\x1b[K", finished, total);
}

/* One job serves every target release, unless the unit can tell them apart. */
static void add_jobs(Arena *arena, const Queue *queue, const Unit *unit, Releases releases, bool is_reported,
                     Jobs *jobs)
{
    bool is_split = releases.count > 1 && unit_reads_release(queue->options->workspace->tree, unit);
    for (size_t i = 0; i < (is_split ? releases.count : 1); i++) {
        Job *job = NEW(arena, Job);
        *job = (Job){.unit = unit,
                     .releases = is_split ? (Releases){releases.items + i, 1, 1} : releases,
                     .is_reported = is_reported};
        vec_push(arena, *jobs, job);
    }
}

/* A unit that stands alone is not touched by a change to the other files of the unit that yielded it. */
static bool is_touched_alone(const Queue *queue, const Unit *unit)
{
    return !queue->changes || !unit->kind->stands_alone || changes_touch_path(queue->changes, unit->path);
}

static void start_jobs(GroupRun *run, Jobs jobs);

static void start_job(void *context, size_t index)
{
    const Batch *batch = context;
    Job *job = batch->jobs.items[index];
    Units more = {0};
    job_start(job, &batch->run->shared, &more);
    Jobs yielded = {0};
    for_each_ptr (Unit, unit, more)
        add_jobs(&job->outcome.arena, batch->run->queue, unit, job->releases,
                 job->is_reported && is_touched_alone(batch->run->queue, unit), &yielded);
    job->yielded = yielded.items;
    job->yielded_count = yielded.count;
    batch->run->queue->total += yielded.count;
    show_progress(batch->run->queue);
    start_jobs(batch->run, yielded);
}

static void start_jobs(GroupRun *run, Jobs jobs)
{
    Arena scratch = {0};
    const size_t *order = order_by_weight(&scratch, jobs.count, weigh_job, &(Batch){run, jobs});
    Batch batch = {run, {0}};
    for (size_t i = 0; i < jobs.count; i++)
        vec_push(&scratch, batch.jobs, jobs.items[order[i]]);
    parallel_for(jobs.count, start_job, &batch);
    arena_free(&scratch);
}

/* Each job, followed by those that it yielded. */
static void flatten(Arena *arena, Jobs jobs, Jobs *all)
{
    for_each_ptr (Job, job, jobs) {
        vec_push(arena, *all, job);
        flatten(arena, (Jobs){job->yielded, job->yielded_count, 0}, all);
    }
}

static Jobs all_jobs(GroupRun *run)
{
    Jobs all = {0};
    flatten(&run->arena, run->jobs, &all);
    return all;
}

/* ---- One group ---- */

static void start_reported(GroupRun *run, const Group *group, Ledger *ledger)
{
    Queue *queue = run->queue;
    Jobs due = {0};
    for_each_ptr (Unit, unit, group->units) {
        bool is_reported = !unit->is_skipped && (!queue->changes || changes_touch_unit(queue->changes, unit));
        size_t first = run->jobs.count;
        if (!unit->is_skipped)
            add_jobs(&run->arena, queue, unit, queue->options->config.releases, is_reported, &run->jobs);
        if (!is_reported && unit->kind->account)
            unit->kind->account(&run->arena, unit, NULL, ledger);
        for (size_t i = first; is_reported && i < run->jobs.count; i++)
            vec_push(&run->arena, due, run->jobs.items[i]);
        run->shared.needs_crds |= !unit->kind->stands_alone;
    }
    run->shared.needs_crds |= group->named_pages.count || ledger_has_examples(group->ledger);
    run->shared.needs_crds |= run->clusters.slots.count > 0;
    run->shared.has_company = group->units.count > 1 || run->clusters.slots.count || group->named_pages.count ||
                              ledger_has_examples(group->ledger);
    queue->total += due.count;
    queue->total -= 1;
    start_jobs(run, due);
}

/* Only now is it known which files no bundle has checked. */
static void start_examples(GroupRun *run, const Group *group, Ledger *ledger, Arena *owner)
{
    Queue *queue = run->queue;
    Jobs jobs = all_jobs(run), due = {0};
    for_each_ptr (Job, job, jobs) {
        for_each (const LedgerEntry, entry, job->outcome.ledger)
            vec_push(&run->arena, *ledger, *entry);
        job->outcome.ledger.count = 0;
    }
    for_each_ptr (ClusterSlot, slot, run->clusters.slots)
        for_each (const LedgerEntry, entry, slot->ledger)
            vec_push(&run->arena, *ledger, *entry);
    ledger_settle(queue->options->workspace, ledger);
    size_t kept = 0;
    for_each (const LedgerEntry, entry, *ledger)
        if (!queue->changes || changes_touch_path(queue->changes, entry->path))
            ledger->items[kept++] = *entry;
    ledger->count = kept;
    const Unit *unit = group_examples(owner, group, *ledger);
    if (!unit)
        return;
    run->shared.has_company = true;
    add_jobs(&run->arena, queue, unit, queue->options->config.releases, true, &due);
    vec_push(&run->arena, run->jobs, due.items[0]);
    queue->total++;
    start_jobs(run, due);
}

/* A commit renders what it does not touch only when a missing target may be there. */
static void start_unreported(GroupRun *run)
{
    bool misses_target = clusters_are_reported(&run->clusters), misses_type = false;
    Jobs jobs = all_jobs(run), due = {0};
    for_each_ptr (Job, job, jobs) {
        misses_target |= job->misses_target;
        misses_type |= job->misses_type;
    }
    for_each_ptr (Job, job, run->jobs)
        if (!job->has_run && (misses_target || (misses_type && !job->unit->kind->is_rendered)))
            vec_push(&run->arena, due, job);
    run->queue->total += due.count;
    start_jobs(run, due);
}

/* A changed bundle needs the others of its package. */
static void start_neighbours(GroupRun *run)
{
    Jobs due = {0};
    catalog_add_neighbours(&run->arena, run->queue->options, run->jobs, &due);
    run->queue->total += due.count;
    start_jobs(run, due);
}

static void finish_job(void *context, size_t index)
{
    const Batch *batch = context;
    job_finish(batch->jobs.items[index], &batch->run->shared, batch->run->siblings);
}

static void finish_jobs(GroupRun *run, Outcome *outcome)
{
    Batch batch = {run, all_jobs(run)};
    Inventories inventories = {0};
    for_each_ptr (Job, job, batch.jobs)
        job_inventories(&run->arena, job, &inventories);
    clusters_inventories(&run->arena, &run->clusters, &inventories);
    run->siblings = siblings_index(&run->arena, inventories);
    clusters_finish(&run->clusters, run->siblings, outcome);
    if (run->shared.has_company || inventories.count)
        parallel_for(batch.jobs.count, finish_job, &batch);
    for_each_ptr (Job, job, batch.jobs) {
        job_free(job);
        job->outcome.ledger.count = 0;
        outcome_absorb(outcome, &job->outcome);
    }
}

static void run_group(void *context, size_t position)
{
    Queue *queue = context;
    size_t index = queue->order[position];
    Group left = queue->groups[index];
    const Group *group = &left;
    GroupRun run = {.queue = queue,
                    .shared = {.options = queue->options,
                               .previous = queue->previous,
                               .waiting_bytes = &queue->waiting_bytes,
                               .cluster_bytes = &queue->cluster_bytes,
                               .lock = PTHREAD_MUTEX_INITIALIZER}};
    run.clusters = (ClusterJobs){.context = &run.shared, .changes = queue->changes};
    Outcome outcome = {0};
    Ledger ledger = {group->ledger.items, group->ledger.count, 0};
    clusters_start(&run.arena, &run.clusters, &left);
    start_reported(&run, group, &ledger);
    clusters_start_late(&run.arena, &run.clusters, group, all_jobs(&run));
    start_examples(&run, group, &ledger, &outcome.arena);
    start_unreported(&run);
    start_neighbours(&run);
    if (run_follows_packages(queue->options))
        catalog_finish(queue->options, all_jobs(&run), &outcome);
    finish_jobs(&run, &outcome);
    ledger_copy_skipped(&outcome.arena, ledger, &outcome.ledger);
    queue->outcomes[index] = NEW(&outcome.arena, Outcome);
    *queue->outcomes[index] = outcome;
    clusters_free(&run.clusters);
    arena_free(&run.shared.arena);
    arena_free(&run.arena);
}

Outcome queue_run(const RunOptions *options, Plan plan, Previous *previous, const Changes *changes)
{
    Arena scratch = {0};
    size_t count = plan.groups.count;
    /* Until a group starts, it counts as one job. */
    Queue queue = {.options = options,
                   .previous = previous,
                   .changes = changes,
                   .groups = plan.groups.items,
                   .outcomes = NEW_ARRAY(&scratch, Outcome *, count),
                   .started = clock_milliseconds(),
                   .total = count};
    queue.order = order_by_weight(&scratch, count, weigh_group, &queue);
    parallel_for(count, run_group, &queue);
    Outcome outcome = {0};
    size_t bundles = 0;
    for (size_t i = 0; i < count; i++)
        bundles += queue.outcomes[i]->bundles.count;
    outcome.bundles = (BundleSummaries){NEW_ARRAY(&outcome.arena, BundleSummary, bundles), 0, bundles};
    for (size_t i = 0; i < count; i++)
        outcome_absorb(&outcome, queue.outcomes[i]);
    arena_free(&scratch);
    return outcome;
}
