#include "run/previous.h"

#include "base/path.h"
#include "files/revision.h"
#include "run/old_clusters.h"
#include "run/pairs.h"

#include <pthread.h>

typedef struct {
    Snapshot snapshot;
    PartIndex parts; /* of a unit that is split */
} Loaded;

/* One old unit, or all of them as one bundle. */
typedef struct OldUnits {
    Units units;
    bool is_whole;
    pthread_mutex_t lock; /* for all below */
    Outcome outcome;
    MapOf(Loaded) by_key;
    Vec(Loaded *) loaded;
} OldUnits;

struct Previous {
    RunOptions options; /* with the old files */
    FileDigests digests;
    Revision *revision; /* NULL for a path */
    const char *prefix; /* of its paths, as they are shown */
    Pairs pairs;
    MapOf(OldUnits) by_unit;
    Vec(OldUnits *) all;
    OldUnits *whole;            /* for a bundle that has no pair; may be NULL */
    const UnitKind *whole_kind; /* if only bundles of this kind upgrade it */
    OldClusters clusters;
    OldUnits *deployed; /* it has no units, and lends its lock to the clusters */
};

/* ---- Planning ---- */

static Units units_of(Arena *arena, Plan plan)
{
    Units units = {0};
    for_each (const Group, group, plan.groups)
        for_each_ptr (Unit, unit, group->units)
            if (!unit->is_skipped)
                vec_push(arena, units, unit);
    return units;
}

static OldUnits *add_old_units(Arena *arena, Previous *previous, Units units, bool is_whole)
{
    OldUnits *old = NEW(arena, OldUnits);
    *old = (OldUnits){.units = units, .is_whole = is_whole, .lock = PTHREAD_MUTEX_INITIALIZER};
    vec_push(arena, previous->all, old);
    return old;
}

static const char *open_revision(Arena *arena, Previous *previous, Units new)
{
    RunOptions *options = &previous->options;
    const Workspace *today = options->workspace;
    const char *commit, *error = history_find_commit(arena, today, options->upgrade_from, &commit);
    if (error)
        return format(arena, "cannot read --upgrade-from %s: there is no such file or folder, and %s",
                      options->upgrade_from, error);
    Differences differences = {0};
    error = history_compare(arena, today, commit, options->paths, &differences);
    if (error)
        return format(arena, "cannot read --upgrade-from %s: %s", options->upgrade_from, error);
    previous->revision = revision_open(arena, today, differences);
    previous->prefix = format(arena, "%s:", options->upgrade_from);
    run_use_files(arena, options, revision_workspace(previous->revision));
    /* The user's values are the same before and after an upgrade, even if the revision lacks them. */
    Str bytes;
    for_each_ptr (Unit, unit, new)
        for_each_ptr (const char, path, unit->helm->values)
            if (tree_type(options->workspace->tree, path) == FILE_MISSING &&
                !tree_read(today->tree, arena, path, &bytes))
                overlay_set(options->overlay, path, bytes);
    return NULL;
}

/* A dump, a file or one chart may be what any bundle upgrades. So may a folder that is laid out differently. */
static void plan_whole(Arena *arena, Previous *previous, Units old, Units new)
{
    if (old.count > 1 && previous->pairs.has_pair)
        return;
    previous->whole = add_old_units(arena, previous, old, true);
    for_each_ptr (Unit, unit, new)
        if (old.count == 1 && unit->kind == old.items[0]->kind && unit->kind->is_rendered)
            previous->whole_kind = unit->kind;
}

Previous *previous_open(Arena *arena, const RunOptions *options, Plan plan, Strings *errors)
{
    const char *named = options->upgrade_from;
    bool is_path = equal(named, "-") || tree_type(options->workspace->tree, named) != FILE_MISSING;
    Previous *previous = NEW(arena, Previous);
    *previous = (Previous){
        .options = *options,
        .digests = {.lock = PTHREAD_MUTEX_INITIALIZER},
        .prefix = "",
        .pairs = {.workspace = options->workspace, .roots = options->paths, .old_root = is_path ? named : NULL}};
    previous->options.digests = &previous->digests;
    Units new = units_of(arena, plan);
    const char *error = is_path ? NULL : open_revision(arena, previous, new);
    if (error) {
        vec_push(arena, *errors, error);
        return NULL;
    }
    if (is_path) {
        previous->options.paths = (Strings){&previous->options.upgrade_from, 1, 1};
        previous->options.config.bundles = (ConfiguredBundles){0};
        previous->options.config.clusters = (ConfiguredClusters){0};
    }
    Plan old_plan = run_plan(arena, &previous->options);
    Units old = units_of(arena, old_plan);
    previous->clusters = (OldClusters){.options = &previous->options, .plan = old_plan, .prefix = previous->prefix};
    if (is_path)
        strings_append(arena, errors, old_plan.errors);
    if (is_path && !old.count) {
        if (!old_plan.errors.count)
            vec_push(arena, *errors, format(arena, "no objects could be read from --upgrade-from %s", named));
        return NULL;
    }
    previous->deployed = add_old_units(arena, previous, (Units){0}, true);
    pairs_index(arena, &previous->pairs, old, new);
    /* Named files are one bundle, whatever they are called. */
    for (size_t i = 0; i < old.count; i++)
        if (!is_path || !old.items[i]->named_files.count)
            typed_set(arena, previous->by_unit, KEY(old.items[i]->path, old.items[i]->kind->name),
                      add_old_units(arena, previous, (Units){old.items + i, 1, 1}, false));
    if (is_path)
        plan_whole(arena, previous, old, new);
    return previous;
}

/* ---- Loading ---- */

static void note_failures(const Previous *previous, const Snapshot *snapshot, Outcome *outcome)
{
    Arena *arena = &outcome->arena;
    /* Nobody can correct a commit of the past. */
    Strings *faults = previous->revision ? &outcome->notices : &outcome->errors;
    for_each_ptr (const char, error, snapshot->errors)
        vec_push(arena, outcome->errors,
                 format(arena, "%s%s", previous->revision ? "in the previous release: " : "", error));
    for_each_ptr (Manifest, manifest, snapshot->manifests) {
        const Problem *problem = stream_first_error(&manifest->stream);
        if (manifest->objects.count)
            outcome_add_text(outcome, &outcome->overwrites,
                             run_overwrites(arena, &previous->options, manifest->source->path));
        if (problem && manifest->faults.count)
            vec_push(arena, *faults,
                     format(arena, "%s:%u: the previous release cannot be parsed: %s", manifest->source->path,
                            source_position(manifest->source, problem->at.range.start).line, problem->message));
    }
}

static const Loaded *load(const Previous *previous, OldUnits *old, const Unit *unit, int release)
{
    Arena *arena = &old->outcome.arena;
    bool reads_release = unit_reads_release(previous->options.workspace->tree, unit);
    Key key = KEY(unit->path, unit->kind->name, copy_text(arena, unit->kind->is_rendered ? unit->name : ""),
                  format(arena, "%s %d", unit->namespace, reads_release ? release : 0));
    Loaded *loaded = typed_get(old->by_key, key);
    if (loaded)
        return loaded;
    loaded = typed_ensure(arena, old->by_key, key);
    vec_push(arena, old->loaded, loaded);
    Snapshot *snapshot = &loaded->snapshot;
    unit_load(snapshot, unit, run_render_options(&previous->options, release));
    if (unit->kind->split && !old->is_whole)
        loaded->parts = pairs_index_parts(&snapshot->arena, &previous->pairs,
                                          unit_parts(&snapshot->arena, unit, snapshot, &(Ledger){0}));
    for_each_ptr (Manifest, manifest, snapshot->manifests)
        manifest->source->path = format(&snapshot->arena, "%s%s", previous->prefix, manifest->source->path);
    note_failures(previous, snapshot, &old->outcome);
    return loaded;
}

static void unload(OldUnits *old)
{
    for_each_ptr (Loaded, loaded, old->loaded)
        snapshot_free(&loaded->snapshot);
    old->loaded.count = 0;
    old->by_key.map = (Map){0};
}

/* An upgrade keeps the namespace, the release name and the values. False if the old unit cannot take them. */
static bool install_alike(Arena *arena, const Previous *previous, Unit *old, const Unit *new)
{
    old->namespace = new->namespace;
    if (old->kind != new->kind || !new->kind->is_rendered)
        return !new->is_variant;
    HelmOptions *helm = arena_copy(arena, new->helm, sizeof *helm);
    old->helm = helm;
    old->name = new->name;
    old->values_guessed = new->values_guessed;
    if (!new->is_variant || !helm->values.count)
        return true;
    /* The values of a chart's own CI change with it. */
    const char *path = path_join(arena, old->path, path_below(helm->values.items[0], new->path));
    helm->values = (Strings){0};
    vec_push(arena, helm->values, path);
    return tree_type(previous->options.workspace->tree, path) == FILE_REGULAR;
}

static OldUnits *find_old_units(const Previous *previous, const Unit *unit)
{
    const Unit *pair = pairs_find_unit(&previous->pairs, unit);
    OldUnits *old = pair ? typed_get(previous->by_unit, KEY(pair->path, pair->kind->name)) : NULL;
    return old ? old : !previous->whole_kind || previous->whole_kind == unit->kind ? previous->whole : NULL;
}

static void add_manifests(Arena *arena, Manifests *manifests, Manifests more)
{
    for_each_ptr (Manifest, manifest, more)
        vec_push(arena, *manifests, manifest);
}

/* Returns the name of what was added, or NULL. */
static const char *add_loaded(Arena *arena, const Previous *previous, const Unit *old, const Loaded *loaded,
                              const Part *new, Manifests *manifests)
{
    if (!loaded->parts.parts.items) {
        add_manifests(arena, manifests, loaded->snapshot.manifests);
        return old->path;
    }
    Parts parts = pairs_find_parts(arena, &previous->pairs, &loaded->parts, new);
    for_each (const Part, part, parts)
        add_manifests(arena, manifests, part->manifests);
    return !parts.count ? NULL : parts.items[0].name ? parts.items[0].name : old->path;
}

PreviousBundle previous_acquire(Previous *previous, Arena *arena, const Unit *unit, const Part *part, int release)
{
    OldUnits *old = find_old_units(previous, unit);
    PreviousBundle bundle = {.held = old, .renders = {.prefix = previous->prefix}};
    if (!old)
        return bundle;
    pthread_mutex_lock(&old->lock);
    Manifests manifests = {0};
    const Snapshot *first = NULL;
    for_each_ptr (Unit, planned, old->units) {
        Unit alike = *planned;
        if (!install_alike(arena, previous, &alike, unit))
            continue;
        const Loaded *loaded = load(previous, old, &alike, release);
        const char *name = add_loaded(arena, previous, planned, loaded, part, &manifests);
        Rendering *rendering = loaded->snapshot.rendering;
        if (name)
            bundle.name =
                old->is_whole ? previous->options.upgrade_from : format(arena, "%s%s", previous->prefix, name);
        if (snapshot_failed(&loaded->snapshot))
            bundle.obstacle = rendering->obstacle ? rendering->obstacle : "it cannot be rendered";
        else if (rendering)
            vec_push(arena, bundle.renders.renderings, rendering);
        first = first ? first : &loaded->snapshot;
    }
    if (!first || !bundle.name)
        return bundle;
    BundleSettings settings = first->settings;
    settings.release = release;
    const Wiring *wiring = wiring_build(bundle_new(arena, manifests, settings), NULL, (Surroundings){0});
    bundle.wiring = wiring->bundle->written.count ? wiring : NULL;
    if (!bundle.wiring && !previous->revision && previous->whole && previous->whole->units.count == old->units.count &&
        !unit->is_variant)
        outcome_add_text(
            &old->outcome, &old->outcome.errors,
            format(arena, "no objects could be read from --upgrade-from %s", previous->options.upgrade_from));
    return bundle;
}

/* A folder of the previous release says nothing of the values and patches that its installs had. */
static bool is_comparable_with_path(const Previous *previous, const Install *install)
{
    const Deployment *deployment = install->deployment;
    const OldUnits *old = find_old_units(previous, &install->unit);
    bool is_as_written = !deployment->is_chart && !deployment->changes.count && !deployment->variables.is_on;
    return old && !deployment->obstacle &&
           (is_as_written || (old->is_whole && !old->units.items[0]->kind->is_rendered));
}

PreviousBundle previous_acquire_deployed(Previous *previous, Arena *arena, const Install *install, const Part *part,
                                         int release)
{
    if (!previous->revision)
        return is_comparable_with_path(previous, install)
                   ? previous_acquire(previous, arena, &install->unit, part, release)
                   : (PreviousBundle){0};
    PreviousBundle bundle = {.held = previous->deployed, .renders = {.prefix = previous->prefix}};
    pthread_mutex_lock(&previous->deployed->lock);
    const Install *old = old_clusters_find(&previous->clusters, install->unit.name, release);
    if (!old || install->snapshot->obstacle)
        return bundle;
    bundle.name = format(arena, "%s%s", previous->prefix, old->deployment->name);
    if (old->snapshot->obstacle || snapshot_failed(old->snapshot)) {
        bundle.obstacle = old->snapshot->obstacle ? old->snapshot->obstacle : "it cannot be rendered";
        return bundle;
    }
    for_each_ptr (Snapshot, step, old->steps)
        vec_push(arena, bundle.renders.renderings, step->rendering);
    BundleSettings settings = old->snapshot->settings;
    settings.release = release;
    bundle.wiring = wiring_build(bundle_new(arena, old->snapshot->manifests, settings), NULL, (Surroundings){0});
    return bundle;
}

void previous_release(PreviousBundle *bundle)
{
    OldUnits *old = bundle->held;
    if (!old)
        return;
    /* What serves one bundle does not stay in memory. The run remembers its render. */
    if (!old->is_whole && !old->units.items[0]->kind->split)
        unload(old);
    pthread_mutex_unlock(&old->lock);
    *bundle = (PreviousBundle){0};
}

void previous_finish(Previous *previous, Outcome *outcome)
{
    old_clusters_free(&previous->clusters);
    for_each_ptr (OldUnits, old, previous->all) {
        unload(old);
        outcome_absorb(outcome, &old->outcome);
    }
    if (previous->revision)
        revision_close(previous->revision);
    arena_free(&previous->digests.arena);
}
