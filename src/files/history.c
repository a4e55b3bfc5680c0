#include "files/history.h"

#include "base/path.h"
#include "base/watch.h"
#include "files/git_run.h"
#include "files/gitignore.h"

static const char *ask(Arena *arena, const Workspace *workspace, const char *const *words, const char **answer)
{
    Str output;
    const char *error = git_run(arena, workspace->root, words, &output);
    *answer = str_copy(arena, str_trim(output));
    return error;
}

/* Why git found no commit: it cannot be used here, or the clone lacks history. */
static const char *explain(Arena *arena, const Workspace *workspace, const char *fault, const char *shallow_remedy)
{
    const char *is_shallow;
    const char *error =
        ask(arena, workspace, (const char *[]){"rev-parse", "--is-shallow-repository", NULL}, &is_shallow);
    if (error || !equal(is_shallow, "true"))
        return error ? error : fault;
    return format(arena,
                  "%s, and this clone is shallow; run `%s`, or clone with `fetch-depth: 0` on GitHub and `GIT_DEPTH: "
                  "0` on GitLab",
                  fault, shallow_remedy);
}

const char *history_find_commit(Arena *arena, const Workspace *workspace, const char *name, const char **commit)
{
    watch_spoil();
    /* In two steps, since `:/text` would take a suffix as part of its text. */
    const char *object;
    if (*name != '-' && !ask(arena, workspace, (const char *[]){"rev-parse", "--verify", name, NULL}, &object) &&
        !ask(arena, workspace, (const char *[]){"rev-parse", "--verify", format(arena, "%s^{commit}", object), NULL},
             commit) &&
        is_alnum(**commit))
        return NULL;
    return explain(arena, workspace, "git has no commit, branch or tag with that name",
                   "git fetch --unshallow --tags origin '+refs/heads/*:refs/remotes/origin/*'");
}

const char *history_find_merge_base(Arena *arena, const Workspace *workspace, const char *name, const char **commit)
{
    const char *other, *error = history_find_commit(arena, workspace, name, &other);
    if (error || !ask(arena, workspace, (const char *[]){"merge-base", other, "HEAD", NULL}, commit))
        return error;
    return explain(arena, workspace, "it has no merge base with HEAD", "git fetch --unshallow");
}

/* Each entry is `:OLD-MODE NEW-MODE OLD-BLOB NEW-BLOB STATUS`, and then its path. */
static void add_entries(Arena *arena, const Workspace *workspace, Strings raw, Differences *differences)
{
    for (size_t i = 0; i + 1 < raw.count; i += 2) {
        Strings fields = split(arena, raw.items[i], ' ');
        FileType was = starts_with(raw.items[i], ":10")   ? FILE_REGULAR
                       : starts_with(raw.items[i], ":12") ? FILE_LINK
                                                          : FILE_MISSING;
        if (fields.count > 2)
            vec_push(arena, *differences,
                     (Difference){path_join(arena, workspace->root, raw.items[i + 1]), was, fields.items[2]});
    }
}

static bool is_ignored_and_new(Arena *arena, const Workspace *workspace, const char *commit, const char *path)
{
    const char *name = format(arena, "%s:%s", commit, path_relative(arena, path, workspace->root)), *unused;
    return path_is_within(path, workspace->root) && !equal(path, workspace->root) &&
           gitignore_covers(arena, workspace->root,
                            file_type(path) == FILE_FOLDER ? path_join(arena, path, "any.yaml") : path) &&
           ask(arena, workspace, (const char *[]){"cat-file", "-e", name, NULL}, &unused);
}

const char *history_compare(Arena *arena, const Workspace *workspace, const char *commit, Strings named,
                            Differences *differences)
{
    /* `git diff` would refresh the index. Without that, only a search of the lines leaves out a file that was merely
     * touched. */
    const char *modified[] = {
        "diff-index", "-z", "--diff-filter=M", "--text", "-G^", "--ignore-submodules=dirty", commit, "--", NULL};
    const char *others[] = {"diff-index", "-z", "--diff-filter=m", "--ignore-submodules=dirty", commit, "--", NULL};
    const char *untracked[] = {
        "ls-files", "-z", "--others", "--exclude-standard", "--directory", "--no-empty-directory", NULL};
    Strings raw = {0}, added = {0};
    const char *error = git_list(arena, workspace->root, modified, &raw);
    error = error ? error : git_list(arena, workspace->root, others, &raw);
    error = error ? error : git_list(arena, workspace->root, untracked, &added);
    add_entries(arena, workspace, raw, differences);
    for_each_ptr (const char, path, named)
        if (is_ignored_and_new(arena, workspace, commit, workspace_absolute(arena, workspace, path)))
            vec_push(arena, added, workspace_absolute(arena, workspace, path));
    for_each_ptr (const char, path, added)
        vec_push(arena, *differences, (Difference){path_join(arena, workspace->root, path), FILE_MISSING, NULL});
    return error;
}

const char *history_read_blob(Arena *arena, const Workspace *workspace, const char *blob, Str *bytes)
{
    return git_run(arena, workspace->root, (const char *[]){"cat-file", "blob", blob, NULL}, bytes);
}

const char *history_find_hunks(Arena *arena, const Workspace *workspace, const char *commit, const char *path,
                               Hunks *hunks)
{
    const char *only = format(arena, ":(literal)%s", path_relative(arena, path, workspace->root));
    Str patch;
    const char *error = git_run(arena, workspace->root,
                                (const char *[]){"diff-index", "--text", "-U0", commit, "--", only, NULL}, &patch);
    /* @@ -OLD,COUNT +NEW,COUNT @@, where a count of 1 is left out. */
    for (Str line; str_next_line(&patch, &line);) {
        const char *plus = str_starts_with(line, "@@ -") ? str_find(line, " +") : NULL;
        char *end;
        if (!plus)
            continue;
        Hunk hunk = {(uint32_t)strtoul(plus + 2, &end, 10), 1};
        if (*end == ',')
            hunk.count = (uint32_t)strtoul(end + 1, NULL, 10);
        vec_push(arena, *hunks, hunk);
    }
    return error;
}
