#include "render/kustomization.h"

#include "base/file.h"
#include "base/path.h"

enum { MOST_NESTING = 64 };

static const char *const INCLUDING_FIELDS[] = {"resources.*", "bases.*", "components.*"};
static const char *const PLUGIN_FIELDS[] = {"transformers.*", "generators.*", "validators.*"};
static const char *const FILE_FIELDS[] = {"patches.*",
                                          "patches.*.path",
                                          "patchesStrategicMerge.*",
                                          "patchesJson6902.*.path",
                                          "replacements.*.path",
                                          "configurations.*",
                                          "crds.*",
                                          "openapi.path",
                                          "configMapGenerator.*.files.*",
                                          "configMapGenerator.*.envs.*",
                                          "configMapGenerator.*.env",
                                          "secretGenerator.*.files.*",
                                          "secretGenerator.*.envs.*",
                                          "secretGenerator.*.env"};
static const char *const PLUGIN_FILE_FIELDS[] = {"path", "paths.*", "files.*", "envs.*", "replacements.*.path"};

typedef struct {
    Arena *arena;
    const Tree *tree;
    Map *loaded;
    int depth;
} Loader;

static bool looks_remote(const char *entry)
{
    size_t host = strcspn(entry, "/");
    return starts_with(entry, "git@") || starts_with(entry, "git::") || contains(entry, "?ref=") ||
           (entry[host] && *entry != '.' && memchr(entry, '.', host));
}

static Nodes entries_at(Arena *arena, Node root, const char *const *fields, size_t count)
{
    Nodes all = {0}, named = {0};
    for (size_t i = 0; i < count; i++)
        node_collect(arena, root, fields[i], &all);
    for_each (const Node, entry, all) /* the others are inline content */
        if (*node_text(*entry) && !strchr(entry->text, '\n') && !contains(entry->text, ": "))
            vec_push(arena, named, *entry);
    return named;
}

static Kustomization *load(Loader loader, const char *folder);

/* Returns the path if the entry is a file. */
static const char *follow(Loader loader, Kustomization *kustomization, Node entry, Strings *files)
{
    const char *written = entry.text;
    const char *path = path_join(loader.arena, kustomization->folder,
                                 strchr(written, '=') && !strchr(written, '?') ? text_after(written, '=') : written);
    FileType type = tree_type(loader.tree, path);
    if (contains(written, "://") || (type == FILE_MISSING && looks_remote(written))) {
        vec_push(loader.arena, kustomization->remote, entry);
        return NULL;
    }
    Kustomization *included = type == FILE_FOLDER ? load(loader, path) : NULL;
    if (included) {

        vec_push(loader.arena, kustomization->includes, included);
        return NULL;
    }
    vec_push(loader.arena, *files, path);
    if (type != FILE_REGULAR)
        vec_push(loader.arena, kustomization->missing, entry);
    return type == FILE_REGULAR ? path : NULL;
}

static void follow_all(Loader loader, Kustomization *kustomization, Nodes entries, Strings *files)
{
    for_each (const Node, entry, entries)
        follow(loader, kustomization, *entry, files);
}

static void follow_plugins(Loader loader, Kustomization *kustomization)
{
    Arena *arena = loader.arena;
    Nodes entries = entries_at(arena, kustomization->root, PLUGIN_FIELDS, COUNT_OF(PLUGIN_FIELDS));
    for_each (const Node, entry, entries) {
        const char *path = follow(loader, kustomization, *entry, &kustomization->other_files);
        Stream stream =
            path ? stream_parse(arena, tree_source(loader.tree, arena, path), (ParseOptions){0}) : (Stream){0};
        for_each (const Document, document, stream.documents)
            follow_all(loader, kustomization,
                       entries_at(arena, document->root, PLUGIN_FILE_FIELDS, COUNT_OF(PLUGIN_FILE_FIELDS)),
                       &kustomization->other_files);
    }
}

static Kustomization *load(Loader loader, const char *folder)
{
    static const char *const names[] = {"kustomization.yaml", "kustomization.yml", "Kustomization"};
    Arena *arena = loader.arena;
    const char *real = tree_real_path(loader.tree, arena, folder), *file = NULL;
    Kustomization *kustomization = real ? map_get(loader.loaded, KEY(real)) : NULL;
    for (size_t i = 0; i < COUNT_OF(names) && !file && !kustomization; i++)
        if (tree_type(loader.tree, path_join(arena, folder, names[i])) == FILE_REGULAR)
            file = path_join(arena, folder, names[i]);
    if (!file || !real || ++loader.depth > MOST_NESTING)
        return kustomization;
    kustomization = map_ensure(arena, loader.loaded, KEY(real), sizeof *kustomization);
    Node root = tree_first_root(loader.tree, arena, file);
    *kustomization = (Kustomization){
        .folder = folder, .file = file, .root = root, .is_component = node_is(node_get(root, "kind"), "Component")};
    follow_all(loader, kustomization, entries_at(arena, root, INCLUDING_FIELDS, COUNT_OF(INCLUDING_FIELDS)),
               &kustomization->resources);
    follow_all(loader, kustomization, entries_at(arena, root, FILE_FIELDS, COUNT_OF(FILE_FIELDS)),
               &kustomization->other_files);
    follow_plugins(loader, kustomization);
    return kustomization;
}

Kustomization *kustomization_load(Arena *arena, const Tree *tree, Map *loaded, const char *folder)
{
    return load((Loader){arena, tree, loaded, 0}, folder);
}

static void add_layers(Arena *arena, const Kustomization *kustomization, Map *seen, Kustomizations *layers)
{
    if (!map_add(arena, seen, KEY(kustomization->file)))
        return;
    vec_push(arena, *layers, (Kustomization *)kustomization);
    for (size_t i = kustomization->includes.count; i-- > 0;)
        add_layers(arena, kustomization->includes.items[i], seen, layers);
}

Kustomizations kustomization_layers(Arena *arena, const Kustomization *top)
{
    Kustomizations layers = {0};
    add_layers(arena, top, &(Map){0}, &layers);
    return layers;
}

Kustomizations kustomization_private_layers(Arena *arena, const Kustomization *top)
{
    Kustomizations layers = kustomization_layers(arena, top);
    for (size_t i = 0; i < layers.count; i++)
        layers.items[i] = arena_copy(arena, layers.items[i], sizeof(Kustomization));
    return layers;
}

Strings kustomization_inputs(Arena *arena, const Kustomization *top)
{
    Strings inputs = {0};
    Kustomizations layers = kustomization_layers(arena, top);
    for_each_ptr (Kustomization, layer, layers) {
        vec_push(arena, inputs, layer->file);
        for_each_ptr (const char, path, layer->resources)
            vec_push(arena, inputs, path);
        for_each_ptr (const char, path, layer->other_files)
            vec_push(arena, inputs, path);
    }
    return inputs;
}
