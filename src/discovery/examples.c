/* Samples, docs, and the other manifests that no bundle installs. They are checked for API versions only. */
#include "discovery/plan.h"

static void load(Snapshot *snapshot, const Unit *unit, const RenderOptions *options)
{
    snapshot_read_files(snapshot, options, unit->named_files, unit->files);
    snapshot->settings.examples_only = true;
    snapshot->settings.is_named = !unit->files.count;
}

const UnitKind EXAMPLES_UNIT = {
    .name = "examples",
    .reason = "samples, docs and fragments, checked only for API versions",
    .load = load,
};

const Unit *group_examples(Arena *arena, const Group *group, Ledger ledger)
{
    Unit unit = {.kind = &EXAMPLES_UNIT,
                 .path = group->path,
                 .reason = EXAMPLES_UNIT.reason,
                 .namespace = "",
                 .named_files = group->named_pages};
    for_each (const LedgerEntry, entry, ledger)
        if (ledger_is_example(entry))
            vec_push(arena, unit.files, entry->path);
    if (!unit.files.count && !unit.named_files.count)
        return NULL;
    unit.name = format(arena, "%s (examples)", group->path);
    return arena_copy(arena, &unit, sizeof unit);
}
