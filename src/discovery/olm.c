/* An OLM bundle: manifests/ and metadata/, the manifests folder itself, or a version of the older package layout. */
#include "discovery/unit.h"

#include "base/path.h"
#include "files/names.h"
#include "kube/release.h"

static bool has_both_folders(const Listing *listing)
{
    return listing_has(listing, "manifests") && listing_has(listing, "metadata");
}

static bool detect(const Listing *listing)
{
    if (has_both_folders(listing)) {
        Arena scratch = {0};
        FileType type = tree_type(listing->tree, path_join(&scratch, listing->path, "metadata/annotations.yaml"));
        arena_free(&scratch);
        return type == FILE_REGULAR;
    }
    size_t csv_count = 0;
    for_each (const FolderEntry, entry, listing->entries) {
        csv_count += contains(entry->name, ".clusterserviceversion.");
        if (is_kustomization_name(entry->name))
            return false;
    }
    return csv_count == 1 && (equal(listing->name, "manifests") || is_digit(listing->name[*listing->name == 'v']));
}

static bool reads_entry(const Listing *listing, const char *name)
{
    return !has_both_folders(listing) || is_one_of(name, "manifests metadata");
}

static const char *manifests_folder(Arena *arena, const Tree *tree, const Unit *unit)
{
    const char *folder = path_join(arena, unit->path, "manifests");
    return tree_type(tree, folder) == FILE_FOLDER ? folder : unit->path;
}

/* OLM takes a manifest whatever it is called. */
static const char *list_manifests(Arena *arena, const Tree *tree, const Unit *unit, Strings *files, Ledger *unread)
{
    const char *folder = manifests_folder(arena, tree, unit);
    FolderEntries entries;
    const char *error = tree_list(tree, arena, folder, &entries);
    for_each (const FolderEntry, entry, entries) {
        const char *path = path_join(arena, folder, entry->name);
        bool is_folder = entry->type == FILE_FOLDER;
        if (is_folder || (*entry->name == '.' && is_manifest_name(path)))
            vec_push(arena, *unread, (LedgerEntry){path, CHECKED_NOT, OLM_UNIT.unread_reason, is_folder});
        else if (*entry->name != '.' && !path_has_extension(path, "md txt png svg orig bak") && !ends_with(path, "~"))
            vec_push(arena, *files, path);
    }
    return error;
}

static const char *annotations_file(Arena *arena, const Tree *tree, const Unit *unit)
{
    return path_join(arena, manifests_folder(arena, tree, unit), "../metadata/annotations.yaml");
}

/* The tools of a catalog take these files whatever they are called. */
static Strings list_other_metadata(Arena *arena, const Tree *tree, const Unit *unit)
{
    const char *folder = path_folder(arena, annotations_file(arena, tree, unit));
    FolderEntries entries = {0};
    Strings files = {0};
    tree_list(tree, arena, folder, &entries);
    for_each (const FolderEntry, entry, entries)
        if (entry->type != FILE_FOLDER && !equal(entry->name, "annotations.yaml") && is_manifest_name(entry->name))
            vec_push(arena, files, path_join(arena, folder, entry->name));
    return files;
}

static Strings list_files(Arena *arena, const Tree *tree, const Unit *unit)
{
    Strings files = {0};
    list_manifests(arena, tree, unit, &files, &(Ledger){0});
    vec_push(arena, files, annotations_file(arena, tree, unit));
    strings_append(arena, &files, list_other_metadata(arena, tree, unit));
    return files;
}

static void read_annotations(Snapshot *snapshot, Node annotations)
{
    BundleSettings *settings = &snapshot->settings;
    Node media_type = node_get(annotations, "operators.operatorframework.io.bundle.mediatype.v1");
    settings->is_olm_layout = !starts_with(node_text(media_type), "plain");
    if (node_is(media_type, "registry+v1"))
        settings->olm_media_type = media_type;
    snapshot->olm.package = node_text(node_get(annotations, "operators.operatorframework.io.bundle.package.v1"));
    snapshot->olm.channels = node_get(annotations, "operators.operatorframework.io.bundle.channels.v1");
    settings->olm_annotations = annotations;
    settings->openshift_versions = node_get(annotations, "com.redhat.openshift.versions");
    ReleaseRange range;
    if (release_parse_openshift_range(&snapshot->arena, node_text(settings->openshift_versions), &range))
        settings->last_release = range.last;
}

/* The older layout has no annotations, and a CSV is named PACKAGE.vVERSION by convention. */
static const char *package_by_csv(Snapshot *snapshot)
{
    for_each_ptr (Manifest, manifest, snapshot->manifests)
        for_each_ptr (Object, object, manifest->objects)
            if (object->kind == KIND_CSV)
                return text_before(&snapshot->arena, object->name, '.');
    return "";
}

static void read_declarations(Snapshot *snapshot, const Tree *tree, const Unit *unit)
{
    Arena *arena = &snapshot->arena;
    Strings files = list_other_metadata(arena, tree, unit);
    for_each_ptr (const char, path, files) {
        Node root = tree_first_root(tree, arena, path);
        node_collect(arena, root, "dependencies.*", &snapshot->settings.olm_dependencies);
        node_collect(arena, root, "properties.*", &snapshot->settings.olm_properties);
    }
}

static void load(Snapshot *snapshot, const Unit *unit, const RenderOptions *options)
{
    Arena *arena = &snapshot->arena;
    const Tree *tree = options->workspace->tree;
    Strings files = {0};
    const char *error = list_manifests(arena, tree, unit, &files, &snapshot->unread);
    if (error)
        vec_push(arena, snapshot->errors, format(arena, "cannot read the manifests of %s: %s", unit->path, error));
    for_each (const LedgerEntry, entry, snapshot->unread)
        if (entry->is_folder)
            snapshot->settings.olm_subfolder = path_name(entry->path);
    read_declarations(snapshot, tree, unit);
    snapshot_read_files(snapshot, options, files, (Strings){0});
    read_annotations(snapshot,
                     node_get(tree_first_root(tree, arena, annotations_file(arena, tree, unit)), "annotations"));
    for_each_ptr (Manifest, manifest, snapshot->manifests)
        if (snapshot->settings.is_olm_layout)
            manifest_read_as_olm(arena, manifest);
    if (!*snapshot->olm.package)
        snapshot->olm.package = package_by_csv(snapshot);
}

static void account(Arena *arena, const Unit *unit, const Snapshot *snapshot, Ledger *ledger)
{
    (void)unit;
    for (size_t i = 0; snapshot && i < snapshot->unread.count; i++) {
        vec_push(arena, *ledger, snapshot->unread.items[i]);
        vec_last(*ledger).path = copy_text(arena, vec_last(*ledger).path);
    }
}

const UnitKind OLM_UNIT = {
    .name = "olm",
    .reason = "a folder with the layout of an OLM bundle",
    .stands_alone = true,
    .detect = detect,
    .reads_entry = reads_entry,
    .unread_reason = "in an OLM bundle, but not one of its manifests",
    .list_files = list_files,
    .load = load,
    .account = account,
};
