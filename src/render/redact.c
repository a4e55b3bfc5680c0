/* What an excerpt hides is what gets masked, so no excerpt shows a mask. The copy is then read again, and refused
 * unless the rules would see the same in it. */
#include "render/redact.h"

#include "base/base64.h"
#include "base/map.h"
#include "kube/manifest.h"
#include "kube/secrets.h"
#include "render/mask.h"
#include "render/origin.h"
#include "render/readings.h"

typedef struct {
    Arena *arena;
    const Manifest *manifest;
    Source *source;
    char *copy;
    Vec(Range) written; /* the keys and scalars, between which the comments lie */
    Strings secret_values;
    bool is_refused;
} Redaction;

static Manifest *read_text(Arena *scratch, Str text)
{
    Source *source = source_from_text(scratch, "", text);
    return manifest_read(scratch, source, stream_parse(scratch, source, (ParseOptions){.fast_path = true}), true);
}

static Str text_of(const Redaction *redaction, Range range)
{
    return str_slice(redaction->source->text, range.start, range.end);
}

/* Excerpts do not hide a ConfigMap's data, so it must not share a line with something that a finding may show. */
static bool starts_its_line(const Redaction *redaction, Node entry)
{
    return line_around(redaction->source, entry.key_range.start).start == entry.key_range.start;
}

static void hide_config_map(Redaction *redaction, const Object *object)
{
    static const char *const holders[] = {"data", "binaryData"};
    for (size_t i = 0; i < COUNT_OF(holders); i++) {
        for_each_entry (entry, node_get(object->root, holders[i])) {
            secret_hide_value(entry);
            redaction->is_refused |= !starts_its_line(redaction, entry);
        }
    }
}

static void hide_all(Redaction *redaction)
{
    for_each (const Document, document, redaction->manifest->stream.documents)
        credentials_hide(redaction->arena, document->root);
    for_each_ptr (Object, object, redaction->manifest->objects)
        if (object->kind == KIND_CONFIG_MAP)
            hide_config_map(redaction, object);
}

static bool holds_certificates_only(SecretEntry entry)
{
    bool is_inside = false;
    for (Str line; entry.pem == PEM_OK && str_next_line(&entry.content, &line);) {
        line = str_trim(line);
        if (str_starts_with(line, "-----") &&
            !str_equal(line, str_of(is_inside ? "-----END CERTIFICATE-----" : "-----BEGIN CERTIFICATE-----")))
            return false;
        if (str_starts_with(line, "-----"))
            is_inside = !is_inside;
        else if (line.length && !is_inside)
            return false;
    }
    return entry.pem == PEM_OK && !is_inside;
}

/* A copy elsewhere may be indented, so it is sought by its longest line. */
static void remember_secret(Redaction *redaction, Str content)
{
    enum { SHORTEST_SECRET = 6 };
    Str longest = {"", 0};
    for (Str rest = content, line; str_next_line(&rest, &line);)
        longest = str_trim(line).length > longest.length ? str_trim(line) : longest;
    const char *plain = str_copy(redaction->arena, longest);
    if (strlen(plain) >= SHORTEST_SECRET)
        vec_push(redaction->arena, redaction->secret_values, plain);
    if (content.length >= SHORTEST_SECRET)
        vec_push(redaction->arena, redaction->secret_values, base64_encode(redaction->arena, content));
}

static void mask_scalar(Redaction *redaction, Node scalar, const char *holder)
{
    const Object *object = manifest_object_at(redaction->manifest, scalar.range.start);
    Kind kind = object ? object->kind : KIND_OTHER;
    if (scalar.style == STYLE_INDIRECT || rules_may_read(object, holder, scalar)) {
        redaction->is_refused = true;
    } else if (is_one_of(holder, "args command")) {
        mask_argument(redaction->copy, scalar);
    } else if (kind == KIND_CONFIG_MAP || !is_one_of(holder, "data stringData")) {
        mask_value(redaction->copy, scalar);
    } else {
        SecretEntry entry = secret_entry_read(redaction->arena, holder, scalar);
        if (entry.pem == PEM_EMPTY || holds_certificates_only(entry)) {
            Str written = text_of(redaction, scalar.range);
            redaction->is_refused |= memchr(written.data, '#', written.length) != NULL;
            return;
        }
        remember_secret(redaction, entry.content);
        if (kind == KIND_SECRET)
            mask_secret_entry(redaction->copy, scalar, entry.is_base64, entry.pem == PEM_OTHER_BLOCK);
        else
            mask_value(redaction->copy, scalar);
    }
}

static void mask_tree(Redaction *redaction, Node node, const char *holder)
{
    vec_push(redaction->arena, redaction->written, node.key_range);
    /* A hidden key belongs to a structure that is in doubt. */
    redaction->is_refused |= *node.key && source_is_hidden(redaction->source, node.key_range);
    if (node.kind == NODE_LIST || node.kind == NODE_MAP) {
        for (size_t i = 0; i < node.count && !redaction->is_refused; i++)
            mask_tree(redaction, node.children[i], *node.key ? node.key : holder);
        return;
    }
    vec_push(redaction->arena, redaction->written, node.range);
    if (!source_is_hidden(redaction->source, node.range) || node.kind <= NODE_BOOL)
        return;
    if (node.kind == NODE_SKIPPED)
        redaction->is_refused = true;
    else
        mask_scalar(redaction, node, holder);
}

/* The entry that loses is not in the tree, and the rules compare it with the one that wins. */
static void check_duplicate_keys(Redaction *redaction)
{
    for_each (const Problem, problem, redaction->manifest->stream.problems) {
        credentials_hide(redaction->arena, problem->earlier);
        vec_push(redaction->arena, redaction->written, problem->earlier.range);
        redaction->is_refused |= is_one_of(problem->at.key, "data binaryData value name kind");
    }
    for_each (const Problem, problem, redaction->manifest->stream.problems)
        redaction->is_refused |= source_is_hidden(redaction->source, problem->at.range) ||
                                 source_is_hidden(redaction->source, problem->earlier.range);
}

static void check_objects(Redaction *redaction)
{
    Map seen = {0};
    for_each_ptr (Object, object, redaction->manifest->objects) {
        if (!source_is_hidden(redaction->source, object->root.range))
            continue;
        /* Two definitions that differ may have the same mask. */
        redaction->is_refused |= !map_add(redaction->arena, &seen, KEY(object->kind_name, object->name));
        Nodes fields = listed_fields_of(redaction->arena, object);
        for_each (const Node, field, fields)
            redaction->is_refused |= source_is_hidden(redaction->source, field->range);
    }
}

/* An excerpt may show a comment that follows a value, so that one stays unless it is hidden. */
static void mask_comments_in(Redaction *redaction, Range gap)
{
    const char *text = redaction->source->text.data;
    for (const char *at; gap.start < gap.end && (at = memchr(text + gap.start, '#', gap.end - gap.start));) {
        Range comment = {(uint32_t)(at - text), (uint32_t)(at - text) + (uint32_t)strcspn(at, "\r\n")};
        uint32_t line = line_around(redaction->source, comment.start).start;
        gap.start = comment.end;
        if ((at == text || at[-1] == '\n') && (starts_with(at, SOURCE_COMMENT) || starts_with(at, ORIGIN_COMMENT)))
            continue;
        if (line == comment.start || starts_with(text + line, "---") || source_is_hidden(redaction->source, comment))
            mask_comment(redaction->copy, comment);
        else
            redaction->is_refused |= holds_credential(str_copy(redaction->arena, text_of(redaction, comment)));
    }
}

static int compare_starts(const void *a, const void *b)
{
    const Range *first = a, *second = b;
    return (first->start > second->start) - (first->start < second->start);
}

static void mask_comments(Redaction *redaction)
{
    uint32_t start = 0;
    vec_sort(redaction->written, compare_starts);
    for_each (const Range, written, redaction->written) {
        if (written->end == written->start)
            continue;
        mask_comments_in(redaction, (Range){start, written->start});
        start = MAX(start, written->end);
    }
    mask_comments_in(redaction, (Range){start, (uint32_t)redaction->source->text.length});
}

/* Whether a Secret's value is also written where nothing marks it as one, as in a probe's command. */
static bool repeats_secret(const Redaction *redaction, Str masked)
{
    enum { MOST_SEARCHES = 1024 };
    Map sought = {0};
    for_each_ptr (const char, value, redaction->secret_values)
        if (map_add(redaction->arena, &sought, KEY(value)) && (sought.count > MOST_SEARCHES || str_find(masked, value)))
            return true;
    return false;
}

static bool trees_read_alike(Arena *arena, Node a, Node b)
{
    if (a.kind != b.kind || !equal(a.key, b.key) || a.range.start != b.range.start)
        return false;
    if (a.kind != NODE_LIST && a.kind != NODE_MAP)
        return true;
    if (a.count != b.count || (node_get(a, "containers").kind == NODE_LIST && !pod_specs_read_alike(arena, a, b)))
        return false;
    for (size_t i = 0; i < a.count; i++)
        if (!trees_read_alike(arena, a.children[i], b.children[i]))
            return false;
    return true;
}

static bool secrets_read_alike(Arena *arena, const Object *a, const Object *b)
{
    static const char *const holders[] = {"data", "stringData"};
    for (size_t i = 0; i < COUNT_OF(holders); i++)
        for_each_entry (entry, node_get(a->root, holders[i]))
            if (!secret_entries_read_alike(
                    secret_entry_read(arena, holders[i], entry),
                    secret_entry_read(arena, holders[i], node_get(node_get(b->root, holders[i]), entry.key))))
                return false;
    return true;
}

static bool manifests_read_alike(Arena *arena, const Manifest *a, const Manifest *b)
{
    bool alike = a->stream.documents.count == b->stream.documents.count &&
                 a->stream.problems.count == b->stream.problems.count && a->objects.count == b->objects.count;
    for (size_t i = 0; alike && i < a->stream.documents.count; i++)
        alike = trees_read_alike(arena, a->stream.documents.items[i].root, b->stream.documents.items[i].root);
    for (size_t i = 0; alike && i < a->objects.count; i++)
        alike = a->objects.items[i]->kind != KIND_SECRET ||
                secrets_read_alike(arena, a->objects.items[i], b->objects.items[i]);
    return alike;
}

static bool redact(Redaction *redaction)
{
    const Manifest *manifest = redaction->manifest;
    Str masked = {redaction->copy, manifest->source->text.length};
    if (stream_first_error(&manifest->stream))
        return false;
    hide_all(redaction);
    check_duplicate_keys(redaction);
    check_objects(redaction);
    for_each (const Document, document, manifest->stream.documents)
        mask_tree(redaction, document->root, "");
    if (redaction->is_refused)
        return false;
    mask_comments(redaction);
    return !redaction->is_refused && !repeats_secret(redaction, masked) &&
           (str_equal(masked, manifest->source->text) ||
            manifests_read_alike(redaction->arena, manifest, read_text(redaction->arena, masked)));
}

Source *redact_output(Arena *arena, Str text)
{
    Arena scratch = {0};
    const Manifest *manifest = read_text(&scratch, text);
    Redaction redaction = {.arena = &scratch,
                           .manifest = manifest,
                           .source = manifest->source,
                           .copy = str_copy(&scratch, manifest->source->text)};
    /* A text that starts like a byte order mark would be read back with other offsets. */
    bool keeps_offsets = str_equal(manifest->source->text, text);
    Source *redacted =
        keeps_offsets && redact(&redaction) ? source_from_text(arena, "", (Str){redaction.copy, text.length}) : NULL;
    arena_free(&scratch);
    return redacted;
}
