#include "render/renderer.h"

#include "base/path.h"
#include "pki/pki.h"
#include "render/cache.h"
#include "render/memo.h"
#include "render/redact.h"

#include <sys/stat.h>

static const char *key_of(Arena *arena, const Tree *tree, const Workspace *workspace, const RenderJob *job)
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
    Strings inputs = job->list_inputs(&scratch, tree, job->context);
    for_each_ptr (const char, path, inputs) {
        Str content = {"", 0};
        const char *error = tree_read(tree, &scratch, path, &content), *real = tree_real_path(tree, &scratch, path);
        vec_push(&scratch, parts, str_of(workspace_absolute(&scratch, workspace, path)));
        vec_push(&scratch, parts, str_of(real ? real : ""));
        vec_push(&scratch, parts, str_of(error ? error : ""));
        vec_push(&scratch, parts, error ? str_of("") : content);
    }
    const char *key = copy_text(arena, pki_digest(&scratch, parts.items, parts.count));
    arena_free(&scratch);
    return key;
}

static void take_output(Rendering *rendering, const RenderOptions *options, Str padded_text)
{
    rendering->output =
        source_decode(rendering->arena, format(rendering->arena, "%s (rendered)", rendering->folder), padded_text);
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

RenderFailure renderer_run(Rendering *rendering, const RenderOptions *options, RenderJob job)
{
    Arena *arena = rendering->arena;
    const char *folder = options->cache_folder;
    const char *key = *folder || options->memo ? key_of(arena, rendering->tree, options->workspace, &job) : "";
    Str stored;
    if (*folder && cache_load(arena, folder, key, &stored)) {
        take_output(rendering, options, stored);
        rendering->is_cached = true;
        return (RenderFailure){0};
    }
    ProcessResult result =
        options->memo ? render_memo_run(options->memo, arena, key, job.run, job.context) : job.run(job.context);
    rendering->is_cached = options->memo != NULL;
    if (result.error) {
        rendering->obstacle = format(arena, "%s %s", path_name(job.program), result.error);
        rendering->remedy = "run it yourself to see why, or raise --render-timeout";
        return (RenderFailure){0};
    }
    if (result.status)
        return (RenderFailure){message_in(arena, result.errors), result.output};
    renderer_set_output(rendering, options, result.output);
    Source *redacted = redact_output(arena, rendering->output->text);
    if (!redacted)
        return (RenderFailure){0};
    rendering->traced = redacted;
    /* The renderer read the disk, which may have changed meanwhile, or may differ from the tree. */
    if (*folder && equal(key, key_of(arena, &DISK, options->workspace, &job)))
        rendering->is_cached |= cache_store(folder, key, redacted->text);
    return (RenderFailure){0};
}
