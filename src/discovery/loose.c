#include "discovery/loose.h"

#include "base/path.h"
#include "discovery/alternatives.h"
#include "discovery/catalog_entry.h"
#include "discovery/kustomize_roles.h"
#include "discovery/references.h"
#include "kube/conventions.h"
#include "kube/fields.h"
#include "kube/workload.h"

/* A folder that has a kustomization, or files that one above it lists. */
typedef struct {
    bool holds_only_patches;
} KustomizedFolder;

struct LooseFiles {
    Strings wanted; /* sorted: what lies directly in a named folder is wanted, whatever it looks like */
    Map kustomized_folders;
};

/* What the files of one folder hold. */
typedef struct {
    bool has_server, has_caller;
} Contents;

typedef struct {
    Map contents; /* by folder */
    Arena *arena, *ledger_arena;
    const LooseFiles *details;
    Ledger *ledger;
    bool has_scaffold_server;
} Sorter;

static void note_kustomized(Arena *arena, LooseFiles *details, const char *path, bool holds_patch)
{
    KustomizedFolder *folder = map_get(&details->kustomized_folders, KEY(path));
    bool is_first = !folder;
    folder =
        folder ? folder : map_ensure(arena, &details->kustomized_folders, KEY(copy_text(arena, path)), sizeof *folder);
    folder->holds_only_patches = holds_patch && (is_first || folder->holds_only_patches);
}

const LooseFiles *loose_files_new(Arena *arena, Strings files, const Map *named_folders, Units neighbours)
{
    Arena scratch = {0};
    LooseFiles *details = NEW(arena, LooseFiles);
    for_each_ptr (Unit, unit, neighbours) {
        const Kustomization *kustomization = kustomization_of_unit(unit);
        if (!kustomization)
            continue;
        note_kustomized(arena, details, unit->path, false);
        const Strings lists[] = {kustomization->resources, kustomization->other_files};
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            for_each_ptr (const char, path, lists[i])
                if (path_is_within(path, unit->path))
                    note_kustomized(arena, details, path_folder(&scratch, path), i > 0);
    }
    for_each_ptr (const char, file, files)
        if (map_get(named_folders, KEY(path_folder(&scratch, file))))
            vec_push(arena, details->wanted, file);
    vec_sort(details->wanted, compare_strings);
    arena_free(&scratch);
    return details;
}

static void load(Snapshot *snapshot, const Unit *unit, const RenderOptions *options)
{
    snapshot->finds_catalogs = true;
    snapshot_read_files(snapshot, options, unit->named_files, unit->files);
    snapshot->settings.is_loose = !unit->named_files.count && !unit->is_configured;
}

static bool is_wanted(const Sorter *sorter, const Manifest *manifest)
{
    Strings wanted = sorter->details->wanted;
    return wanted.count &&
           bsearch(&manifest->source->path, wanted.items, wanted.count, sizeof *wanted.items, compare_strings);
}

static bool lies_below_kustomization(const Sorter *sorter, const Manifest *manifest)
{
    for (const char *path = manifest->source->path; !is_one_of(path, ". /");)
        if (map_get(&sorter->details->kustomized_folders, KEY(path = path_folder(sorter->arena, path))))
            return true;
    return false;
}

/* It lacks all that would define an object of its kind. */
static bool is_patch_object(Arena *arena, const Object *object)
{
    /* Nobody notices a faulty apiVersion in a patch that is not used. */
    Object meant = *object;
    meant.group = *object->group ? object->group : kind_info(kind_named(object->kind_name))->group;
    return fields_of(meant.group, meant.kind_name, "definition").count &&
           !fields_collect(arena, &meant, "definition").count;
}

static bool is_patch(Arena *arena, const Manifest *manifest)
{
    for_each_ptr (Object, object, manifest->objects)
        if (!is_patch_object(arena, object))
            return false;
    return manifest->objects.count && !manifest->faults.count;
}

/* A name that is written and empty is left for a script to fill in. */
static bool awaits_name(const Manifest *manifest)
{
    for_each_ptr (Object, object, manifest->objects)
        if (object_name_node(object).kind != NODE_STRING || *object->name)
            return false;
    return manifest->objects.count && !manifest->faults.count;
}

static void note_contents(Sorter *sorter, const Manifest *manifest)
{
    Contents *contents = map_ensure(sorter->arena, &sorter->contents,
                                    KEY(path_folder(sorter->arena, manifest->source->path)), sizeof *contents);
    for (size_t i = 0; i < manifest->objects.count; i++) {
        const Object *object = manifest->objects.items[i];
        bool is_server = object_is_server(object) && !is_patch_object(sorter->arena, object);
        contents->has_server |= is_server;
        sorter->has_scaffold_server |= is_server && name_means(object->namespace, MEANS_SCAFFOLD_NAMESPACE);
        contents->has_caller |= object_calls_server(object) && !is_patch_object(sorter->arena, object);
    }
}

/* What a template will define is not known, but it may be a target that the others lack. */
static Manifest *as_unread(Arena *arena, const Manifest *template)
{
    Manifest *unread = NEW(arena, Manifest);
    *unread = (Manifest){.source = template->source, .unread = {template->unread.items, template->unread.count, 0}};
    for_each_ptr (Object, object, template->objects)
        vec_push(arena, unread->unread, (Unseen){KIND_BIT(object->kind), object->namespace, object->name});
    return unread;
}

static void set_aside(const Sorter *sorter, const Manifest *manifest, Coverage coverage, const char *reason)
{
    ledger_add(sorter->ledger_arena, sorter->ledger, manifest->source->path, coverage, reason);
}

static Nodes called_services(Arena *arena, const Manifest *manifest)
{
    Nodes services = {0};
    for_each_ptr (Object, object, manifest->objects)
        object_called_services(arena, object, &services);
    return services;
}

/* Its webhooks still call the namespace that a generator writes for kustomize to replace, and no pods are there. */
static bool is_generator_output(const Sorter *sorter, const Manifest *manifest)
{
    Nodes services = called_services(sorter->arena, manifest);
    for_each (const Node, service, services)
        if (!name_means(text_at(*service, "namespace"), MEANS_SCAFFOLD_NAMESPACE))
            return false;
    return services.count && !manifest->faults.count && !sorter->has_scaffold_server && !is_wanted(sorter, manifest);
}

/* With no pods beside it, nothing else tells what a file of webhooks is for. */
static bool is_test_data(const Sorter *sorter, const Manifest *manifest)
{
    const char *stem = text_before(sorter->arena, path_name(manifest->source->path), '.');
    return name_means(stem, MEANS_TEST_FOLDER) && called_services(sorter->arena, manifest).count &&
           !is_wanted(sorter, manifest);
}

/* Returns what stands for the file among the manifests, or NULL. */
static Manifest *sort_found(const Sorter *sorter, Manifest *manifest)
{
    Key folder = KEY(path_folder(sorter->arena, manifest->source->path));
    const KustomizedFolder *kustomized = map_get(&sorter->details->kustomized_folders, folder);
    const Contents *contents = map_get(&sorter->contents, folder);
    bool is_unlisted = kustomized && !(contents->has_server && contents->has_caller);
    if (manifest->is_template || awaits_name(manifest)) {
        set_aside(sorter, manifest, CHECKED_VERSIONS, "an unrendered template");
        return as_unread(sorter->arena, manifest);
    }
    if (!manifest->objects.count && !manifest->faults.count)
        return NULL;
    bool looks_like_patch = is_patch(sorter->arena, manifest);
    if (looks_like_patch ? lies_below_kustomization(sorter, manifest) : is_unlisted && kustomized->holds_only_patches)
        set_aside(sorter, manifest, CHECKED_NOT, "a patch that no kustomization uses");
    else if (looks_like_patch && !is_wanted(sorter, manifest))
        set_aside(sorter, manifest, CHECKED_VERSIONS, "a patch");
    else if (is_unlisted)
        set_aside(sorter, manifest, CHECKED_VERSIONS, "it is next to a kustomization that does not list it");
    else if (!contents->has_server && is_generator_output(sorter, manifest))
        set_aside(sorter, manifest, CHECKED_VERSIONS, "generated output that is not installed directly");
    else if (!contents->has_server && is_test_data(sorter, manifest))
        set_aside(sorter, manifest, CHECKED_VERSIONS, "a test file");
    else
        return manifest;
    return NULL;
}

static Parts split_files(Arena *arena, const Unit *unit, Snapshot *snapshot, Ledger *ledger)
{
    Sorter sorter = {{0}, &snapshot->arena, arena, unit->details, ledger, false};
    for_each_ptr (Manifest, manifest, snapshot->manifests)
        note_contents(&sorter, manifest);
    Manifests manifests = {0};
    for (size_t i = 0; i < snapshot->manifests.count; i++) {
        Manifest *manifest = snapshot->manifests.items[i];
        manifest = i < snapshot->named_count ? manifest : sort_found(&sorter, manifest);
        if (manifest)
            vec_push(sorter.arena, manifests, manifest);
    }
    Parts parts = split_alternatives(sorter.arena, manifests, snapshot->named_count);
    if (!snapshot->settings.is_loose)
        return parts;
    parts.count--;
    split_by_references(sorter.arena, unit->name, parts.items[parts.count], &parts);
    return parts;
}

static void yield(Arena *arena, const Tree *tree, const Unit *unit, const Snapshot *snapshot, Units *more)
{
    (void)tree;
    for (size_t i = 0; snapshot && i < snapshot->catalogs.count; i++)
        catalog_entry_units(arena, unit, snapshot->catalogs.items[i], more);
}

static void account(Arena *arena, const Unit *unit, const Snapshot *snapshot, Ledger *ledger)
{
    (void)unit;
    for (size_t i = 0; snapshot && i < snapshot->catalogs.count; i++)
        if (snapshot->catalogs.items[i]->is_template)
            ledger_add(arena, ledger, snapshot->catalogs.items[i]->path, CHECKED_NOT,
                       "a template from which opm renders a catalog");
}

const UnitKind LOOSE_UNIT = {
    .name = "manifests",
    .reason = "plain manifests",
    .load = load,
    .yield = yield,
    .account = account,
    .split = split_files,
};
