#include "cluster/folders.h"

#include "base/path.h"
#include "files/names.h"
#include "kube/manifest.h"
#include "render/kustomization.h"

static bool holds_manifests(const Tree *tree, const char *path)
{
    Arena scratch = {0};
    bool holds = may_hold_manifests(tree_source(tree, &scratch, path)->text);
    arena_free(&scratch);
    return holds;
}

/* Links to folders are not followed. */
static void scan_folder(Arena *arena, const Tree *tree, const char *folder, FolderScan scan, Strings *resources)
{
    FolderEntries entries;
    tree_list(tree, arena, folder, &entries);
    for_each (const FolderEntry, entry, entries) {
        const char *path = path_join(arena, folder, entry->name);
        bool is_folder = entry->type == FILE_FOLDER;
        if (*entry->name == '.' || (is_folder && !scan.recurses) ||
            (is_folder && tree_type(tree, path_join(arena, path, "Chart.yaml")) == FILE_REGULAR))
            continue;
        if (is_folder && !(scan.takes_kustomizations && kustomization_files_in(arena, tree, path).count))
            scan_folder(arena, tree, path, scan, resources);
        else if (is_folder || (path_has_extension(path, scan.extensions) && !is_kustomization_name(entry->name) &&
                               (!is_manifest_name(path) || holds_manifests(tree, path))))
            vec_push(arena, *resources, path);
    }
}

Strings folder_resources(Arena *arena, const Workspace *workspace, const char *folder, FolderScan scan)
{
    Strings resources = {0};
    if (!kustomization_files_in(arena, workspace->tree, folder).count)
        scan_folder(arena, workspace->tree, folder, scan, &resources);
    return resources;
}
