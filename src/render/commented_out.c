/* The entries that a kustomization leaves commented out, as kubebuilder's scaffold does until webhooks are wanted. */
#include "render/left_out.h"

#include "render/kustomization.h"

typedef struct {
    Origin origin;
    const char *text; /* with that of the files that it names */
} Entry;

typedef struct {
    bool is_read;
    Vec(Entry) all;
} Entries;

/* What follows the `#`, or NULL data if the line is no comment. */
static Str comment_in(Str line)
{
    size_t indent = str_indent(line);
    return indent < line.length && line.data[indent] == '#' ? str_slice(line, indent + 1, line.length) : (Str){0};
}

static void put_named_files(Buffer *text, Rendering *rendering, const Kustomization *layer, Str item)
{
    Arena *arena = rendering->arena;
    const char *written =
        str_copy(arena, str_trim(str_slice(item, str_starts_with(item, "path:") ? strlen("path:") : 0, item.length)));
    const char *path = kustomization_path(arena, rendering->tree, layer, text_before(arena, written, ' '));
    const Kustomization *included = *written ? kustomization_load(arena, rendering->tree, &(Map){0}, path) : NULL;
    Strings files = included ? kustomization_inputs(arena, included) : (Strings){&path, 1, 0};
    for_each_ptr (const char, file, files)
        put_format(text, "%s\n", rendering_file(rendering, file)->text.data);
}

static void read_entries(Rendering *rendering, const Kustomization *layer, Entries *entries)
{
    rendering_parsed_file(rendering, layer->file); /* hides its secrets */
    Source *source = rendering_file(rendering, layer->file);
    for (Str rest = source->text, line; str_next_line(&rest, &line);) {
        Str first = comment_in(line);
        if (!first.data || !str_starts_with(str_trim(first), "- "))
            continue;
        Buffer text = buffer_new(rendering->arena);
        put_named_files(&text, rendering, layer, str_slice(str_trim(first), 2, str_trim(first).length));
        put_format(&text, "%.*s\n", (int)first.length, first.data);
        for (Str ahead = rest, next; str_next_line(&ahead, &next); rest = ahead) {
            next = comment_in(next);
            if (!next.data || str_indent(next) <= str_indent(first) + 1)
                break;
            put_format(&text, "%.*s\n", (int)next.length, next.data);
        }
        Range range = line_around(source, (uint32_t)(first.data - source->text.data));
        vec_push(rendering->arena, entries->all, (Entry){origin_at(source, range, false), text.data});
    }
}

/* kustomize may add a prefix to the name. */
static bool names_object(const char *text, const char *name)
{
    for (const char *at = text; (at = strstr(at, "ame: "));) {
        at += strlen("ame: ");
        size_t length = strcspn(at, " \r\n");
        if (length && length <= strlen(name) && strncmp(at, name + strlen(name) - length, length) == 0)
            return true;
    }
    return false;
}

Origin find_commented_out(Rendering *rendering, Lack lack)
{
    const Kustomizations *layers = rendering->layers;
    Entries *entries = rendering_index(rendering, "commented out", NULL, sizeof *entries);
    for (size_t i = 0; i < layers->count && !entries->is_read; i++)
        read_entries(rendering, layers->items[i], entries);
    entries->is_read = true;
    Origin of_that_kind = {0};
    for_each (const Entry, entry, entries->all) {
        if (!contains(entry->text, lack.text) || (lack.kind_name && !contains(entry->text, lack.kind_name)))
            continue;
        if (names_object(entry->text, lack.name))
            return entry->origin;
        if (lack.kind_name && !of_that_kind.source)
            of_that_kind = entry->origin;
    }
    return of_that_kind;
}
