/* kustomize says which file an object came from, and no more. A value may since have been overwritten, so the layers
 * are searched outermost first for one that writes that very value. */
#include "render/origin.h"

#include "base/path.h"
#include "render/kustomization.h"

typedef struct {
    Rendering *rendering;
    Arena *arena;
    Node root;
    Vec(const Node *) steps; /* from the root down to the value */
    Node value;
    bool is_key;
    bool any_content; /* a collection counts whatever it holds */
} Sought;

static const char *const ITEM_KEYS[] = {"name", "containerPort", "port", "mountPath"};

/* kustomize only ever adds to a name. */
static bool could_become(const char *written, const char *rendered)
{
    return equal(written, rendered) || (*written && !is_digit(*written) && contains(rendered, written)) ||
           contains(written, "$(");
}

static Node matching_item(Node written_list, Node rendered_list, const Node *item, bool by_position)
{
    for (size_t i = 0; i < COUNT_OF(ITEM_KEYS); i++) {
        Node found = node_find(written_list, ITEM_KEYS[i], text_at(*item, ITEM_KEYS[i]));
        if (node_is_set(found))
            return found;
    }
    Node same = node_is_scalar(*item) ? node_find_text(written_list, item->text) : (Node){0};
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
        written =
            parent.kind == NODE_LIST ? matching_item(written, parent, step, by_position) : node_get(written, step->key);
    }
    return written;
}

static bool writes_value(const Sought *sought, Node written)
{
    if (node_is_scalar(sought->value))
        return node_is_scalar(written) && could_become(written.text, sought->value.text);
    return node_is_set(written) && (sought->any_content || node_equal(written, sought->value));
}

static Origin origin_of(const Sought *sought, Node written, bool is_guess)
{
    bool has_key = written.key_range.end > written.key_range.start;
    return origin_at(written.source, sought->is_key && has_key ? written.key_range : node_place(written), is_guess);
}

static bool targets_object(const Sought *sought, Node target)
{
    const char *kind = text_at(target, "kind"),
               *name = node_text(node_or(node_at(target, "metadata.name"), node_get(target, "name")));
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

static Node in_patch(const Sought *sought, const Stream *patch, Node target)
{
    /* A merge patch names its object, and does not rename it. */
    bool is_identity = sought->steps.count <= 2 && is_one_of(sought->value.key, "apiVersion kind name namespace");
    Node found = {0};
    for_each (const Document, document, patch->documents) {
        if (!targets_object(sought, node_or(target, document->root)))
            continue;
        Node merged = descend(sought, document->root, 0, false);
        found = !is_identity && writes_value(sought, merged) ? merged : found;
        for_each_item (operation, document->root) {
            size_t covered = steps_covered(sought, split(sought->arena, text_at(operation, "path"), '/'));
            Node written =
                covered == SIZE_MAX ? (Node){0} : descend(sought, node_get(operation, "value"), covered, true);
            found = writes_value(sought, written) ? written : found;
        }
    }
    return found;
}

static Node in_patches(const Sought *sought, const Kustomization *layer)
{
    static const char *const fields[] = {"patchesStrategicMerge", "patches", "patchesJson6902"};
    Node found = {0};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        for_each_item (entry, node_get(layer->root, fields[i])) {
            Node body = node_or(node_or(node_get(entry, "patch"), node_get(entry, "path")), entry);
            bool is_inline = equal(body.key, "patch") || strchr(node_text(body), '\n');
            Stream patch = is_inline ? stream_parse_embedded(sought->arena, body, str_of(node_text(body)))
                                     : *rendering_parsed_file(sought->rendering,
                                                              path_join(sought->arena, layer->folder, node_text(body)));
            found = node_or(in_patch(sought, &patch, node_get(entry, "target")), found);
        }
    }
    return found;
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

static Node in_replacements(const Sought *sought, const Kustomization *layer)
{
    Nodes targets = {0};
    Node found = {0};
    node_collect(sought->arena, layer->root, "replacements.*.targets.*", &targets);
    for_each (const Node, target, targets)
        for_each_item (path, node_get(*target, "fieldPaths"))
            if (targets_object(sought, node_get(*target, "select")) &&
                steps_covered(sought, split_field_path(sought->arena, node_text(path))) == sought->steps.count)
                found = path;
    return found;
}

/* The fields of a kustomization that set one value everywhere. */
static Node in_transformers(const Sought *sought, const Kustomization *layer)
{
    const char *key = sought->value.key, *value = node_text(sought->value);
    Nodes candidates = {0}, labels = {0};
    if (equal(key, "namespace"))
        node_collect(sought->arena, layer->root, "namespace", &candidates);
    for_each_item (entry, node_get(layer->root, "replicas"))
        if (equal(key, "replicas") && targets_object(sought, entry))
            vec_push(sought->arena, candidates, node_get(entry, "count"));
    node_collect(sought->arena, layer->root, "commonLabels", &labels);
    node_collect(sought->arena, layer->root, "commonAnnotations", &labels);
    node_collect(sought->arena, layer->root, "labels.*.pairs", &labels);
    for_each (const Node, pairs, labels)
        vec_push(sought->arena, candidates, node_get(*pairs, key));
    for_each (const Node, candidate, candidates)
        if (node_is(*candidate, value))
            return *candidate;
    return (Node){0};
}

static const char *origin_file(const Sought *sought)
{
    Node annotation = node_get(node_at(sought->root, "metadata.annotations"), "config.kubernetes.io/origin");
    Stream origin = stream_parse_embedded(sought->arena, annotation, str_of(node_text(annotation)));
    Node fields = stream_first_root(&origin, annotation.source);
    const char *written = node_text(node_or(node_get(fields, "path"), node_get(fields, "configuredIn")));
    /* It counts from a folder outside the tree, so it ends with the path as we know it. */
    const char *best = NULL;
    for_each_ptr (const char, path, sought->rendering->inputs) {
        const char *tail = path;
        while (starts_with(tail, "../"))
            tail += 3;
        if (ends_with(written, tail) && (!best || strlen(path) > strlen(best)))
            best = path;
    }
    return best;
}

static Node written_object(const Sought *sought, const char *path)
{
    const Stream *stream = rendering_parsed_file(sought->rendering, path);
    Node best = {0};
    for_each (const Document, document, stream->documents) {
        Nodes roots = {0};
        node_collect(sought->arena, document->root, node_is_set(node_get(document->root, "items")) ? "items.*" : "",
                     &roots);
        for_each (const Node, root, roots) {
            const char *name = text_at(*root, "metadata.name");
            bool is_better = !node_is_set(best) ||
                             (targets_object(sought, *root) &&
                              (!targets_object(sought, best) || strlen(name) > strlen(text_at(best, "metadata.name"))));
            if (node_is(node_get(*root, "kind"), text_at(sought->root, "kind")) && is_better)
                best = *root;
        }
    }
    return best;
}

Origin locate_in_kustomization(Rendering *rendering, const Document *document, Range range)
{
    Sought sought = {rendering, rendering->arena, document->root, {0}, document->root, false, false};
    for (const Node *step = &document->root; (step = node_child_at(step, range.start)) && !sought.is_key;) {
        sought.is_key = step->key_range.end > step->key_range.start && step->key_range.start == range.start;
        sought.value = *step;
        vec_push(rendering->arena, sought.steps, step);
    }
    const char *path = origin_file(&sought);
    Node object = path ? written_object(&sought, path) : (Node){0}, original = descend(&sought, object, 0, true);
    /* A collection that no patch changed is the origin's; a scalar belongs to whoever wrote it last. */
    bool is_untouched = !node_is_scalar(sought.value) && writes_value(&sought, original);
    const Kustomizations *layers = rendering->layers;
    for (size_t i = 0; i < layers->count && !is_untouched; i++) {
        Node replaced = in_replacements(&sought, layers->items[i]);
        if (node_is_set(replaced))
            return origin_at(replaced.source, node_place(replaced), true);
        Node written = node_or(in_transformers(&sought, layers->items[i]), in_patches(&sought, layers->items[i]));
        if (node_is_set(written))
            return origin_of(&sought, written, false);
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
