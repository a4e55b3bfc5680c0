#include "discovery/changed.h"

#include "base/path.h"
#include "files/names.h"

static void add_folders_above(Arena *arena, Map *folders, const char *path)
{
    while (!equal(path, "/") && map_add(arena, folders, KEY(path = path_folder(arena, path))))
        continue;
}

Changes *changes_index(Arena *arena, const Workspace *workspace, Strings paths)
{
    Changes *changes = NEW(arena, Changes);
    changes->workspace = workspace;
    for_each_ptr (const char, path, paths) {
        map_add(arena, &changes->paths, KEY(path));
        changes->has_manifests |= is_manifest_name(path) || is_helmfile_name(path);
        add_folders_above(arena, &changes->folders, path);
        if (is_manifest_name(path) && tree_type(workspace->tree, path) == FILE_MISSING)
            add_folders_above(arena, &changes->lost_manifests, path);
        for (const char *gone = path; !equal(gone, "/") && tree_type(workspace->tree, gone) == FILE_MISSING;)
            map_add(arena, &changes->lost_files, KEY(gone = path_folder(arena, gone)));
    }
    return changes;
}

static bool is_or_lies_below(Arena *scratch, const Map *paths, const char *path)
{
    while (!map_get(paths, KEY(path)) && !equal(path, "/"))
        path = path_folder(scratch, path);
    return map_get(paths, KEY(path)) != NULL;
}

static bool touches(const Changes *changes, const char *path, bool or_loses_neighbour)
{
    Arena scratch = {0};
    const char *ways[] = {workspace_absolute(&scratch, changes->workspace, path),
                          tree_real_path(changes->workspace->tree, &scratch, path)};
    bool is_touched = false;
    for (size_t i = 0; i < COUNT_OF(ways) && ways[i]; i++)
        is_touched |= is_or_lies_below(&scratch, &changes->paths, ways[i]) ||
                      map_get(&changes->folders, KEY(ways[i])) ||
                      (or_loses_neighbour && map_get(&changes->lost_files, KEY(path_folder(&scratch, ways[i]))));
    arena_free(&scratch);
    return is_touched;
}

bool changes_touch_path(const Changes *changes, const char *path)
{
    return touches(changes, path, false);
}

/* A deleted file is in no list any more, so its folder has to tell. A kustomization still names it. */
bool changes_touch_unit(const Changes *changes, const Unit *unit)
{
    Arena scratch = {0};
    bool owns_folder = unit->kind->reads_entry != NULL;
    bool is_touched =
        owns_folder ? changes_touch_path(changes, unit->path)
                    : !unit->kind->detect && map_get(&changes->lost_manifests,
                                                     KEY(workspace_absolute(&scratch, changes->workspace, unit->path)));
    Strings files = unit_files(&scratch, changes->workspace->tree, unit);
    for (size_t i = 0; i < files.count && !is_touched; i++)
        is_touched = touches(changes, files.items[i], owns_folder);
    arena_free(&scratch);
    return is_touched;
}
