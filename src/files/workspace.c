#include "files/workspace.h"

#include "base/file.h"
#include "base/path.h"

const char *repository_around(Arena *arena, const char *folder)
{
    for (; file_type(path_join(arena, folder, ".git")) == FILE_MISSING; folder = path_folder(arena, folder))
        if (equal(folder, "/"))
            return NULL;
    return folder;
}

Workspace workspace_find(Arena *arena)
{
    const char *real = file_real_path(arena, "."), *folder = real ? real : "/",
               *root = repository_around(arena, folder);
    return (Workspace){folder, root ? root : folder, &DISK};
}

const char *workspace_absolute(Arena *arena, const Workspace *workspace, const char *path)
{
    return path_join(arena, workspace->folder, path);
}

const char *workspace_from_root(Arena *arena, const Workspace *workspace, const char *path)
{
    if (equal(path, STANDARD_INPUT_NAME))
        return "stdin";
    const char *absolute = workspace_absolute(arena, workspace, path);
    return path_is_within(absolute, workspace->root) ? path_relative(arena, absolute, workspace->root) : absolute;
}
