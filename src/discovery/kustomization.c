/* A kustomization. It does not own its folder: the search goes on below it. */
#include "discovery/kustomize_roles.h"

#include "files/names.h"
#include "render/inflation.h"
#include "render/written_patches.h"

static bool detect(const Listing *listing)
{
    for_each (const FolderEntry, entry, listing->entries)
        if (is_kustomization_name(entry->name))
            return true;
    return false;
}

static void plan(Arena *arena, const Workspace *workspace, Candidates candidates)
{
    Map loaded = {0};
    Candidates readable = {0};
    for_each (const Candidate, candidate, candidates) {
        Unit *unit = candidate->unit;
        KustomizeRole role = {.tree = workspace->tree,
                              .kustomization = kustomization_load(arena, workspace->tree, &loaded, unit->path)};
        unit->details = arena_copy(arena, &role, sizeof role);
        if (role.kustomization) {
            unit->files = kustomization_inputs(arena, role.kustomization);
            vec_push(arena, readable, *candidate);
        } else {
            unit->is_skipped = true;
            unit->reason = "its kustomization is not a file";
        }
    }
    Arena scratch = {0};
    kustomize_assign_roles(&scratch, workspace->tree, readable);
    arena_free(&scratch);
}

/* Some projects generate their chart this way. */
static bool builds_templates(const Snapshot *snapshot)
{
    for_each_ptr (Manifest, manifest, snapshot->manifests)
        for_each_ptr (Object, object, manifest->objects)
            if (object->kind != KIND_OTHER && (contains(object->name, "{{") || contains(object->namespace, "{{")))
                return true;
    return false;
}

static ChartRequests list_missing_charts(Arena *arena, const Unit *unit, const RenderOptions *options)
{
    const KustomizeRole *role = unit->details;
    return inflation_find(arena, options, kustomization_layers(arena, role->kustomization)).missing;
}

static void load(Snapshot *snapshot, const Unit *unit, const RenderOptions *options)
{
    const KustomizeRole *role = unit->details;
    snapshot->settings.may_lack_pods = true;
    snapshot->settings.is_partial = role->is_partial;
    snapshot->settings.feeds_olm = role->feeds_olm;
    snapshot_take_render(snapshot, render_kustomization(&snapshot->arena, role->kustomization, options));
    snapshot->settings.patches = written_patches(snapshot->rendering);
    if (!unit->is_required && builds_templates(snapshot))
        snapshot->no_install = "a kustomization that builds templates, not manifests";
}

static void account_layer(Arena *arena, const Tree *tree, const Kustomization *layer, LedgerEntry resources,
                          Ledger *ledger)
{
    for_each_ptr (const char, path, layer->resources)
        if (tree_type(tree, path) == FILE_REGULAR)
            ledger_add(arena, ledger, path, resources.coverage, resources.reason);
    bool is_built = resources.coverage == CHECKED_FULLY;
    for_each_ptr (const char, path, layer->other_files)
        if (is_manifest_name(path) && tree_type(tree, path) == FILE_REGULAR)
            ledger_add(arena, ledger, path, is_built ? CHECKED_INDIRECTLY : CHECKED_NOT,
                       is_built ? "a kustomization's patch or data" : resources.reason);
}

static void account(Arena *arena, const Unit *unit, const Snapshot *snapshot, Ledger *ledger)
{
    const KustomizeRole *role = unit->details;
    LedgerEntry resources = {.coverage = CHECKED_FULLY};
    if (unit->is_skipped)
        resources = (LedgerEntry){.coverage = role->coverage, .reason = format(arena, "in %s", unit->reason)};
    else if (snapshot && snapshot->no_install)
        resources = (LedgerEntry){.coverage = CHECKED_VERSIONS, .reason = format(arena, "in %s", snapshot->no_install)};
    else if (snapshot && snapshot_failed(snapshot))
        resources = (LedgerEntry){.coverage = CHECKED_VERSIONS, .reason = "in a kustomization that was not built"};
    Arena scratch = {0};
    Kustomizations layers =
        role->kustomization ? kustomization_layers(&scratch, role->kustomization) : (Kustomizations){0};
    for_each_ptr (Kustomization, layer, layers)
        account_layer(arena, role->tree, layer, resources, ledger);
    arena_free(&scratch);
}

const UnitKind KUSTOMIZATION_UNIT = {
    .name = "kustomization",
    .reason = "a kustomization that no other kustomization includes",
    .is_rendered = true,
    .detect = detect,
    .plan = plan,
    .list_missing_charts = list_missing_charts,
    .load = load,
    .account = account,
};
