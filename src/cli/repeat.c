#include "cli/repeat.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/platform.h"
#include "base/process.h"
#include "base/watch.h"
#include "pki/pki.h"
#include "render/cache.h"

#include <inttypes.h>
#include <time.h>

/* Certificates expire. And some file systems keep their times in steps of two seconds. */
enum { HOLDS_SECONDS = 3600, CLOCK_STEP_SECONDS = 2 };

static bool only_prints(const Arguments *arguments)
{
    static const OptionId others[] = {OPTION_NO_CACHE, OPTION_FIX,    OPTION_DIFF, OPTION_WRITE_BASELINE,
                                      OPTION_CHANGED,  OPTION_OUTPUT, OPTION_EACH};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (argument_given(arguments, others[i]))
            return false;
    return !contains(argument_or(arguments, OPTION_FORMAT, ""), "=") && arguments->values[OPTION_FORMAT].count <= 1;
}

static void put_word(Buffer *out, const char *word)
{
    put_str(out, (Str){word, strlen(word) + 1});
}

Repeat repeat_start(const Invocation *invocation)
{
    Arena *arena = invocation->arena;
    Repeat repeat = {arena, cache_default_folder(arena), "", buffer_new(arena), time(NULL)};
    const char *name = invocation->words.items[0], *program = strchr(name, '/') ? name : process_find(arena, name);
    const char *folder = file_real_path(arena, ".");
    if (!*repeat.folder || !program || !folder || !only_prints(&invocation->arguments))
        return (Repeat){.folder = ""};
    /* One entry for each folder and format. */
    repeat.key = format(arena, "%064" PRIx64,
                        hash_text(hash_text(0, folder), argument_or(&invocation->arguments, OPTION_FORMAT, "")));
    put_format(&repeat.setting, "%d %zu %s\n", wants_color(invocation, NULL), invocation->words.count, folder);
    for_each_ptr (const char, word, invocation->words)
        put_word(&repeat.setting, word);
    for (char *const *variable = platform_environment(); *variable; variable++)
        put_word(&repeat.setting, *variable);
    watch_start(repeat.folder);
    watch_note(program);
    return repeat;
}

/* NULL if the times of the paths cannot be trusted. */
static const char *state_of(const Repeat *repeat, Strings paths, int64_t unchanged_since)
{
    Buffer facts = buffer_new(repeat->arena);
    if (!paths_describe(&facts, paths, unchanged_since))
        return NULL;
    return pki_digest(repeat->arena, (Str[]){buffer_str(&repeat->setting), buffer_str(&facts)}, 2);
}

static const char *take_word(Str *rest)
{
    const char *word = rest->data;
    *rest = str_slice(*rest, MIN(strlen(word) + 1, rest->length), rest->length);
    return word;
}

bool repeat_load(const Repeat *repeat, Str *output, int *status)
{
    if (!*repeat->folder || !cache_load(repeat->arena, repeat->folder, repeat->key, output))
        return false;
    int64_t age = repeat->started - strtoll(take_word(output), NULL, 10);
    const char *stored_state = take_word(output);
    if (age < 0 || age > HOLDS_SECONDS || !parse_count(take_word(output), status))
        return false;
    Strings paths = {0};
    for (const char *path; *(path = take_word(output));)
        vec_push(repeat->arena, paths, path);
    const char *state = state_of(repeat, paths, INT64_MAX);
    return state && equal(state, stored_state);
}

void repeat_store(const Repeat *repeat, Str output, int status)
{
    Strings paths = *repeat->folder ? watch_finish(repeat->arena) : (Strings){0};
    const char *state = paths.count ? state_of(repeat, paths, repeat->started - CLOCK_STEP_SECONDS) : NULL;
    if (!state)
        return;
    Buffer entry = buffer_new(repeat->arena);
    put_word(&entry, format(repeat->arena, "%" PRId64, repeat->started));
    put_word(&entry, state);
    put_word(&entry, format(repeat->arena, "%d", status));
    for_each_ptr (const char, path, paths)
        put_word(&entry, path);
    put_word(&entry, "");
    put_str(&entry, output);
    cache_store(repeat->folder, repeat->key, buffer_str(&entry));
}
