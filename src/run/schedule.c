#include "run/schedule.h"

#include "base/date.h"
#include "base/file.h"
#include "base/parallel.h"
#include "discovery/changed.h"

#include <stdatomic.h>

enum { QUIET_MILLISECONDS = 500, MOST_WEIGHED = 256 };

typedef struct {
    Job *job;
    size_t weight;
} DueJob;

typedef struct {
    Arena *arena;
    const RunOptions *options;
    Units previous;
    Jobs jobs;
    const ApiCatalog *apis; /* by group */
    Vec(DueJob) due;
    int64_t started;
    atomic_size_t finished;
} Schedule;

static void run_one(void *context, size_t index)
{
    Schedule *schedule = context;
    Job *job = schedule->due.items[index].job;
    job_run(job, schedule->options, schedule->previous,
            job->unit->kind == UNIT_EXAMPLES ? &schedule->apis[job->unit->group] : NULL);
    size_t finished = ++schedule->finished;
    if (schedule->options->shows_progress && clock_milliseconds() - schedule->started > QUIET_MILLISECONDS)
        fprintf(stderr, finished < schedule->due.count ? "\r\x1b[Kchecked %zu of %zu" : "\r\x1b[K", finished,
                schedule->due.count);
}

static size_t weight_of(Arena *scratch, const Unit *unit)
{
    Strings files = unit->named_files.count ? unit->named_files : unit->found_files;
    const char *annotations;
    if (unit->kind == UNIT_OLM)
        search_olm_manifests(scratch, unit->path, &files, &annotations);
    size_t weight = 0;
    for_each_ptr (const char, path, files)
        weight += file_size(path);
    return weight;
}

static int heavier_first(const void *a, const void *b)
{
    const DueJob *first = a, *second = b;
    return (first->weight < second->weight) - (first->weight > second->weight);
}

/* Among few jobs, a large one that starts last leaves the other threads idle. */
static void run_due(Schedule *schedule)
{
    Arena scratch = {0};
    schedule->due.count = 0;
    schedule->finished = 0;
    for_each (Job, job, schedule->jobs) {
        if (job->is_due)
            vec_push(schedule->arena, schedule->due, (DueJob){job, 0});
        job->is_due = false;
    }
    if (schedule->due.count > 2 && schedule->due.count <= MOST_WEIGHED) {
        for_each (DueJob, due, schedule->due)
            due->weight = weight_of(&scratch, due->job->unit);
        vec_sort(schedule->due, heavier_first);
    }
    arena_free(&scratch);
    parallel_for(schedule->due.count, run_one, schedule);
}

/* An OLM bundle is whole by itself, and examples are not installed. */
static bool is_linked(const Unit *unit)
{
    return unit->kind != UNIT_OLM && unit->kind != UNIT_EXAMPLES;
}

static bool offers_any(const BundleResult *other, const BundleResult *bundle)
{
    for_each (const uint64_t, wanted, bundle->wanted)
        if (identities_hold(&other->offers, *wanted))
            return true;
    return false;
}

static void find_siblings(Schedule *schedule, Job *job, BundleResult *bundle)
{
    for_each (const Job, neighbour, schedule->jobs) {
        /* A chart with other values is the same install. */
        bool is_variant = neighbour != job && equal(neighbour->unit->path, job->unit->path) &&
                          neighbour->unit->kind == job->unit->kind && job->unit->kind != UNIT_PLAIN;
        if (neighbour->unit->group != job->unit->group || neighbour->release != job->release || is_variant)
            continue;
        for_each (const BundleResult, other, neighbour->bundles) {
            if (other == bundle || !offers_any(other, bundle))
                continue;
            if ((bundle->is_fragment && neighbour == job) ||
                !identities_are_alternatives(&bundle->identities, &other->identities)) {
                vec_push(schedule->arena, bundle->siblings.offers,
                         arena_copy(schedule->arena, &other->offers, sizeof other->offers));
                job->is_due = true;
            }
        }
    }
}

static bool misses_something(const Schedule *schedule)
{
    for_each (const Job, job, schedule->jobs)
        for_each (const BundleResult, bundle, job->bundles)
            if (bundle->wanted.count)
                return true;
    return false;
}

static void add_jobs(Schedule *schedule, Units units, const Changes *changes, size_t group_count)
{
    Arena *arena = schedule->arena;
    size_t *linked = NEW_ARRAY(arena, size_t, group_count), *examples = NEW_ARRAY(arena, size_t, group_count);
    for_each_ptr (Unit, unit, units) {
        linked[unit->group] += is_linked(unit) && !unit->is_passed_over;
        examples[unit->group] += unit->kind == UNIT_EXAMPLES;
    }
    Releases releases = schedule->options->config.releases;
    schedule->jobs.capacity = units.count * releases.count;
    schedule->jobs.items = NEW_ARRAY(arena, Job, schedule->jobs.capacity);
    for_each_ptr (Unit, unit, units) {
        bool is_reported = !changes || unit_keep_changed(arena, schedule->options->workspace, unit, changes);
        for_each (const int, release, releases)
            if (!unit->is_passed_over)
                vec_push(arena, schedule->jobs,
                         (Job){.unit = unit,
                               .release = *release,
                               .is_reported = is_reported,
                               .has_siblings = is_linked(unit) && linked[unit->group] > 1,
                               .shares_apis = examples[unit->group] > 0,
                               .is_due = is_reported && unit->kind != UNIT_EXAMPLES});
    }
}

static void run_examples(Schedule *schedule, size_t group_count)
{
    ApiCatalog *apis = NEW_ARRAY(schedule->arena, ApiCatalog, group_count);
    for_each (Job, job, schedule->jobs) {
        for (size_t i = 0; job->output && i < job->output->apis.types.count; i++)
            api_catalog_merge(schedule->arena, &apis[job->unit->group], job->output->apis.types.items[i]);
        job->is_due = job->unit->kind == UNIT_EXAMPLES && job->is_reported;
    }
    schedule->apis = apis;
    run_due(schedule);
}

Jobs schedule_run(Arena *arena, const RunOptions *options, Units units, Units previous, const Changes *changes)
{
    Schedule schedule = {.arena = arena, .options = options, .previous = previous, .started = clock_milliseconds()};
    size_t group_count = units.count ? vec_last(units)->group + 1 : 0;
    add_jobs(&schedule, units, changes, group_count);
    run_due(&schedule);
    /* A commit renders what it does not touch only when a missing target may be there. */
    bool needs_others = changes && misses_something(&schedule);
    for_each (Job, job, schedule.jobs)
        job->is_due =
            changes && !job->has_run && job->unit->kind != UNIT_EXAMPLES &&
            (needs_others || (job->shares_apis && (job->unit->kind == UNIT_PLAIN || job->unit->kind == UNIT_OLM)));
    run_due(&schedule);
    for_each (Job, job, schedule.jobs)
        for_each (BundleResult, bundle, job->bundles)
            if (job->is_reported && bundle->wanted.count)
                find_siblings(&schedule, job, bundle);
    run_due(&schedule);
    run_examples(&schedule, group_count);
    return schedule.jobs;
}
