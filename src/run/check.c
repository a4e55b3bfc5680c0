#include "run/check.h"

#include "base/limits.h"
#include "checks/checks.h"
#include "kube/release.h"
#include "lint/finish.h"

#include <time.h>

static bool upgrades(const LinkedBundle *linked)
{
    return linked->previous && !linked->snapshot->settings.examples_only;
}

static bool is_deployed(const LinkedBundle *linked)
{
    return linked->install && linked->install->deployment;
}

/* No catalog offers an OLM bundle past the end of its range, so our default target does not apply there. */
static int judged_release(const RunOptions *options, const Snapshot *snapshot, int target)
{
    int last = snapshot->settings.last_release;
    return last && !options->config.has_target ? MIN(last, target) : target;
}

BundleSettings bundle_settings(const RunOptions *options, const Unit *unit, const Snapshot *snapshot, int release)
{
    BundleSettings settings = snapshot->settings;
    settings.release = judged_release(options, snapshot, release);
    settings.predates_target = unit->is_older_release && !options->config.has_target;
    settings.all_releases = options->config.releases;
    settings.add_ons = options->config.add_ons;
    settings.provided = options->config.provided;
    settings.is_for_olm_v1 = options->config.is_for_olm_v1;
    /* Only now: a chart issues certificates that are valid from the moment of its render. */
    settings.now = options->now ? options->now : time(NULL);
    return settings;
}

void bundle_link(LinkedBundle *linked, Surroundings around)
{
    BundleSettings settings = bundle_settings(linked->options, linked->unit, linked->snapshot, linked->release);
    settings.unopened = linked->unopened;
    if (upgrades(linked) && is_deployed(linked))
        linked->old = previous_acquire_deployed(linked->previous, &linked->arena, linked->install, linked->part,
                                                settings.release);
    else if (upgrades(linked))
        linked->old = previous_acquire(linked->previous, &linked->arena, linked->unit, linked->part, settings.release);
    linked->wiring =
        wiring_build(bundle_new(&linked->arena, linked->part->manifests, settings), linked->old.wiring, around);
}

void bundle_unlink(LinkedBundle *linked)
{
    previous_release(&linked->old);
    arena_free(&linked->arena);
}

static BundleSummary summarise(Arena *owner, const LinkedBundle *linked, const char *name)
{
    const Wiring *wiring = linked->wiring;
    const Bundle *bundle = wiring->bundle;
    const Rendering *rendering = linked->snapshot->rendering;
    BundleSummary summary = {.name = name,
                             .path = linked->unit->path,
                             .kind = linked->unit->kind->name,
                             .objects = bundle->written.count,
                             .callers = wiring->callers.count,
                             .unknown = wiring->linker.unknown.count,
                             .is_dump = bundle->is_dump};
    summary.own_release = bundle->settings.release != linked->release ? bundle->settings.release : 0;
    const char *assumed = bundle->settings.namespace_guessed ? bundle->settings.namespace : bundle->inferred_namespace;
    if (*assumed && wiring->callers.count)
        summary.assumed_namespace = copy_text(owner, assumed);
    for (size_t i = 0; rendering && i < rendering->assumptions.count; i++)
        vec_push(owner, summary.assumptions, copy_text(owner, rendering->assumptions.items[i]));
    if (upgrades(linked))
        summary.previous = linked->old.wiring ? copy_text(owner, linked->old.name) : "";
    summary.is_in_part = rendering && (rendering->lacks_parts || rendering->has_stand_ins);
    if (rendering && snapshot_failed(linked->snapshot)) {
        summary.obstacle = rendering->obstacle ? copy_text(owner, rendering->obstacle) : "it cannot be rendered";
        summary.remedy =
            rendering->obstacle ? copy_text(owner, rendering->remedy) : "fix the finding in its source files";
    }
    if (linked->snapshot->obstacle) {
        summary.obstacle = copy_text(owner, linked->snapshot->obstacle);
        summary.remedy = copy_text(owner, linked->snapshot->remedy);
        summary.own_release = 0;
    }
    summary.package = linked->snapshot->olm.package ? copy_text(owner, linked->snapshot->olm.package) : "";
    summary.unopened = is_deployed(linked) && summary.obstacle;
    return summary;
}

/* When baselines had version 1, all samples and all kustomizations without a workload were one bundle. */
static const char *scope_of(Arena *owner, const LinkedBundle *linked, const char *name)
{
    const Bundle *bundle = linked->wiring->bundle;
    if (linked->part->scope)
        return copy_text(owner, linked->part->scope);
    if (is_deployed(linked))
        return linked->unit->kind == &CHART_UNIT ? linked->unit->path : "";
    return bundle->settings.examples_only || (bundle->settings.may_lack_pods && !objects_hold_server(bundle->written))
               ? ""
               : name;
}

void bundle_check(LinkedBundle *linked, Outcome *outcome)
{
    Arena *owner = &outcome->arena;
    const RunOptions *options = linked->options;
    const Unit *unit = linked->unit;
    const char *name = linked->part->name ? copy_text(owner, linked->part->name) : unit->name;
    Lint lint = {.arena = &linked->arena,
                 .wiring = linked->wiring,
                 .old_renders = linked->old.renders,
                 .rendering = linked->snapshot->rendering,
                 .values_guessed = unit->is_variant,
                 .levels = options->config.levels};
    lint_run(&lint, CHECKS);
    if (lint.drafts.count)
        lint_finish(owner, &lint, name, scope_of(owner, linked, name), &outcome->findings);
    ignores_from_annotations(owner, &lint, name, &outcome->ignores);
    if (lint.overflowed)
        vec_push(owner, outcome->errors,
                 format(owner, "%s has more findings than the limit of %d; the rest are not shown", name,
                        LIMIT_FINDINGS_PER_BUNDLE));

    /* The first target release speaks for the bundle. A later one only says if it fails to render. */
    bool is_first = linked->release == options->config.releases.items[0];
    if (is_first && options->wants_chains)
        chains_walk(owner, &lint, name, &outcome->chains);
    BundleSummary summary = summarise(owner, linked, name);
    if (summary.obstacle || (is_first && (summary.objects || lint.drafts.count || summary.is_in_part)))
        vec_push(owner, outcome->bundles, summary);
    if (summary.obstacle && (unit->is_required || options->strict))
        vec_push(owner, outcome->errors, format(owner, "%s was not checked: %s", name, summary.obstacle));
    if (linked->old.obstacle)
        outcome_add_text(
            outcome, options->strict ? &outcome->errors : &outcome->notices,
            format(&linked->arena, "%s was not compared with %s: %s", name, linked->old.name, linked->old.obstacle));
    if (summary.is_in_part && options->strict)
        vec_push(owner, outcome->errors, format(owner, "%s was only partly checked", name));
    if (summary.own_release)
        vec_push(owner, outcome->notices,
                 format(owner, "OLM bundles whose range ends at OpenShift %s were checked for Kubernetes 1.%d",
                        release_as_openshift(owner, summary.own_release), summary.own_release));
    if (summary.assumptions.count)
        vec_push(owner, outcome->notices,
                 format(owner, "assumed for %s: %s", is_deployed(linked) ? name : unit->path,
                        join(owner, summary.assumptions, "; ")));
}
