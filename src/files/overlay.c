#include "files/overlay.h"

#include "base/path.h"

static const Overlay *overlay_of(const Tree *tree)
{
    return (const Overlay *)tree;
}

static FileType overlay_type(const Tree *tree, const char *path)
{
    const Overlay *overlay = overlay_of(tree);
    if (overlay_has(overlay, path))
        return FILE_REGULAR;
    return map_get(&overlay->real_paths, KEY(path)) ? FILE_FOLDER : tree_type(overlay->below, path);
}

static const char *overlay_read(const Tree *tree, Arena *arena, const char *path, Str *bytes)
{
    const Str *content = map_get(&overlay_of(tree)->contents, KEY(path));
    if (!content)
        return tree_read(overlay_of(tree)->below, arena, path, bytes);
    *bytes = padded_copy(arena, *content);
    return NULL;
}

static const char *overlay_list(const Tree *tree, Arena *arena, const char *folder, FolderEntries *entries)
{
    return tree_list(overlay_of(tree)->below, arena, folder, entries);
}

static const char *overlay_real_path(const Tree *tree, Arena *arena, const char *path)
{
    const char *real = map_get(&overlay_of(tree)->real_paths, KEY(path));
    return real ? real : tree_real_path(overlay_of(tree)->below, arena, path);
}

static bool overlay_is_on_disk(const Tree *tree, const char *path)
{
    return !overlay_has(overlay_of(tree), path) && tree_is_on_disk(overlay_of(tree)->below, path);
}

Overlay *overlay_new(Arena *arena, const Tree *below)
{
    Overlay overlay = {
        {overlay_type, overlay_read, overlay_list, overlay_real_path, overlay_is_on_disk}, below, arena, {0}, {0}};
    return arena_copy(arena, &overlay, sizeof overlay);
}

void overlay_set(Overlay *overlay, const char *path, Str bytes)
{
    *(Str *)map_ensure(overlay->arena, &overlay->contents, KEY(path), sizeof bytes) = bytes;
}

static const char *add_real_path(Overlay *overlay, const char *path)
{
    Arena *arena = overlay->arena;
    const char *real = tree_real_path(&overlay->tree, arena, path);
    if (real || is_one_of(path, ". /"))
        return real ? real : path;
    real = path_join(arena, add_real_path(overlay, path_folder(arena, path)), path_name(path));
    map_set(arena, &overlay->real_paths, KEY(path), real);
    map_set(arena, &overlay->real_paths, KEY(real), real);
    return real;
}

void overlay_add(Overlay *overlay, const char *path, Str bytes)
{
    overlay_set(overlay, add_real_path(overlay, path), bytes);
    overlay_set(overlay, path, bytes);
}

bool overlay_has(const Overlay *overlay, const char *path)
{
    return map_get(&overlay->contents, KEY(path)) != NULL;
}
