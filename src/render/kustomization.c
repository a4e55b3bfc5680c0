#include "render/kustomization.h"

#include "base/path.h"
#include "render/render.h"

#include <strings.h>

enum { MOST_NESTING = 64 };

typedef enum {
    FIELD_RESOURCE,    /* a file, a folder or a git repository */
    FIELD_PLUGIN,      /* the same, or YAML in place */
    FIELD_FILE,        /* a file */
    FIELD_KEY_AND_FILE /* a file, perhaps after `KEY=` */
} FieldKind;

typedef struct {
    const char *path;
    FieldKind kind;
} Field;

static const Field KUSTOMIZATION_FIELDS[] = {
    {"resources.*", FIELD_RESOURCE},
    {"bases.*", FIELD_RESOURCE},
    {"components.*", FIELD_RESOURCE},
    {"patches.*", FIELD_FILE},
    {"patches.*.path", FIELD_FILE},
    {"patchesStrategicMerge.*", FIELD_FILE},
    {"patchesJson6902.*.path", FIELD_FILE},
    {"replacements.*.path", FIELD_FILE},
    {"configurations.*", FIELD_FILE},
    {"crds.*", FIELD_FILE},
    {"openapi.path", FIELD_FILE},
    {"configMapGenerator.*.files.*", FIELD_KEY_AND_FILE},
    {"configMapGenerator.*.envs.*", FIELD_FILE},
    {"configMapGenerator.*.env", FIELD_FILE},
    {"secretGenerator.*.files.*", FIELD_KEY_AND_FILE},
    {"secretGenerator.*.envs.*", FIELD_FILE},
    {"secretGenerator.*.env", FIELD_FILE},
    {"helmCharts.*.valuesFile", FIELD_FILE},
    {"helmCharts.*.additionalValuesFiles.*", FIELD_FILE},
    {"transformers.*", FIELD_PLUGIN},
    {"generators.*", FIELD_PLUGIN},
    {"validators.*", FIELD_PLUGIN},
};

static const Field BUILTIN_PLUGIN_FIELDS[] = {
    {"path", FIELD_FILE},   {"paths.*", FIELD_FILE},        {"files.*", FIELD_KEY_AND_FILE},
    {"envs.*", FIELD_FILE}, {"targetFilePath", FIELD_FILE}, {"replacements.*.path", FIELD_FILE},
};

typedef struct {
    Arena *arena;
    const Tree *tree;
    Map *loaded;
    int depth;
} Loader;

static bool has_prefix(const char *text, const char *prefix)
{
    return strncasecmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_web_address(const char *entry)
{
    return has_prefix(entry, "http://") || has_prefix(entry, "https://");
}

/* kustomize takes no other host than GitHub without a scheme or a user: `example.com/a/b` is a folder. */
static bool is_git_address(const char *entry)
{
    entry += has_prefix(entry, "git::") ? strlen("git::") : 0;
    const char *after_user = entry;
    while (is_alnum(*after_user) || *after_user == '-')
        after_user++;
    bool has_user = (is_lower(*entry) || is_upper(*entry)) && *after_user == '@' && strpbrk(after_user, ":/");
    return has_user || is_web_address(entry) || has_prefix(entry, "ssh://") || has_prefix(entry, "file://") ||
           has_prefix(entry, "github.com/") || has_prefix(entry, "github.com:");
}

bool kustomization_is_inline(const char *entry)
{
    return strchr(entry, '\n') || contains(entry, ": ") || starts_with(entry, "{\"");
}

static bool are_same_file(Arena *arena, const Tree *tree, const char *a, const char *b)
{
    const char *first = tree_real_path(tree, arena, a), *second = tree_real_path(tree, arena, b);
    return first && second && equal(first, second);
}

const char *kustomization_path(Arena *arena, const Tree *tree, const Kustomization *kustomization, const char *written)
{
    const char *clean = path_clean(arena, written), *path = path_join(arena, kustomization->folder, clean);
    const char *below = clean;
    while (starts_with(below, "../") || equal(below, ".."))
        below += below[2] ? 3 : 2;
    if (below == clean)
        return path;
    const char *way_up = str_copy(arena, (Str){clean, (size_t)(below - clean)});
    const char *real = path_join(arena, kustomization->real_folder, clean);
    if (are_same_file(arena, tree, path_join(arena, kustomization->folder, way_up),
                      path_join(arena, kustomization->real_folder, way_up)) ||
        are_same_file(arena, tree, path, real))
        return path;
    const char *working_folder = tree_real_path(tree, arena, ".");
    return working_folder ? path_relative(arena, real, working_folder) : real;
}

static Kustomization *load(Loader loader, const char *folder);
static void follow_fields(Loader loader, Kustomization *kustomization, Node root, const Field *fields, size_t count);

/* A plugin's paths count from the kustomization that uses it, wherever it is configured. */
static void follow_plugins(Loader loader, Kustomization *user, Stream configurations)
{
    for_each (const Document, document, configurations.documents)
        if (node_is(node_get(document->root, "apiVersion"), "builtin"))
            follow_fields(loader, user, document->root, BUILTIN_PLUGIN_FIELDS, COUNT_OF(BUILTIN_PLUGIN_FIELDS));
}

static void follow_plugin_file(Loader loader, Kustomization *user, const char *path)
{
    follow_plugins(loader, user,
                   stream_parse(loader.arena, tree_source(loader.tree, loader.arena, path), (ParseOptions){0}));
}

static void follow_plugin_folder(Loader loader, Kustomization *user, Kustomization *included)
{
    vec_push(loader.arena, user->plugin_includes, included);
    size_t missing = user->missing.count, remote = user->remote.count;
    Kustomizations layers = kustomization_layers(loader.arena, included);
    for_each_ptr (Kustomization, layer, layers)
        for_each_ptr (const char, path, layer->resources)
            follow_plugin_file(loader, user, path);
    /* These layers may patch the paths, so only kustomize can tell that one leads nowhere. */
    user->missing.count = missing;
    user->remote.count = remote;
}

static void follow(Loader loader, Kustomization *kustomization, Node at, FieldKind kind)
{
    Arena *arena = loader.arena;
    const char *written = kind == FIELD_KEY_AND_FILE && strchr(at.text, '=') ? text_after(at.text, '=') : at.text;
    const char *path = kustomization_path(arena, loader.tree, kustomization, written);
    FileType type = tree_type(loader.tree, path);
    bool may_be_folder = kind == FIELD_RESOURCE || kind == FIELD_PLUGIN;
    if (is_web_address(written) || (may_be_folder && type != FILE_REGULAR && is_git_address(written))) {
        vec_push(arena, kustomization->remote, at);
        return;
    }
    Kustomization *included = may_be_folder && type == FILE_FOLDER ? load(loader, path) : NULL;
    vec_push(arena, kustomization->entries, (KustomizationEntry){at, written, path, included});
    if (included && kind == FIELD_PLUGIN)
        follow_plugin_folder(loader, kustomization, included);
    else if (included)
        vec_push(arena, kustomization->includes, included);
    else if (kind == FIELD_RESOURCE)
        vec_push(arena, kustomization->resources, path);
    else
        vec_push(arena, kustomization->other_files, path);
    if (!included && type != FILE_REGULAR)
        vec_push(arena, kustomization->missing, at);
    if (kind == FIELD_PLUGIN && type == FILE_REGULAR) {
        vec_push(arena, kustomization->plugin_files, path);
        follow_plugin_file(loader, kustomization, path);
    }
}

static void follow_fields(Loader loader, Kustomization *kustomization, Node root, const Field *fields, size_t count)
{
    for (const Field *field = fields; field < fields + count; field++) {
        Nodes entries = {0};
        node_collect(loader.arena, root, field->path, &entries);
        for_each (const Node, entry, entries) {
            const char *text = node_text(*entry);
            if (*text && !kustomization_is_inline(text))
                follow(loader, kustomization, *entry, field->kind);
            else if (*text && field->kind == FIELD_PLUGIN)
                follow_plugins(loader, kustomization, stream_parse_embedded(loader.arena, *entry, str_of(text)));
        }
    }
}

/* kustomize pulls a chart only if it is not where it would put it. */
static void follow_charts(Loader loader, Kustomization *kustomization)
{
    Arena *arena = loader.arena;
    const char *home = node_text_or(node_at(kustomization->root, "helmGlobals.chartHome"), "charts");
    for_each_item (chart, node_get(kustomization->root, "helmCharts")) {
        const char *name = text_at(chart, "name"), *version = text_at(chart, "version");
        const char *written = *version && *text_at(chart, "repo")
                                  ? format(arena, "%s/%s-%s/%s", home, name, version, name)
                                  : format(arena, "%s/%s", home, name);
        const char *folder = kustomization_path(arena, loader.tree, kustomization, written);
        if (*home == '/' || tree_type(loader.tree, path_join(arena, folder, "Chart.yaml")) != FILE_REGULAR) {
            vec_push(arena, kustomization->remote_charts, (KustomizationEntry){chart, written, folder, NULL});
            continue;
        }
        Strings files = chart_files(arena, loader.tree, folder);
        for_each_ptr (const char, path, files) {
            vec_push(arena, kustomization->chart_files, path);
            vec_push(arena, kustomization->entries,
                     (KustomizationEntry){chart, path_join(arena, written, path_below(path, folder)), path, NULL});
        }
    }
}

Strings kustomization_files_in(Arena *arena, const Tree *tree, const char *folder)
{
    static const char *const names[] = {"kustomization.yaml", "kustomization.yml", "Kustomization"};
    Strings files = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = path_join(arena, folder, names[i]);
        if (tree_type(tree, path) == FILE_REGULAR)
            vec_push(arena, files, path);
    }
    return files;
}

static Kustomization *load(Loader loader, const char *folder)
{
    Arena *arena = loader.arena;
    const char *real = tree_real_path(loader.tree, arena, folder);
    Kustomization *kustomization = real ? map_get(loader.loaded, KEY(real)) : NULL;
    if (!real || kustomization)
        return kustomization;
    Strings files = kustomization_files_in(arena, loader.tree, folder);
    if (!files.count || ++loader.depth > MOST_NESTING)
        return NULL;
    kustomization = map_ensure(arena, loader.loaded, KEY(real), sizeof *kustomization);
    Node root = tree_first_root(loader.tree, arena, files.items[0]);
    *kustomization = (Kustomization){.folder = folder,
                                     .file = files.items[0],
                                     .real_folder = real,
                                     .root = root,
                                     .is_component = node_is(node_get(root, "kind"), "Component")};
    follow_fields(loader, kustomization, root, KUSTOMIZATION_FIELDS, COUNT_OF(KUSTOMIZATION_FIELDS));
    follow_charts(loader, kustomization);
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
    for (size_t i = kustomization->plugin_includes.count; i-- > 0;)
        add_layers(arena, kustomization->plugin_includes.items[i], seen, layers);
    for (size_t i = kustomization->includes.count; i-- > 0;)
        add_layers(arena, kustomization->includes.items[i], seen, layers);
}

Kustomizations kustomization_layers(Arena *arena, const Kustomization *top)
{
    Kustomizations layers = {0};
    add_layers(arena, top, &(Map){0}, &layers);
    return layers;
}

const char *kustomization_written_name(Arena *arena, Kustomizations layers, const char *name)
{
    for_each_ptr (Kustomization, layer, layers) {
        const char *prefix = text_at(layer->root, "namePrefix"), *suffix = text_at(layer->root, "nameSuffix");
        if (starts_with(name, prefix) && ends_with(name + strlen(prefix), suffix))
            name = str_copy(arena, str_slice(str_of(name), strlen(prefix), strlen(name) - strlen(suffix)));
    }
    return name;
}

Strings kustomization_inputs(Arena *arena, const Kustomization *top)
{
    Strings inputs = {0};
    Kustomizations layers = kustomization_layers(arena, top);
    for_each_ptr (Kustomization, layer, layers) {
        vec_push(arena, inputs, layer->file);
        strings_append(arena, &inputs, layer->resources);
        strings_append(arena, &inputs, layer->other_files);
        strings_append(arena, &inputs, layer->chart_files);
    }
    return inputs;
}
