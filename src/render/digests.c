#include "render/digests.h"

#include "pki/pki.h"

static const char *read_digest(Arena *arena, const Workspace *workspace, const char *path)
{
    Arena scratch = {0};
    Str content = {"", 0};
    const char *error = tree_read(workspace->tree, &scratch, path, &content),
               *real = tree_real_path(workspace->tree, &scratch, path);
    Str parts[] = {str_of(workspace_absolute(&scratch, workspace, path)), str_of(real ? real : ""),
                   str_of(error ? error : ""), error ? str_of("") : content};
    const char *digest = pki_digest(arena, parts, COUNT_OF(parts));
    arena_free(&scratch);
    return digest;
}

static const char *known_digest(Arena *arena, const Workspace *workspace, const char *path, FileDigests *known)
{
    pthread_mutex_lock(&known->lock);
    const char *digest = map_get(&known->by_path, KEY(path));
    pthread_mutex_unlock(&known->lock);
    if (digest)
        return digest;
    digest = read_digest(arena, workspace, path);
    pthread_mutex_lock(&known->lock);
    map_set(&known->arena, &known->by_path, KEY(copy_text(&known->arena, path)), copy_text(&known->arena, digest));
    pthread_mutex_unlock(&known->lock);
    return digest;
}

const char *files_digest(Arena *arena, const Workspace *workspace, Strings paths, FileDigests *known)
{
    Vec(Str) parts = {0};
    for_each_ptr (const char, path, paths)
        vec_push(arena, parts,
                 str_of(known ? known_digest(arena, workspace, path, known) : read_digest(arena, workspace, path)));
    return pki_digest(arena, parts.items, parts.count);
}
