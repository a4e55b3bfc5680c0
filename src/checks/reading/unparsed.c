/* Documents that could not be read. */
#include "checks/checks.h"

void check_syntax_error(Lint *lint, const Wiring *wiring)
{
    for_each_fault (fault, manifest, wiring, FAULT_SYNTAX) {
        const char *language = manifest->stream.is_json ? "JSON" : "YAML";
        Draft *draft = lint_report(lint, LEVEL_ERROR, fault->at, "this is not valid %s: %s", language, fault->message);
        draft_label(draft, fault->earlier, "while reading what starts here");
        draft_advice(draft, "fix the syntax; until then, this document is not checked");
    }
}

void check_limit_exceeded(Lint *lint, const Wiring *wiring)
{
    for_each_fault (fault, manifest, wiring, FAULT_LIMIT)
        draft_advice(lint_report(lint, LEVEL_ERROR, fault->at, "%s", fault->message),
                     "this part was not checked; split or simplify it");
}

void check_unrendered_template(Lint *lint, const Wiring *wiring)
{
    for_each_fault (fault, manifest, wiring, FAULT_TEMPLATE) {
        Draft *draft = lint_report(lint, LEVEL_ERROR, fault->at, "this is an unrendered template, not a manifest");
        draft_advice(draft,
                     "give hooklint the chart's folder, or the rendered output: helm template CHART | hooklint -");
    }
}

void check_flattened_manifest(Lint *lint, const Wiring *wiring)
{
    for_each_fault (fault, manifest, wiring, FAULT_FLATTENED) {
        Draft *draft =
            lint_report(lint, LEVEL_ERROR, fault->at, "this manifest is all on one line, so its structure is lost");
        draft_advice(draft, "save it again with its line breaks; an unquoted `echo $TEXT` or a web form removes them");
    }
}

void check_missing_separator(Lint *lint, const Wiring *wiring)
{
    for_each_fault (fault, manifest, wiring, FAULT_MISSING_SEPARATOR) {
        Draft *draft = lint_report(lint, LEVEL_ERROR, node_key(fault->at),
                                   "a second object starts here without a `---` before it, and replaces the first");
        draft_label(draft, node_key(fault->earlier), "this object is never created");
        draft_advice(draft, "put a line with `---` between them");
    }
}

void check_incomplete_object(Lint *lint, const Wiring *wiring)
{
    for_each_fault (fault, manifest, wiring, FAULT_INCOMPLETE) {
        Draft *draft = lint_report(lint, LEVEL_ERROR, fault->at, "object \"%s\" has no %s", node_text(fault->earlier),
                                   fault->message);
        draft_symptom(draft, "error validating data: %s not set", fault->message);
        draft_advice(draft, "add the key %s", fault->message);
    }
    for_each_ptr (const Object, object, wiring->bundle->written) {
        if (object->kind == KIND_OTHER || *object->name || *text_at(object->root, "metadata.generateName") ||
            wiring_has_field_fault(wiring, object))
            continue;
        Draft *draft =
            lint_report(lint, LEVEL_ERROR, object_name_node(object), "this %s has no name", object->kind_name);
        draft_symptom(draft, "resource name may not be empty");
        draft_advice(draft, "add metadata.name");
    }
}

void check_render_error(Lint *lint, const Wiring *wiring)
{
    (void)wiring;
    const Rendering *rendering = lint->rendering;
    if (!rendering || !rendering->fault_at.source)
        return;
    Draft *draft = lint_report(lint, rendering->fault_is_certain ? LEVEL_ERROR : LEVEL_WARNING, rendering->fault_at,
                               "%s", rendering->fault);
    draft_label(draft, rendering->fault_meant, "did you mean this one?");
    draft_advice(draft, "fix it; until then, the bundle is not checked");
}
