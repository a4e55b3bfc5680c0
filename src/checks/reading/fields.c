#include "checks/checks.h"

void check_unknown_field(Lint *lint, const Wiring *wiring)
{
    for_each (const Flaw, flaw, wiring->flaws) {
        if (flaw->kind != FLAW_UNKNOWN_FIELD)
            continue;
        Draft *draft =
            lint_report(lint, *flaw->expected ? LEVEL_ERROR : LEVEL_WARNING, flaw->at,
                        "%s has no field \"%s\" at this place", title_of(lint, flaw->object), node_text(flaw->at));
        draft_symptom(
            draft, "kubectl refuses it with `strict decoding error: unknown field`; other installers drop the field");
        if (*flaw->expected) {
            draft_advice(draft, "write \"%s\"", flaw->expected);
            draft_replace(draft, flaw->at, flaw->expected);
        }
        draft_advice(draft, "check its indentation, or remove it");
    }
}

void check_wrong_type(Lint *lint, const Wiring *wiring)
{
    for_each (const Flaw, flaw, wiring->flaws) {
        if (flaw->kind != FLAW_WRONG_TYPE)
            continue;
        const char *field = *flaw->at.key ? format(lint->arena, "\"%s\"", flaw->at.key) : "an item";
        Draft *draft = lint_report(lint, LEVEL_ERROR, flaw->at, "%s in %s is %s, and must be %s", field,
                                   title_of(lint, flaw->object), node_kind_name(flaw->at), flaw->expected);
        draft_symptom(draft, "the API server rejects the %s", flaw->object->kind_name);
        if (equal(flaw->expected, "a string") && node_is_scalar(flaw->at)) {
            draft_advice(draft, "put it in quotes");
        } else if (equal(flaw->expected, "a number") && parse_count(node_text(flaw->at), &(int){0})) {
            draft_advice(draft, "remove the quotes");
            draft_replace(draft, flaw->at, flaw->at.text);
        }
    }
}
