#include "run/previous.h"

#include <pthread.h>

struct Previous {
    pthread_mutex_t lock;
    Arena *owner;
    Arena arena; /* under the lock, like all below */
    const RunOptions *options;
    Units units;
    Map by_key;
    Vec(Snapshot *) snapshots;
    bool is_empty;
};

Previous *previous_new(Arena *arena, const RunOptions *options, Units units)
{
    Previous *previous = NEW(arena, Previous);
    *previous = (Previous){.lock = PTHREAD_MUTEX_INITIALIZER, .owner = arena, .options = options, .units = units};
    return previous;
}

static const Snapshot *snapshot_of(Previous *previous, size_t index, const char *namespace, int release)
{
    Arena *arena = &previous->arena;
    Unit unit = *previous->units.items[index];
    const RunOptions *options = previous->options;
    unit.namespace = namespace;
    bool *reads_release = map_get(&previous->by_key, KEY(unit.path, unit.kind->name));
    if (!reads_release) {
        reads_release = map_ensure(arena, &previous->by_key, KEY(unit.path, unit.kind->name), sizeof *reads_release);
        *reads_release = unit_reads_release(options->workspace->tree, &unit);
    }
    Key key = KEY(unit.path, unit.kind->name, namespace, format(arena, "%d", *reads_release ? release : 0));
    Snapshot *snapshot = map_get(&previous->by_key, key);
    if (!snapshot) {
        snapshot = map_ensure(arena, &previous->by_key, key, sizeof *snapshot);
        unit_load(snapshot, &unit, run_render_options(options, release));
        vec_push(arena, previous->snapshots, snapshot);
    }
    return snapshot;
}

const Wiring *previous_acquire(Previous *previous, Arena *arena, const char *namespace, int release)
{
    pthread_mutex_lock(&previous->lock);
    Manifests manifests = {0};
    BundleSettings settings = snapshot_of(previous, 0, namespace, release)->settings;
    settings.release = release;
    for (size_t i = 0; i < previous->units.count; i++) {
        const Snapshot *snapshot = snapshot_of(previous, i, namespace, release);
        for_each_ptr (Manifest, manifest, snapshot->manifests)
            vec_push(arena, manifests, manifest);
    }
    const Wiring *wiring = wiring_build(bundle_new(arena, manifests, settings), NULL, (Surroundings){0});
    previous->is_empty |= !wiring->bundle->written.count;
    return wiring;
}

void previous_release(Previous *previous)
{
    pthread_mutex_unlock(&previous->lock);
}

static void add_errors(const Previous *previous, const Snapshot *snapshot, Strings *errors, Strings *overwrites)
{
    Arena *owner = previous->owner;
    for_each_ptr (const char, error, snapshot->errors)
        vec_push(owner, *errors, copy_text(owner, error));
    for_each_ptr (Manifest, manifest, snapshot->manifests) {
        const Problem *problem = stream_first_error(&manifest->stream);
        const char *overwrite =
            manifest->objects.count ? run_overwrites(owner, previous->options, manifest->source->path) : NULL;
        if (overwrite)
            vec_push(owner, *overwrites, overwrite);
        if (problem && manifest->faults.count)
            vec_push(owner, *errors,
                     format(owner, "%s:%u: the previous release does not parse: %s", manifest->source->path,
                            source_position(manifest->source, problem->at.range.start).line, problem->message));
    }
}

void previous_finish(Previous *previous, Strings *errors, Strings *overwrites)
{
    for_each_ptr (Snapshot, snapshot, previous->snapshots) {
        add_errors(previous, snapshot, errors, overwrites);
        snapshot_free(snapshot);
    }
    if (previous->is_empty)
        vec_push(previous->owner, *errors,
                 format(previous->owner, "no objects could be read from --upgrade-from %s",
                        previous->options->upgrade_from));
    arena_free(&previous->arena);
}
