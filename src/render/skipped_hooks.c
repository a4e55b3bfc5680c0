#include "render/skipped_hooks.h"

#include "kube/install_order.h"
#include "render/chart_index.h"
#include "render/origin.h"

static const char MARK[] = "\n" ORIGIN_COMMENT "skipped hooks\n";

ProcessResult mark_skipped_hooks(Arena *arena, ProcessResult result)
{
    if (result.error || result.status || !str_find(result.errors, "skipping unknown hook"))
        return result;
    Buffer output = buffer_new(arena);
    put_str(&output, result.output);
    /* A blank line could join a block scalar. */
    put_str(&output, str_of(MARK + (result.output.length && result.output.data[result.output.length - 1] == '\n')));
    result.output = buffer_str(&output);
    return result;
}

static Str unquoted(Str text)
{
    text = str_trim(text);
    const char *close =
        text.length && strchr("\"'", *text.data) ? memchr(text.data + 1, *text.data, text.length - 1) : NULL;
    return close ? (Str){text.data + 1, (size_t)(close - text.data) - 1} : text;
}

/* The value of a line that reads `key: value`, without quotes and comment. It has no data if the key is another. */
static Str value_of(Str line, const char *key)
{
    const char *colon = memchr(line.data, ':', line.length), *comment = str_find(line, " #");
    const char *end = comment ? comment : line.data + line.length;
    if (!colon || colon >= end || !str_equal(unquoted((Str){line.data, (size_t)(colon - line.data)}), str_of(key)))
        return (Str){0};
    return unquoted((Str){colon + 1, (size_t)(end - colon) - 1});
}

static void read_line(Arena *arena, Source *source, Str line, SkippedHook *object)
{
    enum { DEEPEST_METADATA_INDENT = 4 };
    Str kind = value_of(line, "kind"), name = value_of(line, "name"), events = value_of(line, "helm.sh/hook");
    if (kind.data && !str_indent(line))
        object->kind_name = str_copy(arena, kind);
    if (name.data && !*object->name && str_indent(line) <= DEEPEST_METADATA_INDENT)
        object->name = str_copy(arena, name);
    if (!events.length || str_find(events, "{{"))
        return;
    const char *hook = unknown_helm_hook(arena, str_copy(arena, events));
    uint32_t start = (uint32_t)(events.data - source->text.data);
    if (hook) {
        object->hook = hook;
        object->at = node_at_range(source, (Range){start, start + (uint32_t)events.length});
    }
}

static void scan_template(Arena *arena, Source *source, SkippedHooks *found)
{
    const SkippedHook none = {.kind_name = "", .name = ""};
    SkippedHook object = none;
    Str rest = source->text, line;
    for (bool has_line = true; has_line;) {
        has_line = str_next_line(&rest, &line);
        if (has_line && !str_starts_with(line, "---")) {
            read_line(arena, source, line, &object);
            continue;
        }
        if (object.hook)
            vec_push(arena, *found, object);
        object = none;
    }
}

SkippedHooks find_skipped_hooks(Rendering *rendering)
{
    SkippedHooks found = {0};
    Str output = rendering->helm && rendering->output ? rendering->output->text : str_of("");
    if (!str_starts_with(str_slice(output, output.length - MIN(output.length, strlen(MARK)), output.length), MARK))
        return found;
    Strings templates = chart_templates(rendering);
    for_each_ptr (const char, path, templates)
        scan_template(rendering->arena, rendering_file(rendering, path), &found);
    return found;
}
