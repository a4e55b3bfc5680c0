#include "source/cache.h"

#include "base/file.h"
#include "base/path.h"
#include "kube/secrets.h"
#include "pki/pki.h"
#include "source/redact.h"

#include <sys/stat.h>
#include <unistd.h>

/* An entry's first line says what follows it. A change to the redaction needs a new number here. */
static const char OUTPUT_HEADER[] = "# hooklint cache 1: output\n", FAILURE_HEADER[] = "# hooklint cache 1: failure\n";

enum { KEPT_SECONDS = 30 * 24 * 3600, LONGEST_COMPLAINT = 2000 };

const char *cache_default_folder(Arena *arena)
{
    const char *own = getenv("HOOKLINT_CACHE_DIR"), *shared = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (own && *own)
        return own;
    if (shared && *shared == '/')
        return path_join(arena, shared, "hooklint");
    return home && *home == '/' ? path_join(arena, home, ".cache/hooklint") : "";
}

static const char *entry_path(Rendering *rendering, const RenderOptions *options, const RenderJob *job)
{
    Arena scratch = {0};
    Vec(Str) parts = {0};
    struct stat program = {0};
    stat(job->program, &program);
    vec_push(&scratch, parts,
             str_of(format(&scratch, "%s %lld %lld", job->program, (long long)program.st_size,
                           (long long)program.st_mtime)));
    for_each_ptr (const char, setting, job->settings)
        vec_push(&scratch, parts, str_of(setting));
    for_each_ptr (const char, path, rendering->inputs) {
        Str content = str_of("unreadable");
        file_read(&scratch, path, &content);
        vec_push(&scratch, parts, str_of(workspace_absolute(&scratch, options->workspace, path)));
        vec_push(&scratch, parts, content);
    }
    const char *path =
        path_join(rendering->arena, options->cache_folder, pki_digest(&scratch, parts.items, parts.count));
    arena_free(&scratch);
    return path;
}

static void drop_old_entries(Arena *scratch, const char *folder)
{
    FolderEntries entries;
    folder_list(scratch, folder, &entries);
    for_each (const FolderEntry, entry, entries) {
        struct stat status;
        const char *path = path_join(scratch, folder, entry->name);
        if (strspn(entry->name, "0123456789abcdef") == 64 && !entry->name[64] && stat(path, &status) == 0 &&
            status.st_mtime < time(NULL) - KEPT_SECONDS)
            unlink(path);
    }
}

/* A cache that cannot be written only costs time. */
static void store(const char *path, const char *header, Str content)
{
    Arena scratch = {0};
    Buffer entry = buffer_new(&scratch);
    put(&entry, header);
    put_str(&entry, content);
    if (!folder_make(path_folder(&scratch, path)) && !file_replace(path, buffer_str(&entry)))
        drop_old_entries(&scratch, path_folder(&scratch, path));
    arena_free(&scratch);
}

static void set_output(Rendering *rendering, const RenderOptions *options, Str padded_text)
{
    rendering->output =
        source_decode(rendering->arena, format(rendering->arena, "%s (rendered)", rendering->folder), padded_text);
    rendering->stream = stream_parse(rendering->arena, rendering->output, options->parse);
}

/* From its first line that is no warning. */
static const char *complaint_in(Arena *arena, Str errors)
{
    const char *start = str_find(errors, "Error: ");
    start = start ? start + strlen("Error: ") : str_find(errors, "error: ");
    errors = str_trim(start ? str_slice(errors, (size_t)(start - errors.data), errors.length) : errors);
    const char *text = str_copy(arena, str_slice(errors, 0, LONGEST_COMPLAINT));
    return holds_credential(text) ? "it failed with a message that may hold a credential; run it yourself to read it"
                                  : text;
}

const char *render_cached(Rendering *rendering, const RenderOptions *options, RenderJob job)
{
    Arena *arena = rendering->arena;
    const char *path = *options->cache_folder ? entry_path(rendering, options, &job) : NULL;
    Str entry = {"", 0};
    if (path && !file_read(arena, path, &entry) && str_starts_with(entry, FAILURE_HEADER))
        return entry.data + strlen(FAILURE_HEADER);
    if (str_starts_with(entry, OUTPUT_HEADER)) {
        set_output(rendering, options, str_slice(entry, strlen(OUTPUT_HEADER), entry.length));
        return NULL;
    }
    ProcessResult result = job.run(job.context);
    if (result.error) {
        rendering->obstacle = format(arena, "%s %s", path_name(job.program), result.error);
        rendering->remedy = "run it yourself to see why, or raise --render-timeout";
        return NULL;
    }
    if (result.status) {
        const char *complaint = complaint_in(arena, result.errors);
        if (path && !contains(complaint, "schema")) /* a schema's complaint quotes the values */
            store(path, FAILURE_HEADER, str_of(complaint));
        return complaint;
    }
    Str text = result.output;
    if (redact_output(arena, &text) && path)
        store(path, OUTPUT_HEADER, text);
    set_output(rendering, options, source_from_text(arena, "", text)->text);
    return NULL;
}
