#include "files/git_run.h"

#include "base/process.h"
#include "files/workspace.h"

enum { TIME_LIMIT_SECONDS = 60 };

static ProcessResult start_git(Arena *arena, const char *git, const char *folder, const char *const *words)
{
    /* A partial clone would fetch the objects that it lacks. */
    static const char *environment[] = {"LC_ALL=C", "GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1"};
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
        return format(arena,
                      "git does not trust %s, which another user owns; if you trust it, add it to git's safe.directory",
                      root);
    return format(arena, "git says: %s", text_before(arena, result.errors.data, '\n'));
}

const char *git_run(Arena *arena, const char *folder, const char *const *words, Str *output)
{
    const char *git = process_find(arena, "git"), *root = repository_around(arena, folder);
    *output = str_of("");
    if (!git)
        return "git is not on PATH";
    ProcessResult result = start_git(arena, git, folder, words);
    if (result.error || result.status) {
        /* Where it finds no repository that it can use, `git diff` only prints its usage. */
        ProcessResult probe = start_git(arena, git, folder, (const char *[]){"rev-parse", "--git-dir", NULL});
        return failure_of(arena, root ? root : folder, probe.status ? probe : result);
    }
    *output = result.output;
    return NULL;
}

const char *git_list(Arena *arena, const char *folder, const char *const *words, Strings *items)
{
    Str output;
    const char *error = git_run(arena, folder, words, &output);
    for (size_t at = 0; at < output.length; at += strlen(output.data + at) + 1)
        vec_push(arena, *items, output.data + at);
    return error;
}
