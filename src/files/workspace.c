#include "files/workspace.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"

enum { GIT_TIME_LIMIT_SECONDS = 60 };

Workspace workspace_find(Arena *arena)
{
    const char *folder = file_real_path(arena, ".");
    Workspace workspace = {folder ? folder : "/", folder ? folder : "/", &DISK};
    for (const char *at = workspace.folder;; at = path_folder(arena, at)) {
        bool is_top = file_type(path_join(arena, at, ".git")) != FILE_MISSING;
        if (is_top)
            workspace.root = at;
        if (is_top || equal(at, "/"))
            return workspace;
    }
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

const char *workspace_changes(Arena *arena, const Workspace *workspace, Changes *changes)
{
    const char *git = process_find(arena, "git"), *from = getenv("PRE_COMMIT_FROM_REF"),
               *to = getenv("PRE_COMMIT_TO_REF");
    if (!git)
        return "--changed needs git, which is not on PATH";
    bool is_range = from && to && *from && *from != '-';
    const char *arguments[] = {git,
                               "diff",
                               "--name-only",
                               "--no-renames",
                               "--no-relative",
                               "-z",
                               is_range ? format(arena, "%s...%s", from, to) : "--cached",
                               "--"};
    ProcessResult result =
        process_run(arena, (Command){{arguments, COUNT_OF(arguments), 0}, {0}, GIT_TIME_LIMIT_SECONDS});
    if (result.error || result.status)
        return format(arena, "--changed needs a git repository: git diff %s",
                      result.error ? result.error : text_before(arena, result.errors.data, '\n'));
    *changes = (Changes){0};
    for (size_t at = 0; at < result.output.length; at += strlen(result.output.data + at) + 1)
        vec_push(arena, changes->paths, path_join(arena, workspace->root, result.output.data + at));
    /* Only a commit sets GIT_INDEX_FILE. pre-commit does not tell its hooks of --all-files, so that is assumed. */
    changes->everything = !is_range && !getenv("GIT_INDEX_FILE") && (!changes->paths.count || getenv("PRE_COMMIT"));
    return NULL;
}
