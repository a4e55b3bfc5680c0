#include "render/renderer.h"

#include "base/path.h"
#include "base/watch.h"
#include "pki/pki.h"
#include "render/cache.h"
#include "render/memo.h"
#include "render/redact.h"

#include <sys/stat.h>

static const char FAILURE_MARK[] = "# hooklint: it failed\n";

static const char *digest_of(Arena *arena, const Workspace *workspace, const RenderJob *job, FileDigests *known)
{
    Arena scratch = {0};
    Strings inputs = job->list_inputs(&scratch, workspace->tree, job->context);
    const char *digest = copy_text(arena, files_digest(&scratch, workspace, inputs, known));
    arena_free(&scratch);
    return digest;
}

const char *renderer_digest(Arena *arena, const RenderOptions *options, const RenderJob *job)
{
    return *options->cache_folder || options->memo ? digest_of(arena, options->workspace, job, options->digests) : "";
}

const char *renderer_identity(Arena *arena, const char *program)
{
    struct stat status = {0};
    stat(program, &status);
    return format(arena, "%s %lld %lld", program, (long long)status.st_size, (long long)status.st_mtime);
}

static const char *key_of(Arena *arena, const RenderOptions *options, const RenderJob *job)
{
    Vec(Str) parts = {0};
    vec_push(arena, parts, str_of(renderer_identity(arena, job->program)));
    vec_push(arena, parts, str_of(job->digest));
    vec_push(arena, parts, str_of(options->parse.fast_path ? "with shortcuts" : "without shortcuts"));
    if (options->is_exact)
        vec_push(arena, parts, str_of("sealed"));
    for_each_ptr (const char, setting, job->settings)
        vec_push(arena, parts, str_of(setting));
    return pki_digest(arena, parts.items, parts.count);
}

static void take_output(Rendering *rendering, const RenderOptions *options, Str padded_text)
{
    rendering->output =
        source_decode(rendering->arena, format(rendering->arena, "%s (rendered)", rendering->folder), padded_text);
    rendering->output->printed_by = rendering;
    rendering->parse = options->parse;
    rendering->stream = stream_parse(rendering->arena, rendering->output, options->parse);
    rendering->traced = rendering->output;
}

void renderer_set_output(Rendering *rendering, const RenderOptions *options, Str text)
{
    take_output(rendering, options, source_from_text(rendering->arena, "", text)->text);
}

/* Without the warnings before it, and the debug log after it. */
static const char *message_in(Arena *arena, Str errors)
{
    Buffer message = buffer_new(arena);
    bool has_started = false;
    for (Str line; str_next_line(&errors, &line) && !(has_started && str_find(line, "[debug]"));) {
        if (!has_started && (str_starts_with(line, "Error: ") || str_starts_with(line, "error: "))) {
            has_started = true;
            buffer_truncate(&message, 0);
            line = str_slice(line, strlen("Error: "), line.length);
        }
        put_str(&message, line);
        put_char(&message, '\n');
    }
    return str_copy(arena, str_trim(buffer_str(&message)));
}

/* The files may have changed while the renderer read them. */
static bool may_store(Arena *arena, const RenderOptions *options, const RenderJob *job)
{
    return *options->cache_folder && equal(job->digest, digest_of(arena, options->workspace, job, NULL));
}

/* The digest of the inputs is the secret: who knows it has the files from which the output is made. */
static bool store_output(Rendering *rendering, const RenderOptions *options, const RenderJob *job, const char *key)
{
    Arena *arena = rendering->arena;
    if (options->is_exact)
        return may_store(arena, options, job) &&
               cache_store_sealed(options->cache_folder, key, job->digest, rendering->output->text);
    Source *redacted = redact_output(arena, rendering->output->text);
    rendering->traced = redacted ? redacted : rendering->traced;
    return redacted && may_store(arena, options, job) && cache_store(options->cache_folder, key, redacted->text);
}

RenderFailure renderer_run(Rendering *rendering, const RenderOptions *options, RenderJob job)
{
    Arena *arena = rendering->arena;
    const char *folder = options->cache_folder;
    const char *key = *job.digest ? key_of(arena, options, &job) : "";
    Str stored;
    bool is_loaded = *folder && options->is_exact && cache_load_sealed(arena, folder, key, job.digest, &stored);
    if (!is_loaded && *folder && cache_load(arena, folder, key, &stored)) {
        if (str_starts_with(stored, FAILURE_MARK))
            return (RenderFailure){stored.data + strlen(FAILURE_MARK), {"", 0}, NULL, true};
        is_loaded = !options->is_exact;
    }
    if (is_loaded) {
        take_output(rendering, options, stored);
        rendering->is_cached = true;
        return (RenderFailure){0};
    }
    ProcessResult result =
        options->memo ? render_memo_run(options->memo, arena, key, job.run, job.context) : job.run(job.context);
    rendering->is_cached = options->memo != NULL;
    if (result.error) {
        watch_spoil();
        rendering->obstacle = format(arena, "%s %s", path_name(job.program), result.error);
        rendering->remedy = "run it yourself to see why, or raise --render-timeout";
        return (RenderFailure){0};
    }
    if (result.status)
        return (RenderFailure){message_in(arena, result.errors), result.output,
                               may_store(arena, options, &job) ? key : NULL, false};
    renderer_set_output(rendering, options, result.output);
    if (store_output(rendering, options, &job, key))
        rendering->is_cached = true;
    else
        watch_spoil();
    return (RenderFailure){0};
}

void renderer_remember_failure(const RenderOptions *options, RenderFailure failure, const char *summary)
{
    Arena scratch = {0};
    if (failure.key)
        cache_store(options->cache_folder, failure.key, str_of(format(&scratch, "%s%s", FAILURE_MARK, summary)));
    arena_free(&scratch);
}
