/* kustomize says which file an object came from, and no more. A value may since have been overwritten, so the layers
 * are searched outermost first for one that writes that very value. */
#include "render/origin.h"

#include "render/name_index.h"
#include "render/provenance.h"

typedef struct {
    Rendering *rendering;
    Arena *arena;
    Node root;
    Vec(const Node *) steps; /* from the root down to the value */
    Node value;
    bool is_key;
    bool any_content; /* a collection counts whatever it holds */
    bool any_text;    /* and so does a scalar */
} Sought;

static const char *const ITEM_KEYS[] = {"name", "containerPort", "port", "mountPath"};

/* kustomize only ever adds to a name. */
static bool could_become(const char *written, const char *rendered)
{
    return equal(written, rendered) || (*written && !is_digit(*written) && contains(rendered, written)) ||
           contains(written, "$(") || contains(written, "${");
}

static const char *text_under(Node item, const char *key)
{
    return node_text(*key ? node_get(item, key) : item);
}

/* The first item that has the same text under a key as `rendered`, or that is the same scalar if there is no key. */
static Node item_like(const Sought *sought, Node list, const char *key, Node rendered)
{
    if (list.kind != NODE_LIST || !list.count || !*text_under(rendered, key))
        return (Node){0};
    Map *items = rendering_index(sought->rendering, "items", list.children, sizeof *items);
    if (map_add(sought->arena, items, KEY("indexed", key)))
        for (size_t i = list.count; i-- > 0;)
            map_set(sought->arena, items, KEY("item", key, text_under(list.children[i], key)), &list.children[i]);
    const Node *found = map_get(items, KEY("item", key, text_under(rendered, key)));
    return found ? *found : (Node){0};
}

static Node matching_item(const Sought *sought, Node written_list, Node rendered_list, const Node *item,
                          bool by_position)
{
    for (size_t i = 0; i < COUNT_OF(ITEM_KEYS); i++) {
        Node found = item_like(sought, written_list, ITEM_KEYS[i], *item);
        if (node_is_set(found))
            return found;
    }
    Node same = item_like(sought, written_list, "", *item);
    Node placed = node_item(written_list, (size_t)(item - rendered_list.children));
    return node_is_set(same)                                       ? same
           : by_position || !node_is_set(node_get(placed, "name")) ? placed
                                                                   : node_item(written_list, SIZE_MAX);
}

/* Follows the steps from `first` on in a written tree. An absent result keeps the place of the last node found. */
static Node descend(const Sought *sought, Node written, size_t first, bool by_position)
{
    for (size_t i = first; i < sought->steps.count; i++) {
        Node parent = i ? *sought->steps.items[i - 1] : sought->root;
        const Node *step = sought->steps.items[i];
        written = parent.kind == NODE_LIST ? matching_item(sought, written, parent, step, by_position)
                                           : node_get(written, step->key);
    }
    return written;
}

static bool writes_value(const Sought *sought, Node written)
{
    if (node_is_scalar(sought->value))
        return node_is_scalar(written) && (sought->any_text || could_become(written.text, sought->value.text));
    return node_is_set(written) && (sought->any_content || node_equal(written, sought->value));
}

static Origin origin_of(const Sought *sought, Node written, bool is_guess)
{
    bool has_key = written.key_range.end > written.key_range.start;
    return origin_at(written.source, sought->is_key && has_key ? written.key_range : node_place(written), is_guess);
}

static const char *name_in(Node target)
{
    return node_text(node_or(node_at(target, "metadata.name"), node_get(target, "name")));
}

static bool targets_object(const Sought *sought, Node target)
{
    const char *kind = text_at(target, "kind"), *name = name_in(target);
    bool name_fits = !*name || strpbrk(name, "*|[(") || could_become(name, text_at(sought->root, "metadata.name"));
    return (!*kind || equal(kind, text_at(sought->root, "kind")) || strpbrk(kind, "*|[(")) && name_fits;
}

/* How many of the steps a path covers, or SIZE_MAX if it leads elsewhere. A filter or `-` fits any item. */
static size_t steps_covered(const Sought *sought, Strings path)
{
    size_t covered = 0;
    for_each_ptr (const char, written, path) {
        if (!*written)
            continue;
        if (covered == sought->steps.count)
            return sought->any_content ? covered : SIZE_MAX;
        Node parent = covered ? *sought->steps.items[covered - 1] : sought->root;
        const Node *step = sought->steps.items[covered++];
        const char *key = replace_all(sought->arena, replace_all(sought->arena, written, "~1", "/"), "~0", "~");
        int index;
        bool is_other_item = parent.kind == NODE_LIST && parse_count(key, &index) && index != step - parent.children;
        if (is_other_item || (parent.kind != NODE_LIST && !equal(key, step->key)))
            return SIZE_MAX;
    }
    return covered;
}

typedef struct {
    Node target, content;
} Change;

/* The patches or the replacements of a layer. */
typedef struct {
    bool is_read;
    Vec(Change) all;
    NameIndex names;
} Changes;

static void add_change(Arena *arena, Changes *changes, Node target, Node content)
{
    name_index_add(arena, &changes->names, name_in(target), changes->all.count);
    vec_push(arena, changes->all, (Change){target, content});
}

/* The kustomization was read once for all bundles; a finding needs a source of its own. */
static Node root_of(const Sought *sought, const Kustomization *layer)
{
    return rendering_file_root(sought->rendering, layer->file);
}

static const Changes *patches_of(const Sought *sought, const Kustomization *layer)
{
    static const char *const fields[] = {"patchesStrategicMerge", "patches", "patchesJson6902"};
    Rendering *rendering = sought->rendering;
    Changes *patches = rendering_index(rendering, "patches", layer, sizeof *patches);
    for (size_t i = 0; i < COUNT_OF(fields) && !patches->is_read; i++) {
        for_each_item (entry, node_get(root_of(sought, layer), fields[i])) {
            Node body = node_or(node_or(node_get(entry, "patch"), node_get(entry, "path")), entry);
            const char *text = node_text(body);
            Stream patch = equal(body.key, "patch") || kustomization_is_inline(text)
                               ? stream_parse_embedded(sought->arena, body, str_of(text))
                               : *rendering_parsed_file(
                                     rendering, kustomization_path(sought->arena, rendering->tree, layer, text));
            for_each (const Document, document, patch.documents)
                add_change(sought->arena, patches, node_or(node_get(entry, "target"), document->root), document->root);
        }
    }
    patches->is_read = true;
    return patches;
}

static Node in_patch(const Sought *sought, Node patch)
{
    /* A merge patch names its object, and does not rename it. */
    bool is_identity = sought->steps.count <= 2 && is_one_of(sought->value.key, "apiVersion kind name namespace");
    Node merged = descend(sought, patch, 0, false);
    Node found = !is_identity && writes_value(sought, merged) ? merged : (Node){0};
    for_each_item (operation, patch) {
        size_t covered = steps_covered(sought, split(sought->arena, text_at(operation, "path"), '/'));
        Node written = covered == SIZE_MAX ? (Node){0} : descend(sought, node_get(operation, "value"), covered, true);
        found = writes_value(sought, written) ? written : found;
    }
    return found;
}

/* What the last of the changes for this object says. */
static Node in_changes(const Sought *sought, const Changes *changes, Node (*in_change)(const Sought *, Node))
{
    Positions positions = name_index_find(sought->arena, &changes->names, name_in(sought->root));
    Node found = {0};
    for (size_t i = positions.count; i-- > 0 && !node_is_set(found);) {
        const Change *change = &changes->all.items[positions.items[i]];
        if (targets_object(sought, change->target))
            found = in_change(sought, change->content);
    }
    return found;
}

static Node in_patches(const Sought *sought, const Kustomization *layer)
{
    return in_changes(sought, patches_of(sought, layer), in_patch);
}

/* `a.[b.c/d].0` has the steps a, b.c/d and 0. */
static Strings split_field_path(Arena *arena, const char *path)
{
    Strings steps = {0};
    while (*path) {
        bool is_bracketed = *path == '[';
        size_t length = strcspn(path + is_bracketed, is_bracketed ? "]" : ".");
        vec_push(arena, steps, str_copy(arena, (Str){path + is_bracketed, length}));
        path += is_bracketed + length;
        path += strspn(path, "].");
    }
    return steps;
}

static Node path_in_target(const Sought *sought, Node target)
{
    Node found = {0};
    for_each_item (path, node_get(target, "fieldPaths"))
        if (steps_covered(sought, split_field_path(sought->arena, node_text(path))) == sought->steps.count)
            found = path;
    return found;
}

static Node in_target(const Sought *sought, Node target)
{
    return node_is_set(path_in_target(sought, target)) ? target : (Node){0};
}

/* Returns the target that names the field. */
static Node in_replacements(const Sought *sought, const Kustomization *layer)
{
    Changes *replacements = rendering_index(sought->rendering, "replacements", layer, sizeof *replacements);
    Nodes targets = {0};
    if (!replacements->is_read)
        node_collect(sought->arena, root_of(sought, layer), "replacements.*.targets.*", &targets);
    for_each (const Node, target, targets)
        add_change(sought->arena, replacements, node_get(*target, "select"), *target);
    replacements->is_read = true;
    return in_changes(sought, replacements, in_target);
}

/* The fields of a kustomization that set one value everywhere. */
static Node in_transformers(const Sought *sought, const Kustomization *layer)
{
    const char *key = sought->value.key, *value = node_text(sought->value);
    Node root = root_of(sought, layer);
    Nodes candidates = {0}, labels = {0};
    if (equal(key, "namespace"))
        node_collect(sought->arena, root, "namespace", &candidates);
    for_each_item (entry, node_get(root, "replicas"))
        if (equal(key, "replicas") && targets_object(sought, entry))
            vec_push(sought->arena, candidates, node_get(entry, "count"));
    node_collect(sought->arena, root, "commonLabels", &labels);
    node_collect(sought->arena, root, "commonAnnotations", &labels);
    node_collect(sought->arena, root, "labels.*.pairs", &labels);
    for_each (const Node, pairs, labels)
        vec_push(sought->arena, candidates, node_get(*pairs, key));
    for_each (const Node, candidate, candidates)
        if (node_is(*candidate, value))
            return *candidate;
    return (Node){0};
}

typedef struct {
    Nodes roots;
    NameIndex names;
} ObjectsOfKind;

static void index_objects(const Sought *sought, const Stream *stream, Map *index)
{
    Nodes roots = {0};
    for_each (const Document, document, stream->documents)
        node_collect(sought->arena, document->root, node_is_set(node_get(document->root, "items")) ? "items.*" : "",
                     &roots);
    for_each (const Node, root, roots) {
        const char *kind = text_at(*root, "kind");
        ObjectsOfKind *objects = map_ensure(sought->arena, index, KEY("kind", kind), sizeof *objects);
        name_index_add(sought->arena, &objects->names, name_in(*root), objects->roots.count);
        vec_push(sought->arena, objects->roots, *root);
        map_set(sought->arena, index, KEY("object", kind, name_in(*root), text_at(*root, "metadata.namespace")), root);
    }
}

/* The object with this very name and namespace, else the one whose name is the longest part of it. */
static Node written_object(const Sought *sought, const char *path)
{
    const Stream *stream = rendering_parsed_file(sought->rendering, path);
    Map *index = rendering_index(sought->rendering, "objects", stream, sizeof *index);
    if (map_add(sought->arena, index, KEY("indexed")))
        index_objects(sought, stream, index);
    const char *kind = text_at(sought->root, "kind"), *name = name_in(sought->root);
    const Node *best = map_get(index, KEY("object", kind, name, text_at(sought->root, "metadata.namespace")));
    const ObjectsOfKind *objects = map_get(index, KEY("kind", kind));
    if (best || !objects)
        return best ? *best : (Node){0};
    Positions positions = name_index_find(sought->arena, &objects->names, name);
    for_each (const size_t, position, positions) {
        const Node *root = &objects->roots.items[*position];
        if (targets_object(sought, *root) && (!best || strlen(name_in(*root)) > strlen(name_in(*best))))
            best = root;
    }
    return best ? *best : objects->roots.items[0];
}

/* With a delimiter, a replacement keeps a part of what the layers from `first` on have written. */
static Origin origin_of_replaced(Sought sought, Node target, Kustomizations layers, size_t first, Node original)
{
    Origin origin = origin_at(target.source, node_place(path_in_target(&sought, target)), true);
    if (!node_is_set(node_at(target, "options.delimiter")))
        return origin;
    Node written = {0};
    sought.any_text = true;
    for (size_t i = first; i < layers.count && !node_is_set(written); i++)
        written = in_patches(&sought, layers.items[i]);
    origin.rest = node_or(written, original);
    origin.part = node_at(target, "options.index");
    return origin;
}

static const Provenance *remembered_provenance(Rendering *rendering, const Document *document)
{
    Provenance *provenance = rendering_index(rendering, "provenance", document, sizeof *provenance);
    if (!provenance->layers.count)
        *provenance = provenance_of(rendering, document);
    return provenance;
}

Node kustomized_from_namespace(Rendering *rendering, Node object, const char *namespace)
{
    const Document *document = &rendering->stream.documents.items[rendering_document_at(rendering, object.range.start)];
    Sought sought = {.rendering = rendering, .arena = rendering->arena, .root = document->root};
    const Provenance *provenance = remembered_provenance(rendering, document);
    for_each_ptr (Kustomization, layer, provenance->layers)
        if (node_is(node_get(layer->root, "namespace"), namespace))
            return node_get(root_of(&sought, layer), "namespace");
    Node written =
        provenance->path ? node_at(written_object(&sought, provenance->path), "metadata.namespace") : (Node){0};
    return node_is(written, namespace) ? written : (Node){0};
}

Origin locate_in_kustomization(Rendering *rendering, const Document *document, Range range)
{
    Sought sought = {
        .rendering = rendering, .arena = rendering->arena, .root = document->root, .value = document->root};
    for (const Node *step = &document->root; (step = node_child_at(step, range.start)) && !sought.is_key;) {
        sought.is_key = step->key_range.end > step->key_range.start && step->key_range.start == range.start;
        sought.value = *step;
        vec_push(rendering->arena, sought.steps, step);
    }
    const Provenance *provenance = remembered_provenance(rendering, document);
    const char *path = provenance->path;
    Node object = path ? written_object(&sought, path) : (Node){0}, original = descend(&sought, object, 0, true);
    /* A collection that no patch changed is the origin's; a scalar belongs to whoever wrote it last. */
    bool is_untouched = !node_is_scalar(sought.value) && writes_value(&sought, original);
    const Kustomizations *layers = &provenance->layers;
    for (size_t i = 0; i < layers->count && !is_untouched; i++) {
        Node replaced = in_replacements(&sought, layers->items[i]);
        if (node_is_set(replaced))
            return origin_of_replaced(sought, replaced, *layers, i, original);
        Node shared = in_transformers(&sought, layers->items[i]);
        Node written = node_or(shared, in_patches(&sought, layers->items[i]));
        if (!node_is_set(written))
            continue;
        Origin origin = origin_of(&sought, written, false);
        origin.is_shared = node_is_set(shared);
        return origin;
    }
    /* A collection that several layers made up. Every merge patch has a `metadata` and most a `spec`, which says
     * nothing. */
    sought.any_content = !node_is_scalar(sought.value) && !is_untouched && sought.steps.count >= 2;
    for (size_t i = 0; i < layers->count && sought.any_content; i++) {
        Node written = in_patches(&sought, layers->items[i]);
        if (node_is_set(written))
            return origin_of(&sought, written, node_is_set(original));
    }
    if (!object.source)
        return path ? origin_at(rendering_file(rendering, path), line_around(rendering_file(rendering, path), 0), true)
                    : (Origin){0};
    return origin_of(&sought, original,
                     node_is_scalar(sought.value) ? !writes_value(&sought, original) : !node_is_set(original));
}
