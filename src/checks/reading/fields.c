#include "checks/checks.h"

#include "kube/names.h"
#include "kube/shapes.h"
#include "render/trace.h"

static bool names_api_of_crd(const FieldFault *fault)
{
    if (fault->object->kind != KIND_CRD)
        return false;
    for_each_item (version, node_at(fault->object->root, "spec.versions"))
        if (node_get(version, "name").key_range.start == fault->at.range.start)
            return true;
    return is_one_of(fault->expected, "spec group names version versions plural kind");
}

/* OLM v0 decodes the objects of a bundle with Go's encoding/json, which ignores the case of keys. The tools of a
 * catalog do not, and they read which API a CRD defines. */
static bool olm_reads_anyway(const Wiring *wiring, const FieldFault *fault)
{
    return wiring->bundle->settings.is_olm_layout && !wiring->bundle->settings.is_for_olm_v1 &&
           equal_ignoring_case(node_text(fault->at), fault->expected) && !names_api_of_crd(fault);
}

/* Both versions of OLM decode a CRD into Go's type, and send only the fields of that. */
static bool olm_drops(const Wiring *wiring, const FieldFault *fault)
{
    return wiring->bundle->settings.is_olm_layout && fault->object->kind == KIND_CRD;
}

static Level unknown_field_level(const Wiring *wiring, const FieldFault *fault)
{
    bool is_read_anyway = olm_reads_anyway(wiring, fault);
    if (fault->kind == FIELD_PERHAPS_NEWER || (olm_drops(wiring, fault) && (is_read_anyway || !*fault->expected)))
        return LEVEL_NOTE;
    return *fault->expected && fault->is_read && !is_read_anyway ? LEVEL_ERROR : LEVEL_WARNING;
}

void check_unknown_field(Lint *lint, const Wiring *wiring)
{
    for_each (const FieldFault, fault, wiring->field_faults) {
        if (fault->kind != FIELD_UNKNOWN && fault->kind != FIELD_PERHAPS_NEWER)
            continue;
        Draft *draft =
            lint_report(lint, unknown_field_level(wiring, fault), fault->at, "%s has no field \"%s\" at this position",
                        title_of(lint, fault->object), node_text(fault->at));
        if (olm_reads_anyway(wiring, fault))
            draft_symptom(draft, "OLM v0 still reads it; OLM v1 drops the field, and kubectl rejects it");
        if (olm_drops(wiring, fault))
            draft_symptom(draft, "the field is silently dropped from the bundle's CRD, and kubectl rejects it");
        draft_symptom(
            draft, "kubectl rejects it with `strict decoding error: unknown field`; other installers drop the field");
        if (*fault->expected) {
            draft_advice(draft, "write \"%s\"", fault->expected);
            draft_replace(draft, fault->at, fault->expected);
        }
        if (fault->kind == FIELD_PERHAPS_NEWER)
            draft_advice(draft, "remove it, unless Kubernetes added it after 1.%d", shapes_release());
        draft_advice(draft, "check its indentation, or remove it");
    }
}

void check_wrong_type(Lint *lint, const Wiring *wiring)
{
    for_each (const FieldFault, fault, wiring->field_faults) {
        if (fault->kind != FIELD_OF_WRONG_TYPE)
            continue;
        const char *field = *fault->at.key ? format(lint->arena, "\"%s\"", fault->at.key) : "an item";
        Draft *draft = lint_report(lint, LEVEL_ERROR, fault->at, "%s in %s is %s, but must be %s", field,
                                   title_of(lint, fault->object), node_kind_name(fault->at), fault->expected);
        draft_symptom(draft, "the API server rejects the %s", fault->object->kind_name);
        if (equal(fault->expected, "a string") && node_is_scalar(fault->at)) {
            draft_advice(draft, "put it in quotes");
        } else if (equal(fault->expected, "a number") && parse_count(node_text(fault->at), &(int){0})) {
            draft_advice(draft, "remove the quotes");
            draft_replace(draft, fault->at, fault->at.text);
        }
    }
}

static Trace trace_of(const Lint *lint, Node at)
{
    return lint->rendering && at.source == lint->rendering->output
               ? trace_node(lint->rendering, at, rendering_origin(lint->rendering, node_place(at)))
               : (Trace){0};
}

/* As the API server writes it: `spec.ports[0].name`. */
static const char *path_of(Arena *arena, const FieldFault *fault)
{
    Buffer path = buffer_new(arena);
    uint32_t offset = fault->mapping.range.start;
    for (const Node *node = &fault->object->root, *child;
         node->children != fault->mapping.children && (child = node_child_at(node, offset)); node = child) {
        if (node->kind == NODE_LIST)
            put_format(&path, "[%td]", child - node->children);
        else
            put_format(&path, ".%s", child->key);
    }
    put_format(&path, "%s%s", *fault->field ? "." : "", replace_all(arena, fault->field, ".*", "[*]"));
    return path.data + (*path.data == '.');
}

void check_field_invalid(Lint *lint, const Wiring *wiring)
{
    for_each (const FieldFault, fault, wiring->field_faults) {
        if (fault->kind != FIELD_REFUSED)
            continue;
        const char *path = path_of(lint->arena, fault), *title = title_of(lint, fault->object);
        /* A later step may replace a placeholder, and the user of a chart may be meant to give a value. */
        bool is_empty = !*node_text(fault->at) && !fault->at.count;
        Level level = is_empty && (lint->values_guessed || trace_of(lint, fault->at).is_unset) &&
                              !is_undefined_value(lint, fault->at)
                          ? LEVEL_NOTE
                          : LEVEL_ERROR;
        Certainty certainty = is_placeholder(node_text(fault->at)) ? CERTAINTY_ASSUMED : CERTAINTY_STATED;
        Draft *draft = lint_report_cause(lint, cause_resting_on(cause_here(fault->field), certainty), level, fault->at,
                                         "%s is invalid: %s %s", title, path, fault->expected);
        draft_symptom(draft, "%s is invalid: %s: %s", title, path, fault->error);
        draft->gives_way = true;
    }
}

bool is_undefined_value(const Lint *lint, Node at)
{
    return at.kind == NODE_NULL && trace_of(lint, at).is_undefined;
}

static void report_empty(Lint *lint, const Object *object, Node at, Level level)
{
    Trace trace = trace_of(lint, at);
    if (!trace.is_undefined && level < LEVEL_ERROR)
        return;
    /* A value that the chart leaves empty is for the user to give. */
    Draft *draft = trace.is_unset
                       ? lint_report_cause(lint, (Cause){"value", "", trace.printed_key, "", CERTAINTY_STATED},
                                           trace.is_undefined ? level : LEVEL_NOTE, at,
                                           ".Values.%s is not set, so \"%s\" renders empty", trace.printed_key, at.key)
                       : lint_report(lint, lint->values_guessed ? LEVEL_NOTE : level, at, "\"%s\" in %s is empty",
                                     at.key, title_of(lint, object));
    draft_here(draft, "in %s", title_of(lint, object));
    if (level == LEVEL_ERROR)
        draft_rejected(lint, draft, at, "Required value");
    if (trace.is_undefined)
        draft_advice(draft, "use a key that exists in values.yaml, or add this key there");
    draft_advice(draft, "give it a value");
}

void check_empty_field(Lint *lint, const Wiring *wiring)
{
    for_each (const FieldFault, fault, wiring->field_faults)
        if (fault->kind == FIELD_EMPTY)
            report_empty(lint, fault->object, fault->at, LEVEL_ERROR);
    /* These have a default, so they are wrong only where a template meant to write something. */
    for_each_ptr (Caller, caller, wiring->callers) {
        const Destination *destination = caller->route.destination;
        Node target = destination ? node_get(destination->port, "targetPort") : (Node){0};
        if (caller->route.port_from.kind == NODE_NULL)
            report_empty(lint, caller->owner, caller->route.port_from, LEVEL_WARNING);
        if (destination && destination->caller == caller && target.kind == NODE_NULL)
            report_empty(lint, destination->service, target, LEVEL_WARNING);
    }
}
