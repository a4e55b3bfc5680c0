#include "render/inputs.h"

#include "base/path.h"
#include "files/names.h"

#include <limits.h>

typedef struct {
    Arena *arena;
    const Tree *tree;
    bool lists_everything; /* not regular files alone */
    Map seen;
    Strings paths;
} Listing;

/* False if the folder was not entered: it cannot be read, or a link led there before. */
static bool list_folder(Listing *listing, const char *folder)
{
    Arena *arena = listing->arena;
    FolderEntries entries;
    const char *real = tree_real_path(listing->tree, arena, folder);
    if (!real || !map_add(arena, &listing->seen, KEY(real)) || tree_list(listing->tree, arena, folder, &entries))
        return false;
    for_each (const FolderEntry, entry, entries) {
        const char *path = path_join(arena, folder, entry->name);
        FileType type = entry->type == FILE_LINK ? tree_type(listing->tree, path) : entry->type;
        if (type == FILE_FOLDER && (equal(entry->name, ".git") || list_folder(listing, path)))
            continue;
        if (type == FILE_REGULAR || listing->lists_everything)
            vec_push(arena, listing->paths, path);
    }
    return true;
}

Strings chart_files(Arena *arena, const Tree *tree, const char *folder)
{
    Listing listing = {.arena = arena, .tree = tree};
    list_folder(&listing, folder);
    return listing.paths;
}

Strings chart_possible_inputs(Arena *arena, const Tree *tree, const Chart *chart)
{
    Listing listing = {.arena = arena, .tree = tree, .lists_everything = true};
    list_folder(&listing, chart->path);
    strings_append(arena, &listing.paths, chart->helm->values);
    strings_append(arena, &listing.paths, chart_dependency_files(arena, chart));
    return listing.paths;
}

static bool file_mentions(const Tree *tree, const char *path, const char *word)
{
    Arena scratch = {0};
    bool found = str_find(tree_source(tree, &scratch, path)->text, word) != NULL;
    arena_free(&scratch);
    return found;
}

bool chart_reads_release(const Chart *chart)
{
    /* Not templates alone: `tpl` can run the text of any file. */
    Arena scratch = {0};
    Strings files = chart_dependency_files(&scratch, chart);
    strings_append(&scratch, &files, chart->files);
    strings_append(&scratch, &files, chart->helm->values);
    bool reads = contains(join(&scratch, chart->helm->set, ","), "Capabilities") ||
                 contains(join(&scratch, chart->helm->set_string, ","), "Capabilities");
    for_each_ptr (const char, path, files)
        reads = reads || is_archive_name(path) ||
                file_mentions(chart->tree, path, equal(path_name(path), "Chart.yaml") ? "kubeVersion" : "Capabilities");
    arena_free(&scratch);
    return reads;
}

/* kustomize reads no file outside the folder of the kustomization, so a mount path is never opened here. */
static void add_if_file(Listing *listing, const Kustomization *layer, const char *text)
{
    if (!*text || strlen(text) >= PATH_MAX || !map_add(listing->arena, &listing->seen, KEY(layer->file, text)))
        return;
    const char *path = path_join(listing->arena, layer->real_folder, text);
    const char *real =
        tree_type(listing->tree, path) == FILE_REGULAR ? tree_real_path(listing->tree, listing->arena, path) : NULL;
    if (real && path_is_within(real, layer->real_folder))
        vec_push(listing->arena, listing->paths, path);
}

static void add_named_in(Listing *listing, const Kustomization *layer, Source *source, int depth);

static void add_named_by(Listing *listing, const Kustomization *layer, Node node, int depth)
{
    enum { DEEPEST_INLINE_YAML = 3 };
    const char *text = node_text(node);
    if (kustomization_is_inline(text) && depth < DEEPEST_INLINE_YAML)
        add_named_in(listing, layer, source_from_text(listing->arena, "", str_of(text)), depth + 1);
    add_if_file(listing, layer, text);
    add_if_file(listing, layer, text_after(text, '='));
    for_each_item (item, node)
        add_named_by(listing, layer, item, depth);
    for_each_entry (entry, node)
        add_named_by(listing, layer, entry, depth);
}

static void add_named_in(Listing *listing, const Kustomization *layer, Source *source, int depth)
{
    Stream stream = stream_parse(listing->arena, source, (ParseOptions){.fast_path = true});
    for_each (const Document, document, stream.documents)
        add_named_by(listing, layer, document->root, depth);
}

static void add_named_in_files(Listing *listing, const Kustomization *layer, Strings files)
{
    for_each_ptr (const char, path, files)
        add_named_in(listing, layer, tree_source(listing->tree, listing->arena, path), 0);
}

Strings kustomization_possible_inputs(Arena *arena, const Tree *tree, const Kustomization *top)
{
    Listing listing = {.arena = arena, .tree = tree, .paths = kustomization_inputs(arena, top)};
    Kustomizations layers = kustomization_layers(arena, top);
    for_each_ptr (Kustomization, layer, layers) {
        Strings own_files = kustomization_files_in(arena, tree, layer->folder);
        for_each_ptr (const char, path, own_files)
            vec_push(arena, listing.paths, path);
        for_each (const KustomizationEntry, entry, layer->entries)
            if (entry->included)
                vec_push(arena, listing.paths, entry->path);
        add_named_in_files(&listing, layer, own_files);
        add_named_in_files(&listing, layer, layer->plugin_files);
        for_each_ptr (Kustomization, plugins, layer->plugin_includes)
            add_named_in_files(&listing, layer, kustomization_inputs(arena, plugins));
    }
    return listing.paths;
}
