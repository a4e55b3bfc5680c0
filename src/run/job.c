#include "run/job.h"

#include "base/limits.h"
#include "checks/checks.h"
#include "discovery/alternatives.h"
#include "kube/fields.h"
#include "lint/finish.h"
#include "run/load.h"

typedef struct {
    Job *job;
    Arena *owner;
    const RunOptions *options;
    Loaded loaded;
    JobOutput output;
    const Wiring *previous;
} Work;

static void keep_strings(Work *work, Strings *kept, Strings strings)
{
    for_each_ptr (const char, text, strings)
        vec_push(work->owner, *kept, copy_text(work->owner, text));
}

static Identities keep_identities(Work *work, Identities identities)
{
    return (Identities){arena_copy(work->owner, identities.items, identities.count * sizeof *identities.items),
                        identities.count, identities.count};
}

/* The previous release is one bundle, however its files lie. */
static void load_previous(Work *work, Units units, Loaded *loads)
{
    Arena *arena = &work->loaded.arena;
    Manifests manifests = {0};
    BundleSettings settings = work->loaded.settings;
    for (size_t i = 0; i < units.count; i++) {
        Unit unit = *units.items[i];
        unit.namespace = work->job->unit->namespace;
        load_unit(&loads[i], &unit, work->options, work->job->release);
        keep_strings(work, &work->output.errors, loads[i].errors);
        settings = i ? settings : loads[i].settings;
        for_each_ptr (Manifest, manifest, loads[i].manifests) {
            const Problem *problem = stream_first_error(&manifest->stream);
            if (problem && manifest->faults.count)
                vec_push(work->owner, work->output.errors,
                         format(work->owner, "%s:%u: the previous release does not parse: %s", manifest->source->path,
                                source_position(manifest->source, problem->at.range.start).line, problem->message));
            vec_push(arena, manifests, manifest);
        }
    }
    work->previous = wiring_build(bundle_new(arena, manifests, settings), NULL);
    if (!work->previous->bundle->written.count)
        vec_push(work->owner, work->output.errors,
                 format(work->owner, "no objects could be read from --upgrade-from %s", work->options->upgrade_from));
}

static BundleSummary summarise(Work *work, const char *name, const Wiring *wiring)
{
    const Bundle *bundle = wiring->bundle;
    const Rendering *rendering = work->loaded.rendering;
    BundleSummary summary = {.name = name,
                             .kind = work->job->unit->kind,
                             .objects = bundle->written.count,
                             .callers = wiring->callers.count};
    const char *assumed = bundle->settings.namespace_guessed ? bundle->settings.namespace : bundle->inferred_namespace;
    if (*assumed && wiring->callers.count)
        summary.assumed_namespace = copy_text(work->owner, assumed);
    if (rendering && !rendering->output) {
        summary.obstacle = rendering->obstacle ? copy_text(work->owner, rendering->obstacle) : "it does not render";
        summary.remedy =
            rendering->obstacle ? copy_text(work->owner, rendering->remedy) : "mend the finding in its sources";
    }
    for_each_ptr (const Object, object, bundle->of_kind[KIND_OTHER])
        work->job->unopened +=
            !bundle->settings.examples_only && fields_of(object->group, object->kind_name, "unopened-install").count;
    return summary;
}

static void share_with_siblings(Work *work, const Wiring *wiring, BundleResult *result)
{
    Arena *scratch = &work->loaded.arena;
    result->identities = keep_identities(work, identities_of_manifests(scratch, wiring->bundle->manifests));
    result->offers = keep_identities(work, wiring_offers(scratch, wiring));
    result->wanted = keep_identities(work, wiring->linker.wanted);
}

static void check_part(Work *work, const Part *part, Siblings siblings, bool has_siblings)
{
    Job *job = work->job;
    const char *name = part->name ? copy_text(work->owner, part->name) : job->unit->name;
    BundleSettings settings = work->loaded.settings;
    settings.siblings = siblings;
    Arena arena = {0};
    const Wiring *wiring = wiring_build(bundle_new(&arena, part->manifests, settings), work->previous);
    Lint lint = {.arena = &arena,
                 .wiring = wiring,
                 .rendering = work->loaded.rendering,
                 .values_guessed = job->unit->values_guessed,
                 .levels = work->options->config.levels};
    if (job->is_reported) {
        lint_run(&lint, CHECKS);
        lint_finish(work->owner, &lint, name, &work->output.findings);
        ignores_from_annotations(work->owner, &lint, name, &work->output.ignores);
    }
    if (job->is_reported && work->options->wants_chains)
        chains_walk(work->owner, &lint, name, &work->output.chains);
    if (lint.overflowed)
        vec_push(work->owner, work->output.errors,
                 format(work->owner, "%s has more findings than the limit of %d; the rest are not shown", name,
                        LIMIT_FINDINGS_PER_BUNDLE));
    BundleResult result = {
        .summary = summarise(work, name, wiring), .is_fragment = !part->has_workload, .siblings = siblings};
    if (has_siblings && !settings.examples_only)
        share_with_siblings(work, wiring, &result);
    for_each_ptr (const ApiType, type, wiring->bundle->apis.types)
        if (job->shares_apis)
            api_catalog_merge(work->owner, &work->output.apis, type);
    vec_push(work->owner, job->bundles, result);
    arena_free(&arena);
}

static void read_ignore_comments(Work *work)
{
    Rendering *rendering = work->loaded.rendering;
    if (!rendering)
        for_each_ptr (Manifest, manifest, work->loaded.manifests)
            if (manifest->objects.count + manifest->faults.count && !manifest->is_markdown)
                ignores_from_comments(work->owner, manifest->source, &work->output.ignores);
    for (size_t i = 0; rendering && i < rendering->inputs.count; i++)
        if (is_manifest_name(rendering->inputs.items[i]))
            ignores_from_comments(work->owner, rendering_file(rendering, rendering->inputs.items[i]),
                                  &work->output.ignores);
}

static void note_unchecked(Work *work)
{
    Strings templates = work->loaded.templates;
    const Rendering *rendering = work->loaded.rendering;
    if (rendering && rendering->notice)
        vec_push(work->owner, work->output.notices, copy_text(work->owner, rendering->notice));
    if (templates.count && work->job->unit->kind == UNIT_PLAIN)
        vec_push(work->owner, work->output.notices,
                 format(work->owner, "%s%s an unrendered template, and was not checked", templates.items[0],
                        templates.count > 1 ? format(work->owner, ", like %zu more, is", templates.count - 1) : " is"));
}

static bool has_output(const JobOutput *output)
{
    return output->findings.count || output->chains.count || output->ignores.count || output->errors.count ||
           output->notices.count || output->apis.types.count;
}

void job_run(Job *job, const RunOptions *options, Units previous, const ApiCatalog *apis)
{
    Work work = {.job = job, .owner = &job->arena, .options = options};
    load_unit(&work.loaded, job->unit, options, job->release);
    keep_strings(&work, &work.output.errors, work.loaded.errors);
    note_unchecked(&work);
    previous.count = job->unit->kind == UNIT_EXAMPLES ? 0 : previous.count;
    Loaded *previous_loads = NEW_ARRAY(&work.loaded.arena, Loaded, previous.count);
    if (previous.count)
        load_previous(&work, previous, previous_loads);

    Manifests manifests = work.loaded.manifests;
    Parts parts = split_alternatives(&work.loaded.arena, manifests,
                                     job->unit->kind == UNIT_PLAIN ? work.loaded.named_count : manifests.count);
    const BundleResult *earlier = job->bundles.items;
    size_t earlier_count = job->bundles.count;
    job->bundles.items = NEW_ARRAY(&job->arena, BundleResult, parts.count);
    job->bundles.capacity = parts.count;
    job->bundles.count = job->unopened = 0;
    for (size_t i = 0; i < parts.count; i++)
        check_part(&work, &parts.items[i], i < earlier_count ? earlier[i].siblings : (Siblings){.apis = apis},
                   job->has_siblings || parts.count > 1);
    read_ignore_comments(&work);

    job->output = has_output(&work.output) ? arena_copy(&job->arena, &work.output, sizeof work.output) : NULL;
    job->has_run = true;
    for (size_t i = 0; i < previous.count; i++)
        loaded_free(&previous_loads[i]);
    loaded_free(&work.loaded);
}
