#include "files/revision.h"

#include "base/path.h"

#include <errno.h>
#include <pthread.h>

enum { MOST_LINKS = 40 };

/* A path that is not as the disk has it, or a folder above one. */
typedef struct {
    FileType type;
    const char *blob;
    Str content; /* once it is read */
    Strings names;
    bool hides_disk; /* what the disk has at this path is not part of the commit */
} Member;

typedef struct {
    pthread_mutex_t lock;
    Arena arena;
} Contents;

struct Revision {
    Tree tree;
    Workspace workspace;
    MapOf(Member) members; /* by absolute path */
    Contents *contents;
};

static const Revision *revision_of(const Tree *tree)
{
    return (const Revision *)tree;
}

static Member *member_at(const Revision *revision, const char *path)
{
    return path ? typed_get(revision->members, KEY(path)) : NULL;
}

static const char *read_member(const Revision *revision, Arena *arena, Member *member, Str *bytes)
{
    Contents *contents = revision->contents;
    pthread_mutex_lock(&contents->lock);
    Str content = member->content;
    pthread_mutex_unlock(&contents->lock);
    Arena scratch = {0};
    const char *error = content.data ? NULL : history_read_blob(&scratch, &revision->workspace, member->blob, &content);
    pthread_mutex_lock(&contents->lock);
    if (!error && !member->content.data)
        member->content = (Str){str_copy(&contents->arena, content), content.length};
    pthread_mutex_unlock(&contents->lock);
    *bytes = padded_copy(arena, content);
    error = error ? copy_text(arena, error) : NULL;
    arena_free(&scratch);
    return error;
}

/* As realpath, but a link may have changed, or lead to a file that has. NULL if there is no such file. */
static const char *resolve_from(const Revision *revision, Arena *arena, const char *folder, const char *path,
                                int *links)
{
    const char *at = *path == '/' ? "/" : folder;
    Strings names = split(arena, path, '/');
    for (size_t i = 0; at && i < names.count; i++) {
        const char *next = path_join(arena, at, names.items[i]);
        const Member *above = member_at(revision, at);
        Member *member = member_at(revision, next);
        if (member ? member->type == FILE_MISSING : above && above->hides_disk)
            return NULL;
        Str target = {member ? NULL : file_link_target(arena, next), 0};
        if (member ? member->type == FILE_LINK && read_member(revision, arena, member, &target)
                   : !target.data && file_type(next) == FILE_MISSING)
            return NULL;
        at = !target.data ? next : ++*links > MOST_LINKS ? NULL : resolve_from(revision, arena, at, target.data, links);
    }
    return at;
}

static const char *revision_real_path(const Tree *tree, Arena *arena, const char *path)
{
    Arena scratch = {0};
    const Revision *revision = revision_of(tree);
    const char *real = resolve_from(revision, &scratch, revision->workspace.folder, path, &(int){0});
    real = real ? copy_text(arena, real) : NULL;
    arena_free(&scratch);
    return real;
}

static FileType revision_type(const Tree *tree, const char *path)
{
    Arena scratch = {0};
    const char *real = revision_real_path(tree, &scratch, path);
    const Member *member = member_at(revision_of(tree), real);
    FileType type = member ? member->type : real ? file_type(real) : FILE_MISSING;
    arena_free(&scratch);
    errno = ENOENT;
    return type;
}

static const char *revision_read(const Tree *tree, Arena *arena, const char *path, Str *bytes)
{
    const char *real = revision_real_path(tree, arena, path);
    Member *member = member_at(revision_of(tree), real);
    if (!member)
        return real ? file_read(arena, real, bytes) : error_text(ENOENT);
    return member->type == FILE_FOLDER ? error_text(EISDIR) : read_member(revision_of(tree), arena, member, bytes);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const FolderEntry *)a)->name, ((const FolderEntry *)b)->name);
}

static const char *revision_list(const Tree *tree, Arena *arena, const char *folder, FolderEntries *entries)
{
    const Revision *revision = revision_of(tree);
    const char *real = revision_real_path(tree, arena, folder);
    const Member *member = member_at(revision, real);
    FolderEntries on_disk = {0};
    *entries = on_disk;
    if (!real || (member && member->type != FILE_FOLDER))
        return error_text(real ? ENOTDIR : ENOENT);
    const char *error = member && member->hides_disk ? NULL : folder_list(arena, real, &on_disk);
    for_each (const FolderEntry, entry, on_disk)
        if (!member_at(revision, path_join(arena, real, entry->name)))
            vec_push(arena, *entries, *entry);
    for (size_t i = 0; member && i < member->names.count; i++) {
        const char *name = member->names.items[i];
        vec_push(arena, *entries, (FolderEntry){name, member_at(revision, path_join(arena, real, name))->type});
    }
    vec_sort(*entries, by_name);
    return member ? NULL : error;
}

/* A program that read a folder of the disk would also see the files that are new in it. */
static bool revision_is_on_disk(const Tree *tree, const char *path)
{
    Arena scratch = {0};
    const Workspace *workspace = &revision_of(tree)->workspace;
    bool is_outside = !path_is_within(workspace_absolute(&scratch, workspace, path), workspace->root);
    arena_free(&scratch);
    return is_outside;
}

/* With the folders above it. */
static Member *restore(Arena *arena, Revision *revision, const char *path, FileType type)
{
    Member *member = typed_ensure(arena, revision->members, KEY(path));
    if (member->type != FILE_MISSING || equal(path, revision->workspace.root)) {
        member->type = type;
        return member;
    }
    Member *folder = restore(arena, revision, path_folder(arena, path), FILE_FOLDER);
    vec_push(arena, folder->names, path_name(path));
    member->type = type;
    member->hides_disk |= folder->hides_disk;
    return member;
}

Revision *revision_open(Arena *arena, const Workspace *workspace, Differences differences)
{
    Revision *revision = NEW(arena, Revision);
    *revision = (Revision){{revision_type, revision_read, revision_list, revision_real_path, revision_is_on_disk},
                           {workspace->folder, workspace->root, &revision->tree},
                           {{0}},
                           NEW(arena, Contents)};
    pthread_mutex_init(&revision->contents->lock, NULL);
    for_each (const Difference, difference, differences)
        if (difference->was == FILE_MISSING)
            typed_ensure(arena, revision->members, KEY(difference->path))->hides_disk = true;
    for_each (const Difference, difference, differences)
        if (difference->was != FILE_MISSING)
            restore(arena, revision, difference->path, difference->was)->blob = difference->blob;
    return revision;
}

const Workspace *revision_workspace(const Revision *revision)
{
    return &revision->workspace;
}

void revision_close(Revision *revision)
{
    arena_free(&revision->contents->arena);
}
