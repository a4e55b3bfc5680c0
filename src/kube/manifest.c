#include "kube/manifest_faults.h"

#include "kube/respell.h"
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

/* OLM decodes these by their kind alone. A CSV needs some apiVersion, with the key spelt in any case. */
static const char *version_under_olm(Node root, const char *written, const char *kind_name)
{
    if (kind_named(kind_name) == KIND_CSV && !starts_with(written, "operators.coreos.com/"))
        for_each_entry (entry, root)
            if (equal_ignoring_case(entry.key, "apiVersion") && *node_text(entry))
                return "operators.coreos.com/v1alpha1";
    if (*written)
        return written;
    if (is_one_of(kind_name, "ConfigMap Secret Service ServiceAccount"))
        return "v1";
    return is_one_of(kind_name, "Role ClusterRole RoleBinding ClusterRoleBinding") ? "rbac.authorization.k8s.io/v1"
                                                                                   : "";
}

/* As in kubectl, an item of a typed list (a ServiceList) takes the list's version and kind if it has neither. */
static Node item_of_list(Arena *arena, Node list, Node item)
{
    Node list_kind = node_get(list, "kind");
    const char *kind_name = str_copy(arena, (Str){list_kind.text, strlen(list_kind.text) - strlen("List")});
    if (!*kind_name || item.kind != NODE_MAP || *text_at(item, "apiVersion") || *text_at(item, "kind"))
        return item;
    item = node_with(arena, item, "kind", node_make_scalar(item, NODE_STRING, kind_name));
    return node_with(arena, item, "apiVersion", node_get(list, "apiVersion"));
}

static void read_value(ManifestReader *reader, Node root)
{
    const char *api_version = text_at(root, "apiVersion"), *kind_name = text_at(root, "kind");
    Node items = node_get(root, "items");
    if (ends_with(kind_name, "List") && (items.kind == NODE_LIST || items.kind == NODE_NULL)) {
        for_each_item (item, items)
            read_value(reader, item_of_list(reader->arena, root, item));
        return;
    }
    if (reader->is_for_olm)
        api_version = version_under_olm(root, api_version, kind_name);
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
    read_value(reader, document->root);
    if (manifest->objects.count > objects_before)
        read_duplicate_keys(reader, first, end);
}

static void read_documents(ManifestReader reader)
{
    static const Problem none;
    Stream stream = reader.manifest->stream;
    reader.template_path = "";
    reader.has_source_comments = stream.problems.count && str_find(reader.manifest->source->text, "\n# Source: ");
    const Problem *next = stream.problems.count ? stream.problems.items : &none, *last = next + stream.problems.count;
    for (size_t i = 0; i < stream.documents.count; i++) {
        const Problem *first = next;
        while (next < last && next->document == i)
            next++;
        read_document(&reader, &stream.documents.items[i], first, next);
    }
    settle_template(&reader);
}

Manifest *manifest_read(Arena *arena, Source *source, Stream stream, bool expected)
{
    Manifest *manifest = NEW(arena, Manifest);
    *manifest = (Manifest){.source = source, .stream = stream};
    read_documents((ManifestReader){.arena = arena, .manifest = manifest, .expected = expected});
    return manifest;
}

void manifest_read_as_olm(Arena *arena, Manifest *manifest)
{
    bool may_differ = manifest->faults.count > 0;
    for_each_ptr (Object, object, manifest->objects)
        may_differ |= object->kind == KIND_OTHER && kind_named(object->kind_name) == KIND_CSV;
    if (!may_differ)
        return;
    *manifest = (Manifest){.source = manifest->source, .stream = manifest->stream};
    read_documents((ManifestReader){.arena = arena, .manifest = manifest, .is_for_olm = true});
}

bool manifest_starts_with(const Manifest *manifest, const Object *object)
{
    Node first = stream_first_root(&manifest->stream, manifest->source);
    return first.children == object_written_root(object).children &&
           !str_find(str_slice(manifest->source->text, 0, first.range.start), "\n---");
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
