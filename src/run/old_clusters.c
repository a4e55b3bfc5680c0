#include "run/old_clusters.h"

static void add_install(OldClusters *clusters, const Install *install)
{
    const Snapshot *snapshot = install->snapshot;
    typed_set(&clusters->arena, clusters->by_name, KEY(install->unit.name), install);
    for (size_t i = 0; !snapshot->rendering && i < snapshot->manifests.count; i++) {
        Source *source = snapshot->manifests.items[i]->source;
        source->path = format(&clusters->arena, "%s%s", clusters->prefix, source->path);
    }
}

static void open_all(OldClusters *clusters, int release)
{
    Takeover takeover = {.render = run_render_options(clusters->options, release)};
    for_each (Group, group, clusters->plan.groups) {
        ClusterSlots slots = take_over(&clusters->arena, group, &takeover);
        for_each_ptr (ClusterSlot, slot, slots) {
            vec_push(&clusters->arena, clusters->slots, slot);
            for_each_ptr (Install, install, slot->cluster.installs)
                add_install(clusters, install);
        }
    }
    clusters->is_open = true;
}

const Install *old_clusters_find(OldClusters *clusters, const char *name, int release)
{
    if (!clusters->is_open)
        open_all(clusters, release);
    return typed_get(clusters->by_name, KEY(name));
}

void old_clusters_free(OldClusters *clusters)
{
    for_each_ptr (ClusterSlot, slot, clusters->slots)
        slot_free(slot);
    arena_free(&clusters->arena);
}
