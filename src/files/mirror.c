#include "files/mirror.h"

#include "base/path.h"

#include <errno.h>

static const char *write_file(Arena *scratch, const Tree *tree, const char *folder, const MirrorFile *file)
{
    /* Cleaned from the root, no path leads out of the folder. */
    const char *path = format(scratch, "%s%s", folder, path_join(scratch, "/", file->path));
    Str bytes = str_of(file->text ? file->text : "");
    const char *error = file->text ? NULL : tree_read(tree, scratch, file->original, &bytes);
    error = error ? error : folder_make(path_folder(scratch, path));
    return error ? error : file_create(path, bytes);
}

bool mirror_is_needed(const Tree *tree, MirrorFiles files)
{
    for_each (const MirrorFile, file, files)
        if (file->text || !tree_is_on_disk(tree, file->original))
            return true;
    return false;
}

const char *mirror_make(Arena *arena, const Tree *tree, MirrorFiles files, TemporaryFolder **folder)
{
    *folder = temporary_folder_make();
    if (!*folder)
        return format(arena, "needs a temporary folder: %s", error_text(errno));
    for_each (const MirrorFile, file, files) {
        Arena scratch = {0};
        const char *error = write_file(&scratch, tree, (*folder)->path, file);
        error = error ? format(arena, "needs a temporary copy of %s: %s", file->original ? file->original : file->path,
                               error)
                      : NULL;
        arena_free(&scratch);
        if (error) {
            temporary_folder_remove(*folder);
            return error;
        }
    }
    return NULL;
}

void mirror_describe(Arena *arena, MirrorFiles files, Strings *description)
{
    for_each (const MirrorFile, file, files) {
        vec_push(arena, *description, file->path);
        vec_push(arena, *description, file->text ? "written" : "copied");
        vec_push(arena, *description, file->text ? file->text : "");
    }
}
