#include "files/git.h"

#include "base/path.h"
#include "base/process.h"
#include "base/watch.h"

enum { TIME_LIMIT_SECONDS = 60 };

/* `words` ends with NULL. */
static ProcessResult run_git(Arena *arena, const char *git, const char *folder, const char *const *words)
{
    static const char *environment[] = {"LC_ALL=C"};
    /* A checkout's own configuration could name a program to run as its file system monitor. */
    const char *const start[] = {git, "-C", folder, "-c", "core.fsmonitor=false"};
    Strings arguments = {0};
    for (size_t i = 0; i < COUNT_OF(start); i++)
        vec_push(arena, arguments, start[i]);
    for (; *words; words++)
        vec_push(arena, arguments, *words);
    return process_run(arena, (Command){arguments, {environment, COUNT_OF(environment), 0}, TIME_LIMIT_SECONDS});
}

static const char *failure_of(Arena *arena, const char *root, ProcessResult result)
{
    if (result.error)
        return format(arena, "git %s", result.error);
    if (str_find(result.errors, "safe.directory"))
        return format(
            arena, "git does not trust %s, which another user owns; if you do, add it to git's safe.directory", root);
    return format(arena, "git says: %s", text_before(arena, result.errors.data, '\n'));
}

/* The paths that a command prints with -z. */
static const char *list_paths(Arena *arena, const char *folder, const char *const *words, Strings *paths)
{
    const char *git = process_find(arena, "git"), *root = repository_around(arena, folder);
    if (!git)
        return "git is not on PATH";
    ProcessResult result = run_git(arena, git, folder, words);
    if (result.error || result.status) {
        /* Where it finds no repository that it can use, `git diff` only prints its usage. */
        ProcessResult probe = run_git(arena, git, folder, (const char *[]){"rev-parse", "--git-dir", NULL});
        return failure_of(arena, root ? root : folder, probe.status ? probe : result);
    }
    for (size_t at = 0; at < result.output.length; at += strlen(result.output.data + at) + 1)
        vec_push(arena, *paths, result.output.data + at);
    return NULL;
}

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
        list_paths(arena, folder, (const char *[]){"ls-files", "-z", "--recurse-submodules", NULL}, &files);
    for_each_ptr (const char, file, files)
        for (const char *path = file; map_add(arena, paths, KEY(path));)
            path = path_folder(arena, path);
    return error;
}

static const char *list_changes(Arena *arena, const Workspace *workspace, const char *range, Strings *paths)
{
    const char *words[] = {
        "diff", "--name-only", "--no-renames", "--no-relative", "--ignore-submodules=dirty", "-z", range, "--", NULL};
    return list_paths(arena, workspace->folder, words, paths);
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
