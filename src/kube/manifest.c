#include "kube/manifest.h"

#include "base/limits.h"
#include "base/similar.h"
#include "kube/broken.h"
#include "kube/secrets.h"

static const char SOURCE_COMMENT[] = "# Source: ";

typedef struct {
    Arena *arena;
    Manifest *manifest;
    bool expected;
    const char *template_path;
    Range document;
    bool has_source_comments; /* only worked out for a source that has problems */
} Reader;

bool may_hold_manifests(Str text)
{
    return str_find(text, "apiVersion") || (str_find(text, "kind") && str_find(text, "metadata"));
}

static void add_fault(Reader *reader, Fault fault)
{
    vec_push(reader->arena, reader->manifest->faults, fault);
}

static void add_unread(Reader *reader, KindSet kinds, Node metadata)
{
    vec_push(reader->arena, reader->manifest->unread,
             (Unseen){kinds, text_at(metadata, "namespace"), text_at(metadata, "name")});
}

/* Files that have the form of an object and configure a tool. */
static bool is_tool_configuration(const Object *object)
{
    return is_one_of(object->group, "kustomize.config.k8s.io kind.x-k8s.io skaffold") ||
           equal(object->version, "builtin") ||
           (object->kind == KIND_OTHER && !node_is_set(node_get(object->root, "metadata")) &&
            !node_is_set(node_get(object->root, "spec")));
}

static void read_incomplete(Reader *reader, Node root, const char *api_version, const char *kind_name)
{
    const char *lacking = *kind_name ? "apiVersion" : "kind";
    Kind kind = kind_named(kind_name);
    bool is_object = *text_at(root, "metadata.name") && (*kind_name ? kind != KIND_OTHER : *api_version);
    if (!is_object)
        return;
    Node at = node_get(root, *kind_name ? "kind" : "apiVersion");
    for_each_entry (entry, root)
        if (is_typing_slip(entry.key, lacking))
            at = node_key(entry);
    add_unread(reader, *kind_name ? KIND_BIT(kind) : EVERY_KIND, node_get(root, "metadata"));
    add_fault(reader, (Fault){FAULT_INCOMPLETE, lacking, at, node_at(root, "metadata.name")});
}

/* Every finding of an object repeats its name, so a huge one would fill the memory. */
static bool refuse_long_name(Reader *reader, Node root)
{
    static const char *const fields[] = {"apiVersion", "kind", "metadata.name", "metadata.namespace"};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        Node field = node_at(root, fields[i]);
        if (strnlen(node_text(field), LIMIT_NAME_BYTES + 1) <= LIMIT_NAME_BYTES)
            continue;
        const char *message = format(reader->arena, "%s is longer than %d bytes", fields[i], LIMIT_NAME_BYTES);
        add_fault(reader, (Fault){FAULT_LIMIT, message, field, {0}});
        add_unread(reader, EVERY_KIND, (Node){0});
        return true;
    }
    return false;
}

/* The items of a typed list, such as a ServiceList, take its version and kind. */
static void read_value(Reader *reader, Node root, const char *list_version, const char *item_kind)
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
static void read_source_comments(Reader *reader, Str text)
{
    for (Str line; str_next_line(&text, &line) && (!line.length || strchr("#-", *line.data));) {
        if (str_starts_with(line, SOURCE_COMMENT)) {
            reader->template_path =
                str_copy(reader->arena, str_trim(str_slice(line, strlen(SOURCE_COMMENT), line.length)));
            reader->manifest->is_helm_output |= contains_one_of(reader->template_path, "/templates/ /crds/");
        }
    }
}

static void read_broken(Reader *reader, const Document *document, const Problem *problem)
{
    Manifest *manifest = reader->manifest;
    Str text = str_slice(manifest->source->text, document->range.start, document->range.end);
    BrokenDocument broken =
        broken_document_examine(text, problem->at.range.start - MIN(problem->at.range.start, document->range.start));
    bool is_chatter = !broken.has_object_keys && !str_find(text, SOURCE_COMMENT) && reader->has_source_comments;
    if (is_chatter || (!reader->expected && !broken.has_object_keys && !manifest->objects.count))
        return;
    vec_push(reader->arena, manifest->unread,
             problem->kind == PROBLEM_LIMIT ? (Unseen){EVERY_KIND, "", ""}
                                            : broken_document_object(reader->arena, text));
    if (broken.template_at && problem->kind != PROBLEM_LIMIT) {
        uint32_t at = (uint32_t)(broken.template_at - manifest->source->text.data);
        if (!manifest->is_template && reader->expected)
            add_fault(reader, (Fault){FAULT_TEMPLATE, "", node_at_range(manifest->source, (Range){at, at + 2}), {0}});
        manifest->is_template = true;
        return;
    }
    FaultKind kind = problem->kind == PROBLEM_LIMIT ? FAULT_LIMIT
                     : broken.is_flattened          ? FAULT_FLATTENED
                                                    : FAULT_SYNTAX;
    const char *message = kind == FAULT_SYNTAX && broken.cause ? broken.cause : problem->message;
    add_fault(reader, (Fault){kind, message, problem->at, problem->earlier});
}

static bool starts_second_object(const Problem *problem)
{
    return problem->kind == PROBLEM_DUPLICATE_KEY && problem->at_root && equal(problem->at.key, "metadata");
}

static void read_duplicate_keys(Reader *reader, const Problem *first, const Problem *end)
{
    KindSet lost_kinds = 0;
    bool has_second_metadata = false;
    for (const Problem *problem = first; problem < end; problem++) {
        if (problem->at_root && equal(problem->at.key, "kind"))
            lost_kinds |= KIND_BIT(kind_named(node_text(problem->earlier)));
        has_second_metadata |= starts_second_object(problem);
    }
    bool holds_two_objects = lost_kinds && has_second_metadata, reported = false;
    for (const Problem *problem = first; problem < end; problem++) {
        if (!holds_two_objects || !problem->at_root)
            add_fault(reader, (Fault){FAULT_DUPLICATE_KEY, "", problem->at, problem->earlier});
        else if (!reported)
            add_fault(reader, (Fault){FAULT_MISSING_SEPARATOR, "", problem->at, problem->earlier});
        reported |= problem->at_root;
        if (holds_two_objects && starts_second_object(problem))
            add_unread(reader, lost_kinds, problem->earlier);
    }
}

static void read_document(Reader *reader, const Document *document, const Problem *first, const Problem *end)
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

/* ytt writes its directives as comments, so its templates parse, with holes where the values go. */
static void find_ytt_directive(Reader *reader)
{
    Manifest *manifest = reader->manifest;
    Str text = manifest->source->text;
    for (const char *at = text.data; (at = memchr(at, '#', (size_t)(text.data + text.length - at))); at++) {
        bool starts_line = at == text.data || at[-1] == '\n';
        if (!starts_line || !(starts_with(at, "#@ ") || starts_with(at, "#@data/") || starts_with(at, "#@overlay/")))
            continue;
        uint32_t start = (uint32_t)(at - text.data);
        if (!manifest->is_template && reader->expected)
            add_fault(reader,
                      (Fault){FAULT_TEMPLATE, "", node_at_range(manifest->source, (Range){start, start + 2}), {0}});
        manifest->is_template = true;
        return;
    }
}

Manifest *manifest_read(Arena *arena, Source *source, Stream stream, bool expected)
{
    static const Problem none;
    Manifest *manifest = NEW(arena, Manifest);
    *manifest = (Manifest){.source = source, .stream = stream};
    Reader reader = {.arena = arena, .manifest = manifest, .expected = expected, .template_path = ""};
    reader.has_source_comments = stream.problems.count && str_find(source->text, "\n# Source: ");
    const Problem *next = stream.problems.count ? stream.problems.items : &none, *last = next + stream.problems.count;
    for (size_t i = 0; i < stream.documents.count; i++) {
        const Problem *first = next;
        while (next < last && next->document == i)
            next++;
        read_document(&reader, &stream.documents.items[i], first, next);
    }
    find_ytt_directive(&reader);
    /* The other errors of a template come from its directives too. */
    size_t kept = 0;
    for_each (const Fault, fault, manifest->faults)
        if (!manifest->is_template || fault->kind == FAULT_TEMPLATE || fault->kind == FAULT_LIMIT)
            manifest->faults.items[kept++] = *fault;
    manifest->faults.count = kept;
    return manifest;
}

const Object *manifest_object_at(const Manifest *manifest, uint32_t offset)
{
    size_t low = 0, high = manifest->objects.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (manifest->objects.items[middle]->root.range.start <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    const Object *object = low ? manifest->objects.items[low - 1] : NULL;
    return object && offset <= object->root.range.end ? object : NULL;
}
