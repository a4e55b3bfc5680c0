#include "render/provenance.h"

#include "base/json_writer.h"
#include "base/path.h"
#include "kube/names.h"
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

/* ---- By names ---- */

typedef struct {
    const char *path;
    bool is_ambiguous;
} Definer;

static void note_definer(Arena *arena, Map *definers, Key key, const char *path)
{
    Definer *definer = map_ensure(arena, definers, key, sizeof *definer);
    definer->is_ambiguous |= definer->path && !equal(definer->path, path);
    definer->path = path;
}

static void note_layer(Rendering *rendering, const Kustomization *layer, Map *definers)
{
    Arena *arena = rendering->arena;
    const char *own = path_join(arena, layer->real_folder, path_name(layer->file));
    for_each_item (generator, node_get(layer->root, "configMapGenerator"))
        note_definer(arena, definers, KEY("ConfigMap", text_at(generator, "name")), own);
    for_each_item (generator, node_get(layer->root, "secretGenerator"))
        note_definer(arena, definers, KEY("Secret", text_at(generator, "name")), own);
    Map resources = {0};
    for_each_ptr (const char, path, layer->resources)
        map_add(arena, &resources, KEY(path));
    for_each (const KustomizationEntry, entry, layer->entries) {
        if (!map_get(&resources, KEY(entry->path)))
            continue;
        for_each (const Document, document, rendering_parsed_file(rendering, entry->path)->documents) {
            const char *kind = text_at(document->root, "kind");
            /* `namespace` renames a Namespace. */
            note_definer(arena, definers,
                         KEY(kind, equal(kind, "Namespace") ? "" : text_at(document->root, "metadata.name")),
                         path_join(arena, layer->real_folder, entry->written));
        }
    }
}

/* NULL unless one file fits, with or without what kustomize adds to a name. */
static const char *definer_of(Arena *arena, const Map *definers, Kustomizations renaming, Node root)
{
    const char *kind = text_at(root, "kind"), *found = NULL;
    const char *name = equal(kind, "Namespace") ? "" : without_generated_hash(arena, text_at(root, "metadata.name"));
    for (size_t i = 0; i <= renaming.count; i++) {
        const Definer *definer = map_get(definers, KEY(kind, name));
        if (definer && (definer->is_ambiguous || (found && !equal(found, definer->path))))
            return NULL;
        found = definer ? definer->path : found;
        if (i < renaming.count)
            name = kustomization_written_name(arena, (Kustomizations){renaming.items + i, 1, 0}, name);
    }
    return found;
}

bool provenance_by_names(Rendering *rendering, Str *output)
{
    Arena *arena = rendering->arena;
    Map definers = {0};
    Kustomizations renaming = {0};
    for_each_ptr (Kustomization, layer, *(const Kustomizations *)rendering->layers) {
        note_layer(rendering, layer, &definers);
        if (*text_at(layer->root, "namePrefix") || *text_at(layer->root, "nameSuffix"))
            vec_push(arena, renaming, layer);
    }
    Source *source = source_from_text(arena, "", *output);
    Stream stream = stream_parse(arena, source, (ParseOptions){.fast_path = true});
    Buffer out = buffer_new(arena);
    size_t copied = 0;
    for_each (const Document, document, stream.documents) {
        const char *path = definer_of(arena, &definers, renaming, document->root);
        if (!path)
            return false;
        size_t at = node_get(document->root, "metadata").key_range.start;
        put_str(&out, str_slice(source->text, copied, at));
        put(&out, ORIGIN_COMMENT "path: ");
        put_quoted(&out, path);
        put_char(&out, '\n');
        copied = at;
    }
    put_str(&out, str_slice(source->text, copied, source->text.length));
    *output = buffer_str(&out);
    return true;
}

/* ---- From the comments ---- */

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
