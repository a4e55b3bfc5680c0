#include "syntax/portable.h"

#include "syntax/scalar.h"
#include "syntax/yaml.h"

#include <libfyaml.h>

typedef struct {
    Arena *arena;
    Disagreements *found;
} Comparison;

static void disagree(Comparison *comparison, Node at, const char *message)
{
    vec_push(comparison->arena, *comparison->found, (Disagreement){at, message});
}

/* How the core schema of YAML 1.2 departs from Kubernetes on a plain scalar, or NULL. */
static const char *typing_difference(const char *text)
{
    NodeKind kind = scalar_kind(text);
    const char *digits = text + (*text == '-' || *text == '+');
    if (kind == NODE_BOOL && !is_one_of(text, "true True TRUE false False FALSE"))
        return "Kubernetes reads this as a boolean, and YAML 1.2 as a string";
    if ((kind == NODE_INTEGER || kind == NODE_FLOAT) && strchr(text, '_'))
        return "Kubernetes reads this as a number, and YAML 1.2 as a string";
    if (kind != NODE_INTEGER || digits[0] != '0' || !digits[1] || digits[1] == '.')
        return NULL;
    if (is_digit(digits[1]))
        return strlen(digits + strspn(digits, "0")) > 1
                   ? "Kubernetes reads this number as octal, and YAML 1.2 as decimal"
                   : NULL;
    bool is_core = digits == text && (digits[1] == 'x' || digits[1] == 'o');
    return is_core ? NULL : "Kubernetes reads this as a number, and YAML 1.2 as a string";
}

static void compare(Comparison *comparison, Node ours, struct fy_node *theirs);

static void compare_mapping(Comparison *comparison, Node ours, struct fy_node *theirs)
{
    void *position = NULL;
    for (struct fy_node_pair *pair; (pair = fy_node_mapping_iterate(theirs, &position));) {
        const char *key = fy_node_get_scalar0(fy_node_pair_key(pair));
        if (!key)
            continue;
        Node entry = node_get(ours, key);
        if (entry.kind == NODE_ABSENT && equal(key, "<<"))
            disagree(comparison, ours, "Kubernetes applies the merge key << here, which YAML 1.2 does not have");
        else if (entry.kind != NODE_ABSENT && node_key(entry).style == STYLE_PLAIN && typing_difference(key))
            disagree(comparison, node_key(entry), typing_difference(key));
        if (entry.kind != NODE_ABSENT)
            compare(comparison, entry, fy_node_pair_value(pair));
    }
}

static void compare(Comparison *comparison, Node ours, struct fy_node *theirs)
{
    ours = yaml_expand(comparison->arena, ours);
    if (!theirs || fy_node_is_alias(theirs) || (node_is_scalar(ours) && ours.style == STYLE_INDIRECT))
        return;
    if (ours.kind == NODE_MAP && fy_node_is_mapping(theirs)) {
        compare_mapping(comparison, ours, theirs);
    } else if (ours.kind == NODE_LIST && fy_node_is_sequence(theirs)) {
        void *position = NULL;
        for_each_item (item, ours)
            compare(comparison, item, fy_node_sequence_iterate(theirs, &position));
    } else if (node_is_set(ours)) {
        const char *text = fy_node_is_scalar(theirs) ? fy_node_get_scalar0(theirs) : NULL;
        if (!text || !node_is_scalar(ours) || !str_equal(str_trim(str_of(text)), str_trim(str_of(ours.text))))
            disagree(comparison, ours, "Kubernetes and YAML 1.2 read different values here");
        else if (ours.style == STYLE_PLAIN && typing_difference(ours.text))
            disagree(comparison, ours, typing_difference(ours.text));
    }
}

void portable_compare(Arena *arena, const Document *document, Disagreements *found)
{
    Comparison comparison = {arena, found};
    Source *source = document->root.source;
    Str text = str_slice(source->text, document->range.start, document->range.end);
    struct fy_diag_cfg diagnostics;
    fy_diag_cfg_default(&diagnostics);
    diagnostics.fp = NULL;
    struct fy_diag *diag = fy_diag_create(&diagnostics);
    if (!diag)
        out_of_memory();
    fy_diag_set_collect_errors(diag, true);
    struct fy_parse_cfg config = {.flags = FYPCF_QUIET | FYPCF_DEFAULT_VERSION_1_2 | FYPCF_JSON_NONE, .diag = diag};
    struct fy_document *theirs = fy_document_build_from_string(&config, text.data, text.length);
    if (theirs) {
        compare(&comparison, document->root, fy_document_root(theirs));
        fy_document_destroy(theirs);
    } else {
        void *position = NULL;
        const struct fy_diag_error *error = fy_diag_errors_iterate(diag, &position);
        Str rest = text, line;
        for (int number = 1; error && number < error->line && str_next_line(&rest, &line);)
            number++;
        uint32_t at = (uint32_t)(rest.data - source->text.data);
        at += (uint32_t)strspn(source->text.data + at, " ");
        disagree(&comparison, node_at_range(source, (Range){at, at + 1}),
                 "Kubernetes accepts this document, and YAML 1.2 does not");
    }
    fy_diag_destroy(diag);
}
