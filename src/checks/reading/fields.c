#include "checks/checks.h"

void check_unknown_field(Lint *lint, const Wiring *wiring)
{
    for_each (const FieldFault, fault, wiring->field_faults) {
        if (fault->kind != FIELD_UNKNOWN)
            continue;
        Draft *draft =
            lint_report(lint, *fault->expected ? LEVEL_ERROR : LEVEL_WARNING, fault->at,
                        "%s has no field \"%s\" at this place", title_of(lint, fault->object), node_text(fault->at));
        draft_symptom(
            draft, "kubectl refuses it with `strict decoding error: unknown field`; other installers drop the field");
        if (*fault->expected) {
            draft_advice(draft, "write \"%s\"", fault->expected);
            draft_replace(draft, fault->at, fault->expected);
        }
        draft_advice(draft, "check its indentation, or remove it");
    }
}

void check_wrong_type(Lint *lint, const Wiring *wiring)
{
    for_each (const FieldFault, fault, wiring->field_faults) {
        if (fault->kind != FIELD_OF_WRONG_TYPE)
            continue;
        const char *field = *fault->at.key ? format(lint->arena, "\"%s\"", fault->at.key) : "an item";
        Draft *draft = lint_report(lint, LEVEL_ERROR, fault->at, "%s in %s is %s, and must be %s", field,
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
