/* A whole run on a repository, with its fixes. No program is started: the input also holds what helm, kustomize and git
 * print. Its first line names options, and each line that starts with `%% ` begins a part:
 *   %% PATH           a file, in which `$LONG` stands for enough text to make the renderers' shortcut pay
 *   %% !NAME WORD...  what that program prints if its command line has all the words
 * A reply that starts with `Error` makes the program fail. */
#include "whole_run.h"

#include "base/path.h"
#include "base/process.h"
#include "files/mirror.h"
#include "run/fix.h"

enum { LONG_TEXT_BYTES = 16 << 10 };

typedef struct {
    Strings words; /* the first is the program */
    Str text;
} Reply;

static Vec(Reply) replies;
static const char *repository;

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return mutate_lines(data, size, room, seed);
}

/* ---- These take the place of base/process.c ---- */

const char *process_find(Arena *arena, const char *name)
{
    return format(arena, "/nonexistent/%s", name);
}

bool process_any_ran_unconfined(void)
{
    return false;
}

static bool is_reply_to(const Reply *reply, Strings arguments)
{
    bool is_reply = reply->words.count && equal(reply->words.items[0], path_name(arguments.items[0]));
    for (size_t i = 1; i < reply->words.count; i++)
        is_reply = is_reply && strings_contain(arguments, reply->words.items[i]);
    return is_reply;
}

ProcessResult process_run(Arena *arena, Command command)
{
    Str text = str_of("Error: no reply");
    for (size_t i = replies.count; i-- > 0;)
        text = is_reply_to(&replies.items[i], command.arguments) ? replies.items[i].text : text;
    /* The errors of the renderers name files by their absolute paths. */
    if (str_starts_with(text, "Error"))
        return (ProcessResult){NULL, 1, padded_copy(arena, text),
                               str_of(replace_all(arena, str_copy(arena, text), "$ROOT", repository))};
    return (ProcessResult){NULL, 0, padded_copy(arena, text), padded_copy(arena, text)};
}

/* ---- The run ---- */

static MirrorFiles read_parts(Arena *arena, Str rest)
{
    Buffer long_text = buffer_new(arena);
    put_repeated(&long_text, 'x', LONG_TEXT_BYTES);
    MirrorFiles files = {0};
    for (Str header; str_next_line(&rest, &header);) {
        if (!str_starts_with(header, "%% "))
            continue;
        const char *name = str_copy(arena, str_slice(header, strlen("%% "), header.length));
        const char *next = str_find(rest, "\n%% ");
        Str text = str_slice(rest, 0, next ? (size_t)(next - rest.data) + 1 : rest.length);
        if (*name == '!')
            vec_push(arena, replies, (Reply){split(arena, name + 1, ' '), text});
        else
            vec_push(arena, files,
                     (MirrorFile){name, NULL, replace_all(arena, str_copy(arena, text), "$LONG", long_text.data)});
    }
    return files;
}

static RunOptions options_from(Arena *arena, Str flags)
{
    RunOptions options = options_for_path(arena, &(Workspace){repository, repository, &DISK}, repository);
    options.since = str_find(flags, "--since") ? "main" : "";
    options.upgrade_from = str_find(flags, "--upgrade-from") ? "v1" : "";
    options.changed_only = str_find(flags, "--changed") != NULL;
    options.fast_path = !str_find(flags, "--no-fast-path");
    options.cache_folder = str_find(flags, "--cache") ? path_join(arena, repository, ".git/cache") : "";
    options.memo = render_memo_new(arena);
    vec_push(arena, options.config.chart_folders, path_join(arena, repository, ".charts"));
    options.charts = chart_store_open(arena, &DISK, options.config.chart_folders);
    return options;
}

static void lint_and_fix(Arena *arena, Str flags)
{
    RunOptions options = options_from(arena, flags);
    Report report = run_lint(arena, &options);
    /* The second run reads what the first has stored. */
    if (*options.cache_folder)
        report = run_lint(arena, &options);
    require_valid_reports(arena, &report);
    FixedFiles fixed = fix_findings(arena, &options, &report);
    for_each_ptr (FixedFile, file, fixed)
        REQUIRE(path_is_within(file->path, repository) && !str_equal(file->before, file->after));
    Buffer diff = buffer_new(arena);
    fix_diff(&diff, fixed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Str rest = fuzz_text(data, size), flags = {"", 0};
    str_next_line(&rest, &flags);
    TemporaryFolder *folder;
    if (!mirror_make(&arena, &DISK, read_parts(&arena, rest), &folder)) {
        repository = folder->path;
        lint_and_fix(&arena, flags);
        temporary_folder_remove(folder);
    }
    memset(&replies, 0, sizeof replies);
    arena_free(&arena);
    return 0;
}
