/* Services and workloads on a caller's route that the API server does not accept. */
#include "checks/checks.h"

void check_service_ports_invalid(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Destination, destination, wiring->destinations) {
        const Object *service = destination->service;
        if (!destination->ports_fault)
            continue;
        Draft *draft = lint_report(lint, LEVEL_ERROR, destination->ports_fault_at, "%s %s", title_of(lint, service),
                                   destination->ports_fault);
        draft_symptom(draft, "the API server rejects the Service");
        if (service->made_by)
            draft_advice(draft, "use the same targetPort in all definitions that share a containerPort");
        draft_advice(draft, "give each port a unique number and a unique name");
        blame_destination(lint, draft, destination, format(lint->arena, "service \"%s\" not found", service->name));
    }
}

void check_workload_selector_mismatch(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Pod, pod, wiring->pods) {
        const Object *object = pod->workload->object;
        Node selector = node_at(object->root, "spec.selector");
        if (!equal(object->group, "apps") || wiring_has_field_fault(wiring, object) ||
            selector_matches(selector, pod->workload->labels, true) != NO)
            continue;
        Draft *draft = lint_report(lint, LEVEL_ERROR, selector, "the selector of %s does not match its own pods",
                                   title_of(lint, object));
        for_each_entry (wanted, node_get(selector, "matchLabels"))
            if (!node_is(node_get(pod->workload->labels, wanted.key), node_text(wanted)))
                draft_label(draft, wanted, "the selector requires this label");
        draft_label(draft, pod->workload->labels, "the pods have these labels");
        draft_symptom(draft, "the API server rejects it: `selector` does not match template `labels`");
        draft_advice(draft, "add every label of the selector to the pod template");
        lint_attach(lint, draft, pod);
    }
}
