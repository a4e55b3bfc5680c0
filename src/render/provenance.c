#include "render/provenance.h"

#include "base/path.h"
#include "render/origin.h"

typedef struct Inclusion {
    const Kustomization *layer;
    const struct Inclusion *by; /* NULL at the top */
    Kustomizations components;  /* the last first, with their own */
} Inclusion;

typedef struct {
    const char *path;
    const Inclusion *inclusion;
} ListedFile;

static void put_origin(Buffer *out, Str *rest)
{
    put(out, ORIGIN_COMMENT);
    for (Str line; str_starts_with(*rest, "      ") && str_next_line(rest, &line);) {
        line = str_slice(line, strlen("      "), line.length);
        if (str_starts_with(line, "path: ") || str_starts_with(line, "configuredIn: ")) {
            put_str(out, line);
            /* A long path is folded at its spaces. */
            while (str_starts_with(*rest, "        ") && str_next_line(rest, &line))
                put_format(out, " %.*s", (int)str_trim(line).length, str_trim(line).data);
        }
    }
    put_char(out, '\n');
}

Str provenance_as_comments(Arena *arena, Str output)
{
    static const char annotation[] = "\n    config.kubernetes.io/origin: |\n", heading[] = "\n  annotations:\n";
    Buffer out = buffer_new(arena);
    for (const char *at; (at = str_find(output, annotation));) {
        size_t before = (size_t)(at - output.data) + 1;
        Str lines = str_slice(output, before - 1 + strlen(annotation), output.length), after = lines, line;
        while (str_starts_with(after, "      "))
            str_next_line(&after, &line);
        put_str(&out, str_slice(output, 0, before));
        bool is_first = out.length >= strlen(heading) && equal(out.data + out.length - strlen(heading), heading);
        if (is_first && !str_starts_with(after, "    "))
            buffer_truncate(&out, out.length - strlen(heading) + 1);
        put_origin(&out, &lines);
        output = after;
    }
    put_str(&out, output);
    return buffer_str(&out);
}

static void add_components(Arena *arena, const Kustomization *layer, Map *seen, Kustomizations *components)
{
    for (size_t i = layer->includes.count; i-- > 0;) {
        Kustomization *included = layer->includes.items[i];
        if (included->is_component && map_add(arena, seen, KEY(included->file))) {
            vec_push(arena, *components, included);
            add_components(arena, included, seen, components);
        }
    }
}

/* kustomize names a file by joining the entries that lead to it, without regard to links. So does `folder`. */
static void list_files(Arena *arena, Map *files, const Kustomization *layer, const char *folder, const Inclusion *by)
{
    ListedFile *own = map_ensure(arena, files, KEY(path_join(arena, folder, path_name(layer->file))), sizeof *own);
    bool is_listed = own->path;
    for (const Inclusion *above = by; above; above = above->by)
        is_listed |= above->layer == layer;
    if (is_listed)
        return;
    Inclusion *inclusion = NEW(arena, Inclusion);
    *inclusion = (Inclusion){.layer = layer, .by = by};
    add_components(arena, layer, &(Map){0}, &inclusion->components);
    *own = (ListedFile){layer->file, inclusion};
    for_each (const KustomizationEntry, entry, layer->entries) {
        const char *name = path_join(arena, folder, entry->written);
        if (entry->included)
            list_files(arena, files, entry->included, name, inclusion);
        else
            *(ListedFile *)map_ensure(arena, files, KEY(name), sizeof *own) = (ListedFile){entry->path, inclusion};
    }
}

static void add_layers(Arena *arena, const Inclusion *inclusion, Kustomizations *layers)
{
    if (inclusion->by)
        add_layers(arena, inclusion->by, layers);
    vec_push(arena, *layers, (Kustomization *)inclusion->layer);
    for_each_ptr (Kustomization, component, inclusion->components)
        vec_push(arena, *layers, component);
}

/* It counts from our temporary folder, by way of the root. */
static const char *named_file(Rendering *rendering, const Document *document)
{
    Str text = str_slice(rendering->traced->text, document->range.start, document->range.end), line;
    const char *comment = str_find(text, "\n" ORIGIN_COMMENT);
    if (!comment)
        return "";
    text = str_slice(text, (size_t)(comment - text.data) + strlen("\n" ORIGIN_COMMENT), text.length);
    str_next_line(&text, &line);
    Source *source = source_from_text(rendering->arena, "", line);
    Stream stream = stream_parse(rendering->arena, source, (ParseOptions){0});
    Node fields = stream_first_root(&stream, source);
    return path_join(rendering->arena, "/", node_text_or(node_get(fields, "path"), text_at(fields, "configuredIn")));
}

Provenance provenance_of(Rendering *rendering, const Document *document)
{
    const Kustomizations *all = rendering->layers;
    const Kustomization *top = all->items[0];
    Map *files = rendering_index(rendering, "listed files", NULL, sizeof *files);
    if (!files->count)
        list_files(rendering->arena, files, top, top->real_folder, NULL);
    const ListedFile *file = map_get(files, KEY(named_file(rendering, document)));
    if (!file)
        return (Provenance){NULL, *all};
    Provenance provenance = {.path = file->path};
    add_layers(rendering->arena, file->inclusion, &provenance.layers);
    return provenance;
}
