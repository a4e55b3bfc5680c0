#include "discovery/changed.h"

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "discovery/search.h"

/* Returns how many of the files changed, and with `drop_others` keeps only those. */
static size_t count_changed(Arena *scratch, const Workspace *workspace, const Map *changed, Strings *files,
                            bool drop_others)
{
    size_t count = 0;
    for_each_ptr (const char, path, *files) {
        if (!map_get(changed, KEY(workspace_absolute(scratch, workspace, path))))
            continue;
        if (drop_others)
            files->items[count] = path;
        count++;
    }
    files->count = drop_others ? count : files->count;
    return count;
}

/* A deleted file is in no list any more, so its folder has to tell. */
static bool owns_by_folder(const Unit *unit, const char *folder, const char *path)
{
    if (!path_is_within(path, folder) || unit->kind == UNIT_KUSTOMIZATION || unit->kind == UNIT_EXAMPLES)
        return false;
    return unit->kind != UNIT_PLAIN || (is_manifest_name(path) && file_type(path) == FILE_MISSING);
}

bool unit_keep_changed(Arena *arena, const Workspace *workspace, Unit *unit, const Changes *changes)
{
    Arena scratch = {0};
    Map changed = {0};
    const char *folder = workspace_absolute(arena, workspace, unit->path);
    size_t count = 0;
    for_each_ptr (const char, path, changes->paths) {
        map_add(&scratch, &changed, KEY(path));
        count += owns_by_folder(unit, folder, path);
    }
    Strings values = unit->kind == UNIT_CHART ? unit->helm->values : (Strings){0};
    count += count_changed(&scratch, workspace, &changed, &values, false);
    count += count_changed(&scratch, workspace, &changed, &unit->named_files, false);
    count += count_changed(&scratch, workspace, &changed, &unit->found_files, unit->kind == UNIT_EXAMPLES);
    arena_free(&scratch);
    return count > 0;
}
