#include "run/job.h"

#include "base/hash.h"
#include "base/path.h"
#include "cluster/entries.h"
#include "files/names.h"
#include "run/variations.h"

/* Past this, a snapshot that the cache can give again does not wait in memory. */
enum { WAITING_BUDGET_BYTES = 64 << 20 };

typedef struct {
    const Inventory *inventory; /* NULL if it is nobody's sibling */
    bool waits;
} PartState;

typedef struct Waiting {
    Arena arena;
    Snapshot *snapshot; /* NULL if nothing waits, or it has to be loaded again */
    size_t bytes;
    Parts parts;
    Vec(PartState) states;
} Waiting;

static Snapshot *load(const Job *job, const RunOptions *options)
{
    Snapshot *snapshot = malloc(sizeof *snapshot);
    if (!snapshot)
        out_of_memory();
    unit_load(snapshot, job->unit, run_render_options(options, job->releases.items[0]));
    return snapshot;
}

static void unload(Snapshot *snapshot)
{
    snapshot_free(snapshot);
    free(snapshot);
}

/* A chart's folder may hold an earlier report, too. */
static bool is_source_of(const Unit *unit, const char *path)
{
    return !unit->kind->reads_entry || path_has_extension(path, "yaml yml tpl tgz") || contains(path, "templates/") ||
           contains(path, "crds/") || ends_with(path, ".schema.json");
}

static void guard_inputs(Job *job, const RunOptions *options, const Snapshot *snapshot)
{
    Outcome *outcome = &job->outcome;
    Arena scratch = {0};
    Strings inputs = {0};
    strings_append(&scratch, &inputs, job->unit->named_files);
    if (is_archive_name(job->unit->path))
        vec_push(&scratch, inputs, job->unit->path);
    for_each_ptr (Manifest, manifest, snapshot->manifests)
        if (manifest->objects.count || manifest->faults.count || manifest->is_template)
            vec_push(&scratch, inputs, manifest->source->path);
    for_each_ptr (const CatalogFile, catalog, snapshot->catalogs)
        vec_push(&scratch, inputs, catalog->path);
    for (size_t i = 0; snapshot->rendering && i < snapshot->rendering->inputs.count; i++)
        if (is_source_of(job->unit, snapshot->rendering->inputs.items[i]))
            vec_push(&scratch, inputs, snapshot->rendering->inputs.items[i]);
    for_each_ptr (const char, input, inputs)
        outcome_add_text(outcome, &outcome->overwrites, run_overwrites(&scratch, options, input));
    arena_free(&scratch);
}

static void read_ignore_comments(Outcome *outcome, const Snapshot *snapshot, Parts parts)
{
    Rendering *rendering = snapshot->rendering;
    for (size_t i = 0; rendering && i < rendering->inputs.count; i++)
        if (is_manifest_name(rendering->inputs.items[i]))
            ignores_from_comments(&outcome->arena, rendering_file(rendering, rendering->inputs.items[i]),
                                  &outcome->ignores);
    for (size_t i = 0; !rendering && i < parts.count; i++)
        for_each_ptr (Manifest, manifest, parts.items[i].manifests)
            if (manifest->objects.count + manifest->faults.count && !manifest->is_markdown &&
                !manifest->source->base64_at)
                ignores_from_comments(&outcome->arena, manifest->source, &outcome->ignores);
}

void job_share_crds(JobContext *context, const Bundle *bundle)
{
    pthread_mutex_lock(&context->lock);
    for_each_ptr (const ApiType, type, bundle->apis.types)
        api_catalog_merge(&context->arena, &context->apis, type);
    pthread_mutex_unlock(&context->lock);
}

Inventory *job_take_inventory(Arena *arena, const Unit *unit, const Part *part, const Wiring *wiring)
{
    Inventory *inventory = inventory_take(arena, wiring->bundle, wiring->workloads);
    inventory->whole = hash_text(hash_text(0, unit->kind->name), unit->path);
    inventory->source = unit->kind->is_rendered ? inventory->whole : (uintptr_t)inventory;
    inventory->format = *wiring->bundle->settings.guessed_release_name ? 0 : hash_text(0, unit->kind->name);
    inventory->is_fragment = part->is_fragment;
    return inventory;
}

static LinkedBundle unlinked(const Job *job, const JobContext *context, const Snapshot *snapshot, const Part *part)
{
    return (LinkedBundle){
        .options = context->options,
        .previous = context->previous,
        .unit = job->unit,
        .snapshot = snapshot,
        .part = part,
        .release = job->releases.items[0],
        .unopened = job->unit->kind == &CHART_UNIT || job->unit->kind->stands_alone ? NULL : &context->unopened};
}

/* From the release at `first` on. */
static void check_releases(Job *job, LinkedBundle linked, size_t first, Surroundings around)
{
    for (size_t i = first; i < job->releases.count; i++) {
        linked.release = job->releases.items[i];
        bundle_link(&linked, around);
        bundle_check(&linked, &job->outcome);
        bundle_unlink(&linked);
    }
}

static PartState start_part(Job *job, JobContext *context, Waiting *waiting, const Part *part, bool has_company)
{
    LinkedBundle linked = unlinked(job, context, waiting->snapshot, part);
    bundle_link(&linked, (Surroundings){0});
    const Wiring *wiring = linked.wiring;
    bool has_siblings = has_company && !job->unit->kind->stands_alone;
    PartState state = {.waits = job->is_reported && has_siblings &&
                                (wiring->linker.misses_target || wiring->linker.misses_type)};
    job->misses_target |= state.waits && wiring->linker.misses_target;
    job->misses_type |= state.waits && wiring->linker.misses_type;
    if (has_siblings && !wiring->bundle->settings.examples_only)
        state.inventory = job_take_inventory(&waiting->arena, job->unit, part, wiring);
    if (job->record)
        record_add_bundle(&job->outcome.arena, job->record, wiring);
    if (has_siblings || context->needs_crds)
        job_share_crds(context, wiring->bundle);
    if (job->is_reported && !state.waits)
        bundle_check(&linked, &job->outcome);
    bundle_unlink(&linked);
    if (job->is_reported && !state.waits)
        check_releases(job, linked, 1, (Surroundings){0});
    return state;
}

static void keep_if_waiting(Job *job, JobContext *context, Waiting waiting)
{
    bool waits = job->misses_target || job->misses_type;
    bool can_load_again = waiting.snapshot->rendering && waiting.snapshot->rendering->is_cached;
    waiting.bytes = snapshot_bytes(waiting.snapshot);
    if (!waits || (can_load_again && *context->waiting_bytes + waiting.bytes > WAITING_BUDGET_BYTES)) {
        unload(waiting.snapshot);
        waiting.snapshot = NULL;
        waiting.bytes = 0;
    }
    *context->waiting_bytes += waiting.bytes;
    if (waiting.states.count) {
        job->waiting = NEW(&waiting.arena, Waiting);
        *job->waiting = waiting;
    }
}

void job_start(Job *job, JobContext *context, Units *more)
{
    const Unit *unit = job->unit;
    const RunOptions *options = context->options;
    Outcome *outcome = &job->outcome;
    Waiting waiting = {.snapshot = load(job, options)};
    const Snapshot *snapshot = waiting.snapshot;
    Parts parts = waiting.parts = unit_parts(&outcome->arena, unit, waiting.snapshot, &outcome->ledger);
    job->has_run = true;
    if (run_follows_packages(options))
        job->record = record_start(&outcome->arena, unit, snapshot, job->is_reported);
    if (unit->kind->yield)
        unit->kind->yield(&outcome->arena, options->workspace->tree, unit, snapshot, more);
    if (job->is_reported) {
        for_each_ptr (const char, error, snapshot->errors)
            outcome_add_text(outcome, &outcome->errors, error);
        outcome_add_text(outcome, &outcome->notices, snapshot->rendering ? snapshot->rendering->notice : NULL);
        read_ignore_comments(outcome, snapshot, parts);
    }
    if (options->outputs.count)
        guard_inputs(job, options, snapshot);
    /* What the unit set aside is checked later, against its CRDs. */
    bool has_company = context->has_company || parts.count > 1 || (unit->kind->split && outcome->ledger.count);
    job->deploys = job->is_reported && unit_holds_deployers(unit, snapshot, parts);
    parts.count = job->deploys ? 0 : parts.count;
    for_each (const Part, part, parts) {
        PartState state = start_part(job, context, &waiting, part, has_company);
        if (has_company && !unit->kind->stands_alone)
            vec_push(&waiting.arena, waiting.states, state);
    }
    if (job->is_reported && job->releases.items[0] == options->config.releases.items[0])
        variations_check(options, unit, snapshot, outcome);
    keep_if_waiting(job, context, waiting);
}

void job_withdraw(Job *job)
{
    job->outcome = (Outcome){.arena = job->outcome.arena};
    if (job->waiting)
        job->waiting->states.count = 0;
}

void job_inventories(Arena *arena, const Job *job, Inventories *inventories)
{
    for (size_t i = 0; job->waiting && i < job->waiting->states.count; i++)
        if (job->waiting->states.items[i].inventory)
            vec_push(arena, *inventories, job->waiting->states.items[i].inventory);
}

void job_finish(Job *job, JobContext *context, const Siblings *siblings)
{
    Waiting *waiting = job->waiting;
    if (!job->misses_target && !job->misses_type)
        return;
    if (!waiting->snapshot) {
        waiting->snapshot = load(job, context->options);
        waiting->parts = unit_parts(&waiting->arena, job->unit, waiting->snapshot, &(Ledger){0});
    }
    for (size_t i = 0; i < MIN(waiting->parts.count, waiting->states.count); i++) {
        const PartState *state = &waiting->states.items[i];
        LinkedBundle linked = unlinked(job, context, waiting->snapshot, &waiting->parts.items[i]);
        if (state->waits)
            check_releases(job, linked, 0, (Surroundings){siblings, state->inventory, &context->apis, NULL});
    }
    unload(waiting->snapshot);
    *context->waiting_bytes -= waiting->bytes;
}

void job_free(Job *job)
{
    Arena arena = job->waiting ? job->waiting->arena : (Arena){0};
    arena_free(&arena);
}
