#include "run/cluster_job.h"

#include "base/hash.h"
#include "base/parallel.h"
#include "base/path.h"
#include "cluster/members.h"
#include "files/names.h"
#include "render/helm_run.h"
#include "run/check.h"

/* Past this, a cluster does not wait in memory, and is read back from the cache. */
enum { WAITING_BUDGET_BYTES = 512 << 20 };

/* What is kept of a cluster, in its slot. */
typedef struct {
    Inventories inventories; /* by member */
    Strings unopened;        /* namespaces */
    bool is_reported;
    Outcome outcome;
} Notes;

/* ---- Starting ---- */

static Members linked_members(Arena *arena, const RunOptions *options, const Cluster *cluster, int release)
{
    Members members = members_of(arena, cluster);
    for_each (Member, member, members)
        member->settings = bundle_settings(options, &member->install->unit, member->install->snapshot, release);
    members_link(arena, members);
    return members;
}

/* A change to one install may break any other. */
static bool is_touched(const Changes *changes, const Cluster *cluster)
{
    for_each_ptr (const char, path, cluster->files)
        if (changes_touch_path(changes, path))
            return true;
    for_each_ptr (Install, install, cluster->installs)
        if (install->deployment ? changes_touch_path(changes, install->unit.path)
                                : changes_touch_unit(changes, &install->unit))
            return true;
    return false;
}

static const Identities *names_in(Arena *arena, const Cluster *cluster)
{
    Identities *names = NEW(arena, Identities);
    for_each_ptr (Install, install, cluster->installs)
        if (install->deployment)
            vec_push(arena, *names, hash_text(0, install->deployment->name));
    /* The configuration says that two clusters are apart. */
    if (cluster->entry->is_configured)
        *names = (Identities){NEW(arena, uint64_t), 1, 1};
    identities_settle(names);
    return names;
}

static void take_notes(void *context, ClusterSlot *slot)
{
    const ClusterJobs *clusters = context;
    const RunOptions *options = clusters->context->options;
    Arena scratch = {0}, *arena = &slot->arena;
    Notes *notes = slot->notes = NEW(arena, Notes);
    notes->is_reported = !clusters->changes || is_touched(clusters->changes, &slot->cluster);
    const Identities *names = names_in(arena, &slot->cluster);
    Members members = members_of(&scratch, &slot->cluster);
    for_each (const Member, member, members) {
        const Install *install = member->install;
        BundleSettings settings =
            bundle_settings(options, &install->unit, install->snapshot, options->config.releases.items[0]);
        const Wiring *wiring =
            wiring_build(bundle_new(&scratch, member->part->manifests, settings), NULL, (Surroundings){0});
        Inventory *inventory = job_take_inventory(arena, &install->unit, member->part, wiring);
        inventory->cluster = names;
        vec_push(arena, notes->inventories, inventory);
        job_share_crds(clusters->context, wiring->bundle);
        if (install_is_incomplete(install) && *install->unit.namespace)
            vec_push(arena, notes->unopened, copy_text(arena, install->unit.namespace));
    }
    arena_free(&scratch);
    size_t bytes = cluster_bytes(&slot->cluster);
    if (!notes->is_reported ||
        (*options->cache_folder && atomic_fetch_add(clusters->context->cluster_bytes, bytes) > WAITING_BUDGET_BYTES))
        slot_close(slot);
}

static Takeover takeover_for(ClusterJobs *clusters)
{
    const RunOptions *options = clusters->context->options;
    return (Takeover){run_render_options(options, options->config.releases.items[0]), take_notes, clusters};
}

/* A commit that changes nothing of the kind starts no renderer. */
static bool may_be_touched(const Changes *changes, const Group *group)
{
    bool may = !changes || changes->has_manifests;
    for (size_t i = 0; !may && i < group->units.count; i++)
        may = changes_touch_unit(changes, group->units.items[i]);
    return may;
}

void clusters_start(Arena *arena, ClusterJobs *clusters, Group *group)
{
    Takeover takeover = takeover_for(clusters);
    if (may_be_touched(clusters->changes, group))
        clusters->slots = take_over(arena, group, &takeover);
    for_each_ptr (ClusterSlot, slot, clusters->slots)
        for_each_ptr (const char, namespace, ((const Notes *)slot->notes)->unopened)
            map_add(arena, &clusters->context->unopened, KEY(namespace));
}

void clusters_start_late(Arena *arena, ClusterJobs *clusters, const Group *group, Jobs jobs)
{
    EntryPoints entries = {0};
    Map met = {0}; /* a unit may have a job for each target release */
    for_each_ptr (Job, job, jobs)
        if (job->deploys && map_add(arena, &met, KEY(job->unit->name, job->unit->path, job->unit->kind->name)))
            vec_push(arena, entries, entry_of_unit(arena, clusters->context->options->workspace, group, job->unit));
    Takeover takeover = takeover_for(clusters);
    Group left = *group;
    ClusterSlots late = take_over_from(arena, entries, &left, &takeover);
    for_each_ptr (ClusterSlot, slot, late)
        vec_push(arena, clusters->slots, slot);
    Map is_left = {0};
    for (size_t i = 0; late.count && i < left.units.count; i++)
        map_add(arena, &is_left, KEY(left.units.items[i]->path, left.units.items[i]->kind->name));
    for_each_ptr (Job, job, jobs)
        if (late.count && job->unit->kind->is_rendered && !job->deploys &&
            !map_get(&is_left, KEY(job->unit->path, job->unit->kind->name)))
            job_withdraw(job);
}

bool clusters_are_reported(const ClusterJobs *clusters)
{
    for_each_ptr (ClusterSlot, slot, clusters->slots)
        if (((const Notes *)slot->notes)->is_reported)
            return true;
    return false;
}

void clusters_inventories(Arena *arena, const ClusterJobs *clusters, Inventories *inventories)
{
    for_each_ptr (ClusterSlot, slot, clusters->slots)
        for_each_ptr (const Inventory, inventory, ((const Notes *)slot->notes)->inventories)
            vec_push(arena, *inventories, inventory);
}

/* ---- Checking ---- */

static void account_for_files(const RunOptions *options, const Cluster *cluster, Outcome *outcome)
{
    Map met = {0};
    Arena names = {0};
    for_each_ptr (const char, path, cluster->files) {
        if (!map_add(&names, &met, KEY(path)) || !is_manifest_name(path))
            continue;
        Arena scratch = {0};
        ignores_from_comments(&outcome->arena, tree_source(options->workspace->tree, &scratch, path),
                              &outcome->ignores);
        if (!path_has_extension(path, "json") ||
            may_hold_manifests(tree_source(options->workspace->tree, &scratch, path)->text))
            outcome_add_text(outcome, &outcome->overwrites, run_overwrites(&scratch, options, path));
        arena_free(&scratch);
    }
    arena_free(&names);
}

static void pass_on_messages(const Cluster *cluster, Outcome *outcome)
{
    for_each_ptr (const char, error, cluster->errors)
        outcome_add_text(outcome, &outcome->errors, error);
    for_each_ptr (const char, notice, cluster->notices)
        outcome_add_text(outcome, &outcome->notices, notice);
    for_each_ptr (Install, install, cluster->installs) {
        for_each_ptr (const char, error, install->snapshot->errors)
            outcome_add_text(outcome, &outcome->errors, error);
        outcome_add_text(outcome, &outcome->notices,
                         install->snapshot->rendering ? install->snapshot->rendering->notice : NULL);
    }
}

/* They share their sources, so one thread checks them all. */
static void check_members(const ClusterJobs *clusters, const Cluster *cluster, Notes *notes, int release)
{
    const JobContext *context = clusters->context;
    Outcome *outcome = &notes->outcome;
    Arena scratch = {0};
    Members members = linked_members(&scratch, context->options, cluster, release);
    for (size_t i = 0; i < members.count; i++) {
        const Member *member = &members.items[i];
        const Install *install = member->install;
        if (release != context->options->config.releases.items[0] && install->snapshot->obstacle)
            continue;
        Unit unit = install->unit;
        unit.name = copy_text(&outcome->arena, unit.name);
        unit.path = copy_text(&outcome->arena, unit.path);
        LinkedBundle linked = {.options = context->options,
                               .previous = context->previous,
                               .unit = &unit,
                               .snapshot = install->snapshot,
                               .part = member->part,
                               .release = release,
                               .install = install,
                               .unopened = member->settings.unopened};
        const Inventory *own = i < notes->inventories.count ? notes->inventories.items[i] : NULL;
        bundle_link(&linked, (Surroundings){own ? clusters->siblings : NULL, own, &context->apis, &member->view});
        bundle_check(&linked, outcome);
        bundle_unlink(&linked);
    }
    arena_free(&scratch);
}

static bool reads_release(const Cluster *cluster)
{
    for_each_ptr (Install, install, cluster->installs) {
        const Rendering *first = install->steps.items[0]->rendering;
        if (first && first->helm && first->helm->completion.reads_release)
            return true;
    }
    return false;
}

static void finish_cluster(void *context, size_t index)
{
    const ClusterJobs *clusters = context;
    const RunOptions *options = clusters->context->options;
    ClusterSlot *slot = clusters->slots.items[index];
    Notes *notes = slot->notes;
    for (size_t i = 0; notes->is_reported && i < options->config.releases.count; i++) {
        int release = options->config.releases.items[i];
        if (i && reads_release(&slot->cluster))
            slot_close(slot);
        if (!slot->is_open)
            cluster_open(&slot->cluster, slot->cluster.entry, run_render_options(options, release));
        slot->is_open = true;
        if (!i)
            account_for_files(options, &slot->cluster, &notes->outcome);
        pass_on_messages(&slot->cluster, &notes->outcome);
        check_members(clusters, &slot->cluster, notes, release);
    }
    slot_close(slot);
}

void clusters_finish(ClusterJobs *clusters, const Siblings *siblings, Outcome *outcome)
{
    clusters->siblings = siblings;
    parallel_for(clusters->slots.count, finish_cluster, clusters);
    for_each_ptr (ClusterSlot, slot, clusters->slots)
        outcome_absorb(outcome, &((Notes *)slot->notes)->outcome);
}

void clusters_free(ClusterJobs *clusters)
{
    for_each_ptr (ClusterSlot, slot, clusters->slots)
        slot_free(slot);
}
