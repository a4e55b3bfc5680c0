#include "checks/checks.h"

#include "kube/fields.h"
#include "kube/names.h"

static void check_stream(Lint *lint, const Object *object, Node field, const Stream *stream, NodeKind expected)
{
    const Problem *error = stream_first_error(stream);
    Node root = stream_first_root(stream, field.source);
    const char *wanted = expected == NODE_MAP ? "a YAML mapping" : "a JSON list";
    Draft *draft = NULL;
    if (error)
        draft = lint_report(lint, LEVEL_ERROR, error->at, "%s of %s cannot be parsed: %s", field.key,
                            title_of(lint, object), error->message);
    else if (node_is_set(root) && root.kind != expected)
        draft = lint_report(lint, LEVEL_ERROR, root, "%s of %s contains %s, not %s", field.key, title_of(lint, object),
                            node_kind_name(root), wanted);
    if (!draft)
        return;
    draft_label(draft, node_key(field), "this string must contain %s", wanted);
    draft_symptom(draft, "the API server stores it, and the controller that reads it fails");
}

void check_embedded_yaml_invalid(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (const Object, object, wiring->bundle->written) {
        Nodes fields = object->kind == KIND_OTHER ? fields_collect(lint->arena, object, "yaml-mapping") : (Nodes){0};
        for_each (const Node, field, fields) {
            if (field->kind != NODE_STRING || is_variable(field->text))
                continue;
            Stream stream = stream_parse_embedded(lint->arena, *field, str_of(field->text));
            check_stream(lint, object, *field, &stream, NODE_MAP);
        }
    }
    for_each_ptr (OlmPackage, package, wiring->packages)
        check_stream(lint, package->csv, object_annotation(package->csv, "alm-examples"), &package->samples, NODE_LIST);
}
