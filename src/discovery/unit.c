#include "discovery/unit.h"

const UnitKind *const FOLDER_KINDS[] = {&CHART_UNIT, &OLM_UNIT, &KUSTOMIZATION_UNIT, NULL};

bool listing_has(const Listing *listing, const char *name)
{
    for_each (const FolderEntry, entry, listing->entries)
        if (equal(entry->name, name))
            return true;
    return false;
}

Strings unit_files(Arena *arena, const Tree *tree, const Unit *unit)
{
    Strings files = unit->kind->list_files ? unit->kind->list_files(arena, tree, unit) : (Strings){0};
    strings_append(arena, &files, unit->named_files);
    strings_append(arena, &files, unit->files);
    return files;
}

void unit_load(Snapshot *snapshot, const Unit *unit, RenderOptions options)
{
    options.namespace = *unit->namespace ? unit->namespace : options.namespace;
    *snapshot = (Snapshot){.settings = {.namespace = options.namespace, .guessed_release_name = ""}};
    unit->kind->load(snapshot, unit, &options);
}

bool unit_reads_release(const Tree *tree, const Unit *unit)
{
    return unit->kind->reads_release && unit->kind->reads_release(tree, unit);
}

Parts unit_parts(Arena *arena, const Unit *unit, Snapshot *snapshot, Ledger *ledger)
{
    if (unit->kind->account)
        unit->kind->account(arena, unit, snapshot, ledger);
    if (unit->kind->split)
        return unit->kind->split(arena, unit, snapshot, ledger);
    Parts parts = {0};
    if (!snapshot->no_install)
        vec_push(&snapshot->arena, parts, (Part){.manifests = snapshot->manifests});
    return parts;
}
