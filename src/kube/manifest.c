#include "kube/manifest_faults.h"

#include "kube/secrets.h"

bool may_hold_manifests(Str text)
{
    return str_find(text, "apiVersion") || (str_find(text, "kind") && str_find(text, "metadata"));
}

/* Files that have the form of an object and configure a tool. */
static bool is_tool_configuration(const Object *object)
{
    return is_one_of(object->group, "kustomize.config.k8s.io kind.x-k8s.io skaffold") ||
           equal(object->version, "builtin") ||
           (object->kind == KIND_OTHER && !node_is_set(node_get(object->root, "metadata")) &&
            !node_is_set(node_get(object->root, "spec")));
}

/* The items of a typed list, such as a ServiceList, take its version and kind. */
static void read_value(ManifestReader *reader, Node root, const char *list_version, const char *item_kind)
{
    const char *api_version = node_text_or(node_get(root, "apiVersion"), list_version);
    const char *kind_name = node_text_or(node_get(root, "kind"), item_kind);
    Node items = node_get(root, "items");
    if (ends_with(kind_name, "List") && (items.kind == NODE_LIST || items.kind == NODE_NULL)) {
        const char *kind = str_copy(reader->arena, (Str){kind_name, strlen(kind_name) - strlen("List")});
        for_each_item (item, items)
            read_value(reader, item, *kind ? api_version : "", kind);
        return;
    }
    secrets_hide(root, kind_name, reader->document);
    if (!*api_version || !*kind_name) {
        read_incomplete(reader, root, api_version, kind_name);
        return;
    }
    if (refuse_long_name(reader, root))
        return;
    Object *object = object_read(reader->arena, root, api_version, kind_name);
    object->template_path = reader->template_path;
    if (!is_tool_configuration(object))
        vec_push(reader->arena, reader->manifest->objects, object);
}

/* A file of crds/ gets one comment, however many documents it holds, so the last one seen stays in force. */
static void read_source_comments(ManifestReader *reader, Str text)
{
    for (Str line; str_next_line(&text, &line) && (!line.length || strchr("#-", *line.data));) {
        if (str_starts_with(line, SOURCE_COMMENT)) {
            reader->template_path =
                str_copy(reader->arena, str_trim(str_slice(line, strlen(SOURCE_COMMENT), line.length)));
            reader->manifest->is_helm_output |= contains_one_of(reader->template_path, "/templates/ /crds/");
        }
    }
}

static void read_document(ManifestReader *reader, const Document *document, const Problem *first, const Problem *end)
{
    Manifest *manifest = reader->manifest;
    reader->document = document->range;
    read_source_comments(reader, str_slice(manifest->source->text, document->range.start, document->range.end));
    if (first < end)
        secrets_hide_unparsed(manifest->source, document->range);
    if (document->broken && first < end) {
        credentials_hide_unparsed(manifest->source, document->range);

        read_broken(reader, document, end - 1);
        return;
    }
    size_t objects_before = manifest->objects.count;
    read_value(reader, document->root, "", "");
    if (manifest->objects.count > objects_before)
        read_duplicate_keys(reader, first, end);
}

Manifest *manifest_read(Arena *arena, Source *source, Stream stream, bool expected)
{
    static const Problem none;
    Manifest *manifest = NEW(arena, Manifest);
    *manifest = (Manifest){.source = source, .stream = stream};
    ManifestReader reader = {.arena = arena, .manifest = manifest, .expected = expected, .template_path = ""};
    reader.has_source_comments = stream.problems.count && str_find(source->text, "\n# Source: ");
    const Problem *next = stream.problems.count ? stream.problems.items : &none, *last = next + stream.problems.count;
    for (size_t i = 0; i < stream.documents.count; i++) {
        const Problem *first = next;
        while (next < last && next->document == i)
            next++;
        read_document(&reader, &stream.documents.items[i], first, next);
    }
    settle_template(&reader);
    return manifest;
}

static bool starts_by(const void *object, const void *offset)
{
    return (*(const Object *const *)object)->root.range.start <= *(const uint32_t *)offset;
}

const Object *manifest_object_at(const Manifest *manifest, uint32_t offset)
{
    size_t low = vec_partition(manifest->objects, starts_by, &offset);
    const Object *object = low ? manifest->objects.items[low - 1] : NULL;
    return object && offset <= object->root.range.end ? object : NULL;
}
