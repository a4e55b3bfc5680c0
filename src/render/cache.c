#include "render/cache.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "kube/secrets.h"
#include "pki/pki.h"
#include "render/redact.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

enum { KEPT_SECONDS = 30 * 24 * 3600, CERTIFICATES_KEPT_SECONDS = 12 * 3600, LONGEST_COMPLAINT = 2000 };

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
        tree_read(rendering->tree, &scratch, path, &content);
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

/* An entry's first line says what follows it. A change to the redaction needs a new number here. */
static const char *header_for(Arena *arena, const char *kind, Str content)
{
    return format(arena, "# hooklint cache 2: %s %016" PRIx64 "\n", kind, hash_str(0, content));
}

/* A chart may issue certificates as it is rendered, for as little as a day: they would seem to expire. */
static bool is_stale(const char *path, Str content)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_mtime < time(NULL) - CERTIFICATES_KEPT_SECONDS &&
           (str_find(content, "-----BEGIN CERTIFICATE") || str_find(content, "LS0tLS1CRUdJTiBDRVJUSUZJQ0FU"));
}

/* False if there is no sound entry. */
static bool load(Arena *arena, const char *path, Str *content, bool *is_failure)
{
    Str header;
    if (file_read(arena, path, content) || !str_next_line(content, &header) || is_stale(path, *content))
        return false;
    *is_failure = str_find(header, "failure") != NULL;
    return starts_with(header.data, header_for(arena, *is_failure ? "failure" : "output", *content));
}

/* A cache that cannot be written only costs time. */
static void store(const char *path, const char *kind, Str content)
{
    Arena scratch = {0};
    Buffer entry = buffer_new(&scratch);
    put(&entry, header_for(&scratch, kind, content));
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

/* Not a crash or a launcher's trouble, which may pass, and nothing that may quote a password or the values. */
static bool is_fit_to_keep(Arena *arena, Str errors, const char *complaint)
{
    return (str_find(errors, "Error: ") || str_starts_with(errors, "error: ")) &&
           !contains_one_of(lower_case(arena, complaint), "schema passw secret token credential");
}

const char *render_cached(Rendering *rendering, const RenderOptions *options, RenderJob job)
{
    Arena *arena = rendering->arena;
    const char *path = *options->cache_folder ? entry_path(rendering, options, &job) : NULL;
    Str entry = {"", 0};
    bool is_failure;
    if (path && load(arena, path, &entry, &is_failure)) {
        if (is_failure)
            return entry.data;
        set_output(rendering, options, entry);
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
        if (path && is_fit_to_keep(arena, result.errors, complaint))
            store(path, "failure", str_of(complaint));
        return complaint;
    }
    Str text = result.output;
    if (redact_output(arena, &text) && path)
        store(path, "output", text);
    set_output(rendering, options, source_from_text(arena, "", text)->text);
    return NULL;
}
