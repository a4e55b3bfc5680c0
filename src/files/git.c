#include "files/git.h"

#include "base/path.h"
#include "base/watch.h"
#include "files/git_run.h"

const char *git_tracked_paths(Arena *arena, const char *folder, Map *paths)
{
    Strings files = {0};
    const char *root = repository_around(arena, folder);
    if (!root)
        return NULL;
    /* The answer rests on the index, which is elsewhere in a linked work tree, in a hook, and for submodules. */
    if (file_type(path_join(arena, root, ".git/index")) != FILE_REGULAR || getenv("GIT_INDEX_FILE") ||
        getenv("GIT_DIR") || file_type(path_join(arena, root, ".gitmodules")) != FILE_MISSING)
        watch_spoil();
    const char *error =
        git_list(arena, folder, (const char *[]){"ls-files", "-z", "--recurse-submodules", NULL}, &files);
    for_each_ptr (const char, file, files)
        for (const char *path = file; map_add(arena, paths, KEY(path));)
            path = path_folder(arena, path);
    return error;
}

static const char *list_changes(Arena *arena, const Workspace *workspace, const char *range, Strings *paths)
{
    const char *words[] = {
        "diff", "--name-only", "--no-renames", "--no-relative", "--ignore-submodules=dirty", "-z", range, "--", NULL};
    return git_list(arena, workspace->folder, words, paths);
}

const char *git_changes(Arena *arena, const Workspace *workspace, GitChanges *changes)
{
    const char *from = getenv("PRE_COMMIT_FROM_REF"), *to = getenv("PRE_COMMIT_TO_REF");
    bool is_range = from && to && *from && *from != '-';
    const char *range = is_range ? format(arena, "%s...%s", from, to) : "--cached";
    *changes = (GitChanges){0};
    const char *error = list_changes(arena, workspace, range, &changes->paths);
    /* A shallow clone or unrelated histories have no merge base. pre-commit then compares the two ends. */
    if (error && is_range)
        error = list_changes(arena, workspace, format(arena, "%s..%s", from, to), &changes->paths);
    if (error && is_range)
        return format(arena, "--changed cannot compare %s with %s: %s", from, to, error);
    if (error)
        return format(arena, "--changed needs a git repository: %s", error);
    for (size_t i = 0; i < changes->paths.count; i++)
        changes->paths.items[i] = path_join(arena, workspace->root, changes->paths.items[i]);
    /* Only a commit sets GIT_INDEX_FILE. pre-commit does not tell its hooks of --all-files, so that is assumed. */
    changes->everything = !is_range && !getenv("GIT_INDEX_FILE") && (!changes->paths.count || getenv("PRE_COMMIT"));
    return NULL;
}

Strings git_remotes(Arena *arena, const char *root)
{
    Strings entries = {0}, urls = {0};
    watch_note(path_join(arena, root, ".git/config"));
    if (file_type(path_join(arena, root, ".git")) != FILE_MISSING)
        git_list(arena, root, (const char *[]){"config", "-z", "--get-regexp", "^remote\\..*\\.url$", NULL}, &entries);
    for_each_ptr (const char, entry, entries)
        vec_push(arena, urls, text_after(entry, '\n'));
    return urls;
}
