#include "cluster/takeover.h"

#include "base/parallel.h"

/* ---- Opening ---- */

typedef struct {
    const Takeover *takeover;
    ClusterSlots slots;
} Opening;

static void keep_claims(ClusterSlot *slot, const Tree *tree)
{
    Arena *arena = &slot->arena;
    slot->deployed = slot->cluster.deployed;
    for_each_ptr (const char, path, slot->cluster.files)
        vec_push(arena, slot->files, copy_text(arena, path));
    for_each_ptr (Install, install, slot->cluster.installs)
        for_each (const LedgerEntry, entry, install->ledger)
            if (tree_type(tree, entry->path) != FILE_MISSING)
                vec_push(arena, slot->ledger,
                         (LedgerEntry){copy_text(arena, entry->path), entry->coverage,
                                       entry->reason ? copy_text(arena, entry->reason) : NULL, entry->is_folder});
}

static bool is_cluster(const ClusterSlot *slot)
{
    return slot->deployed || slot->cluster.entry->is_configured || slot->cluster.entry->is_late;
}

static void open_slot(void *context, size_t index)
{
    const Opening *opening = context;
    const Takeover *takeover = opening->takeover;
    ClusterSlot *slot = opening->slots.items[index];
    cluster_open(&slot->cluster, slot->cluster.entry, takeover->render);
    slot->is_open = true;
    keep_claims(slot, takeover->render.workspace->tree);
    if (takeover->visit)
        takeover->visit(takeover->context, slot);
}

static ClusterSlots slots_open(Arena *arena, EntryPoints entries, const Takeover *takeover)
{
    Opening opening = {takeover, {0}};
    for_each_ptr (EntryPoint, entry, entries) {
        vec_push(arena, opening.slots, NEW(arena, ClusterSlot));
        vec_last(opening.slots)->cluster.entry = entry;
    }
    parallel_for(entries.count, open_slot, &opening);
    return opening.slots;
}

void slot_close(ClusterSlot *slot)
{
    cluster_free(&slot->cluster);
    slot->is_open = false;
}

void slot_free(ClusterSlot *slot)
{
    slot_close(slot);
    arena_free(&slot->arena);
}

/* ---- Claims ---- */

typedef struct {
    Arena *arena;
    const Workspace *workspace;
    Map files; /* absolute */
    ClusterSlots slots;
} Claims;

static bool is_claimed(const Claims *claims, const char *path)
{
    return map_get(&claims->files, KEY(workspace_absolute(claims->arena, claims->workspace, path))) != NULL;
}

static bool is_part_of_another(const Claims *claims, const EntryPoint *entry)
{
    for_each_ptr (const char, path, entry->key_files)
        if (!is_claimed(claims, path))
            return false;
    return entry->key_files.count && !(entry->units.count && entry->units.items[0]->is_configured);
}

static int by_name(const void *first, const void *second)
{
    return strcmp((*(ClusterSlot *const *)first)->cluster.entry->name,
                  (*(ClusterSlot *const *)second)->cluster.entry->name);
}

/* A cluster has all that one of its parts has, and more. */
static int larger_first(const void *first, const void *second)
{
    const ClusterSlot *a = *(ClusterSlot *const *)first, *b = *(ClusterSlot *const *)second;
    int order = COMPARE(b->cluster.entry->is_configured, a->cluster.entry->is_configured);
    order = order ? order : COMPARE(b->deployed, a->deployed);
    order = order ? order : COMPARE(b->files.count, a->files.count);
    return order ? order : by_name(first, second);
}

static void open_unclaimed(Claims *claims, EntryPoints entries, bool seem_deployed, const Takeover *takeover)
{
    Arena *arena = claims->arena;
    EntryPoints due = {0};
    for_each_ptr (EntryPoint, entry, entries)
        if (entry->seems_deployed == seem_deployed && !is_part_of_another(claims, entry))
            vec_push(arena, due, entry);
    ClusterSlots slots = slots_open(arena, due, takeover);
    vec_sort(slots, larger_first);
    for_each_ptr (ClusterSlot, slot, slots) {
        if (!is_cluster(slot) || is_part_of_another(claims, slot->cluster.entry)) {
            slot_free(slot);
            continue;
        }
        vec_push(arena, claims->slots, slot);
        for_each_ptr (const char, path, slot->files)
            map_add(arena, &claims->files, KEY(workspace_absolute(arena, claims->workspace, path)));
    }
}

static Strings unclaimed_among(const Claims *claims, Strings files)
{
    Strings left = {0};
    for_each_ptr (const char, path, files)
        if (!is_claimed(claims, path))
            vec_push(claims->arena, left, path);
    return left;
}

static bool is_in_entry(const Claims *claims, const Unit *unit)
{
    for_each_ptr (ClusterSlot, slot, claims->slots)
        for_each_ptr (Unit, member, slot->cluster.entry->units)
            if (member->kind == unit->kind && member->helm == unit->helm && equal(member->path, unit->path))
                return true;
    return false;
}

/* NULL if nothing is left of it. The user may name one more way to install what a cluster installs. */
static Unit *what_is_left(const Claims *claims, Unit *unit)
{
    if (unit->is_configured || (unit->kind == &CHART_UNIT && helm_options_give_values(unit->helm)))
        return is_in_entry(claims, unit) ? NULL : unit;
    if (!unit->kind->detect) {
        unit = arena_copy(claims->arena, unit, sizeof *unit);
        unit->files = unclaimed_among(claims, unit->files);
        unit->named_files = unclaimed_among(claims, unit->named_files);
        return unit->files.count || unit->named_files.count ? unit : NULL;
    }
    return is_claimed(claims, unit_main_file(claims->arena, unit)) ? NULL : unit;
}

ClusterSlots take_over_from(Arena *arena, EntryPoints entries, Group *group, const Takeover *takeover)
{
    Claims claims = {.arena = arena, .workspace = takeover->render.workspace};
    open_unclaimed(&claims, entries, false, takeover);
    open_unclaimed(&claims, entries, true, takeover);
    vec_sort(claims.slots, by_name);
    Units left = {0};
    for (size_t i = 0; claims.slots.count && i < group->units.count; i++) {
        Unit *unit = what_is_left(&claims, group->units.items[i]);
        if (unit)
            vec_push(arena, left, unit);
    }
    group->units = claims.slots.count ? left : group->units;
    return claims.slots;
}

ClusterSlots take_over(Arena *arena, Group *group, const Takeover *takeover)
{
    return take_over_from(arena, entries_find(arena, takeover->render.workspace, group), group, takeover);
}
