#include "kube/manifest_faults.h"

#include "base/limits.h"
#include "base/similar.h"
#include "kube/broken.h"

static void add_fault(ManifestReader *reader, Fault fault)
{
    vec_push(reader->arena, reader->manifest->faults, fault);
}

static void add_unread(ManifestReader *reader, KindSet kinds, Node metadata)
{
    vec_push(reader->arena, reader->manifest->unread,
             (Unseen){kinds, text_at(metadata, "namespace"), text_at(metadata, "name")});
}

void read_incomplete(ManifestReader *reader, Node root, const char *api_version, const char *kind_name)
{
    const char *lacking = *kind_name ? "apiVersion" : "kind";
    Kind kind = kind_named(kind_name);
    bool is_object = *text_at(root, "metadata.name") && (*kind_name ? kind != KIND_OTHER : *api_version);
    if (!is_object)
        return;
    Node at = node_get(root, *kind_name ? "kind" : "apiVersion");
    for_each_entry (entry, root)
        if (is_typo(entry.key, lacking))
            at = node_key(entry);
    add_unread(reader, *kind_name ? KIND_BIT(kind) : EVERY_KIND, node_get(root, "metadata"));
    add_fault(reader, (Fault){FAULT_INCOMPLETE, lacking, at, node_at(root, "metadata.name")});
}

bool refuse_long_name(ManifestReader *reader, Node root)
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

void read_broken(ManifestReader *reader, const Document *document, const Problem *problem)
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

void read_duplicate_keys(ManifestReader *reader, const Problem *first, const Problem *end)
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

/* ytt writes its directives as comments, so its templates parse, with holes where the values go. */
static void find_ytt_directive(ManifestReader *reader)
{
    Manifest *manifest = reader->manifest;
    /* A template loads its values at its top, and reading all of a large CRD once more takes time. */
    enum { HEADER_BYTES = 16 << 10 };
    Str text = str_slice(manifest->source->text, 0, HEADER_BYTES);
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

void settle_template(ManifestReader *reader)
{
    Manifest *manifest = reader->manifest;
    find_ytt_directive(reader);
    size_t kept = 0;
    for_each (const Fault, fault, manifest->faults)
        if (!manifest->is_template || fault->kind == FAULT_TEMPLATE || fault->kind == FAULT_LIMIT)
            manifest->faults.items[kept++] = *fault;
    manifest->faults.count = kept;
}
