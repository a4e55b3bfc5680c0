#include "discovery/ledger.h"

void ledger_add(Arena *arena, Ledger *ledger, const char *path, Coverage coverage, const char *reason)
{
    vec_push(arena, *ledger, (LedgerEntry){copy_text(arena, path), coverage, reason, false});
}

typedef struct {
    const char *absolute;
    size_t order;
    LedgerEntry entry;
} Sortable;

static int best_first(const void *first, const void *second)
{
    const Sortable *a = first, *b = second;
    int order = strcmp(a->absolute, b->absolute);
    order = order ? order : COMPARE(b->entry.coverage, a->entry.coverage);
    return order ? order : COMPARE(a->order, b->order);
}

void ledger_settle(const Workspace *workspace, Ledger *ledger)
{
    Arena scratch = {0};
    Vec(Sortable) all = {0};
    for_each (const LedgerEntry, entry, *ledger)
        vec_push(&scratch, all, (Sortable){workspace_absolute(&scratch, workspace, entry->path), all.count, *entry});
    vec_sort(all, best_first);
    ledger->count = 0;
    for (size_t i = 0; i < all.count; i++)
        if (!i || !equal(all.items[i].absolute, all.items[i - 1].absolute))
            ledger->items[ledger->count++] = all.items[i].entry;
    arena_free(&scratch);
}

bool ledger_is_example(const LedgerEntry *entry)
{
    return entry->coverage == CHECKED_VERSIONS && !entry->is_folder;
}

bool ledger_has_examples(Ledger ledger)
{
    for_each (const LedgerEntry, entry, ledger)
        if (ledger_is_example(entry))
            return true;
    return false;
}

void ledger_copy_skipped(Arena *arena, Ledger ledger, Ledger *skipped)
{
    for_each (const LedgerEntry, entry, ledger)
        if (entry->coverage != CHECKED_FULLY && entry->reason)
            vec_push(arena, *skipped,
                     (LedgerEntry){copy_text(arena, entry->path), entry->coverage, copy_text(arena, entry->reason),
                                   entry->is_folder});
}

const char *coverage_name(Coverage coverage)
{
    static const char *const names[] = {"nothing", "effects", "versions", "everything"};
    return names[coverage];
}
