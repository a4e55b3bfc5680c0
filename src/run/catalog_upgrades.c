#include "run/catalog_upgrades.h"

#include "base/limits.h"
#include "checks/checks.h"
#include "lint/finish.h"
#include "run/catalog_storage.h"
#include "run/check.h"

#include <inttypes.h>

/* An older bundle that has to be read again. */
typedef struct {
    const UpgradeNode *old;
    KnownStorages dropped; /* what it shows to be stored, and the newer bundle lacks */
    bool is_source;        /* OLM upgrades from it in one step */
} Comparison;

typedef Vec(Comparison) Comparisons;

typedef struct {
    const RunOptions *options;
    Outcome *outcome;
    Arena arena;
    Map reported; /* in the package: the cause, and what the older bundle had */
} Walk;

typedef struct {
    Snapshot snapshot;
    Manifests manifests;
    BundleSettings settings;
    const char *name;
} Reloaded;

/* ---- Which bundles to compare ---- */

static bool may_break(const CatalogRecord *old, const CatalogRecord *new)
{
    for_each (const ObjectDigest, object, old->objects) {
        const ObjectDigest *successor = record_find(new, object->kind, object->name);
        if (successor ? successor->digest != object->digest : object->is_converted)
            return true;
    }
    return false;
}

static Comparison *comparison_with(Arena *arena, Comparisons *comparisons, const UpgradeNode *old)
{
    for_each (Comparison, comparison, *comparisons)
        if (comparison->old == old)
            return comparison;
    vec_push(arena, *comparisons, (Comparison){.old = old});
    return &vec_last(*comparisons);
}

/* Those that show a dropped version come first, since their finding says the most about it. */
static Comparisons plan_comparisons(Arena *arena, const UpgradeNode *node, UpgradeNodes sources,
                                    CarriedVersions dropped)
{
    Comparisons comparisons = {0};
    for_each (const CarriedVersion, version, dropped) {
        Comparison *comparison = comparison_with(arena, &comparisons, version->witness);
        vec_push(arena, comparison->dropped, version->known);
    }
    Map digests = {0};
    for_each_ptr (UpgradeNode, source, sources)
        if (map_add(arena, &digests, KEY(format(arena, "%" PRIx64, source->content->digest))) &&
            may_break(source->content, node->content))
            comparison_with(arena, &comparisons, source)->is_source = true;
    return comparisons;
}

/* ---- Comparing ---- */

static void reload(const RunOptions *options, const Unit *unit, Reloaded *bundle)
{
    int release = options->config.releases.items[0];
    unit_load(&bundle->snapshot, unit, run_render_options(options, release));
    Parts parts = unit_parts(&bundle->snapshot.arena, unit, &bundle->snapshot, &(Ledger){0});
    bundle->manifests = parts.count ? parts.items[0].manifests : (Manifests){0};
    bundle->name = parts.count && parts.items[0].name ? parts.items[0].name : unit->name;
    bundle->settings = bundle_settings(options, unit, &bundle->snapshot, release);
}

static Check *const *checks_of(Arena *arena, const Comparison *comparison)
{
    Check **checks = NEW_ARRAY(arena, Check *, RULE_COUNT);
    for (size_t i = 0; i < RULE_COUNT; i++)
        if (comparison->is_source ? equal(RULES[i].topic, "upgrade") : CHECKS[i] == check_stored_version_dropped)
            checks[i] = CHECKS[i];
    return checks;
}

/* A range skips the same change in every later bundle. It is reported once, in the first. */
static void keep_new_causes(Walk *walk, Lint *lint, Map *of_bundle)
{
    Strings causes = {0};
    size_t kept = 0;
    for_each_ptr (Draft, draft, lint->drafts) {
        if (!draft->labels.count)
            continue;
        const char *cause = format(&walk->arena, "%" PRIx64, lint_lasting_cause(lint, draft));
        if (map_get(of_bundle, KEY(cause)))
            continue;
        vec_push(lint->arena, causes, cause);
        if (map_add(&walk->arena, &walk->reported, KEY(cause, copy_text(&walk->arena, vec_last(draft->labels).text))))
            lint->drafts.items[kept++] = draft;
    }
    lint->drafts.count = kept;
    for_each_ptr (const char, cause, causes)
        map_add(&walk->arena, of_bundle, KEY(cause));
}

static void compare(Walk *walk, const Reloaded *new, const Comparison *comparison, Map *of_bundle)
{
    Reloaded old;
    reload(walk->options, comparison->old->content->unit, &old);
    old.settings.stored = &comparison->dropped;
    Arena arena = {0}, *owner = &walk->outcome->arena;
    const Wiring *previous = wiring_build(bundle_new(&arena, old.manifests, old.settings), NULL, (Surroundings){0});
    Lint lint = {.arena = &arena,
                 .wiring = wiring_build(bundle_new(&arena, new->manifests, new->settings), previous, (Surroundings){0}),
                 .levels = walk->options->config.levels};
    lint_run(&lint, checks_of(&arena, comparison));
    keep_new_causes(walk, &lint, of_bundle);
    if (lint.drafts.count) {
        const char *name = copy_text(owner, new->name);
        lint_finish(owner, &lint, name, name, &walk->outcome->findings);
    }
    arena_free(&arena);
    snapshot_free(&old.snapshot);
}

/* False if there were more comparisons than the limit. */
static bool check_bundle(Walk *walk, const UpgradeNode *node, UpgradeNodes sources, CarriedVersions dropped)
{
    Arena scratch = {0};
    Comparisons comparisons = plan_comparisons(&scratch, node, sources, dropped);
    if (comparisons.count) {
        Reloaded new;
        reload(walk->options, node->content->unit, &new);
        Map of_bundle = {0};
        for (size_t i = 0; i < MIN(comparisons.count, LIMIT_COMPARISONS_PER_BUNDLE); i++)
            compare(walk, &new, &comparisons.items[i], &of_bundle);
        snapshot_free(&new.snapshot);
    }
    arena_free(&scratch);
    return comparisons.count <= LIMIT_COMPARISONS_PER_BUNDLE;
}

size_t check_upgrades(const RunOptions *options, const UpgradeGraph *graph, Outcome *outcome)
{
    Walk walk = {.options = options, .outcome = outcome};
    CarriedVersions *carried = NEW_ARRAY(&walk.arena, CarriedVersions, graph->nodes.count);
    size_t checked = 0;
    for_each_ptr (UpgradeNode, node, graph->nodes) {
        Arena scratch = {0};
        bool is_cut = false;
        UpgradeNodes sources = upgrade_graph_sources(&scratch, graph, node, &is_cut);
        CarriedVersions dropped = {0};
        carried[node->position] = storage_carry(&walk.arena, carried, node, sources, &dropped);
        if (node->is_reported && node->content->has_objects && (!options->latest_only || node == graph->newest)) {
            for_each_ptr (UpgradeNode, source, sources)
                checked += source->content->has_objects;
            if (!check_bundle(&walk, node, sources, dropped) || is_cut)
                outcome_add_text(outcome, options->strict ? &outcome->errors : &outcome->notices,
                                 format(&scratch, "%s: only the newest of the many upgrades to %s were checked",
                                        node->record->unit->path, node->record->name));
        }
        arena_free(&scratch);
    }
    arena_free(&walk.arena);
    return checked;
}
