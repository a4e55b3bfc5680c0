/* Installs that land in another namespace than they say, or on top of another install. */
#include "checks/checks.h"

#include "render/origin.h"

void check_namespace_left_behind(Lint *lint, const Wiring *wiring)
{
    if (!lint->rendering || !lint->rendering->layers)
        return;
    for_each (const ForeignNamespace, use, wiring->namespaces.foreign) {
        const Object *server = use->server;
        if (!node_is_set(kustomized_from_namespace(lint->rendering, server->root, use->namespace)))
            continue;
        Draft *draft = lint_report_cause(
            lint, cause_resting_on(cause_here(use->namespace), CERTAINTY_WEAK), LEVEL_WARNING, use->at,
            "this refers to the namespace \"%s\", but kustomize moves %s from there to \"%s\"", use->namespace,
            title_of(lint, server), server->namespace);
        draft_here(draft, "kustomize does not change this");
        draft_label(draft, node_at(server->root, "metadata.namespace"), "the namespace is set here");
        if (use->caller) {
            draft_symptom(draft, "%s treats \"%s\" like any other namespace", use->caller->title, server->namespace);
            draft_advice(draft, "set the selector's value with a patch or a replacement");
        } else {
            draft_symptom(draft, "the setting still applies to \"%s\", where this install creates nothing",
                          use->namespace);
            draft_advice(draft, "take the namespace from a variable whose fieldRef is metadata.namespace");
        }
    }
}

void check_mixed_namespaces(Lint *lint, const Wiring *wiring)
{
    for_each (const UnplacedObject, unplaced, wiring->namespaces.unplaced) {
        const Object *object = unplaced->object;
        Cause cause = {"Namespace", "", object->namespace, "", CERTAINTY_STATED};
        Draft *draft =
            lint_report_cause(lint, cause, LEVEL_NOTE, object_name_node(object),
                              "some objects set the namespace \"%s\", and others have no namespace", object->namespace);
        draft_here(draft, "%s has no namespace", title_of(lint, object));
        draft_label(draft, unplaced->caller->route.service.namespace_from, "%s calls a Service in this namespace",
                    unplaced->caller->title);
        draft_label(draft, node_at(unplaced->placed->root, "metadata.namespace"), "%s sets it",
                    title_of(lint, unplaced->placed));
        draft_symptom(draft,
                      "without `-n %s`, kubectl creates the other objects in the namespace of the current context",
                      object->namespace);
        draft_advice(draft, "add `namespace: %s` to them, or pass --namespace if the installer does",
                     object->namespace);
    }
}

void check_generic_configuration_name(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Caller, caller, wiring->callers) {
        const Object *owner = caller->owner;
        const Destination *destination = caller->route.destination;
        /* Without its server, or in the scaffold's namespace, it is a base that an overlay renames. */
        if (caller->kind != CALLER_ADMISSION || !name_means(owner->name, MEANS_SCAFFOLD_CONFIGURATION) ||
            owner->made_by || !destination || !destination->backends.count ||
            name_means(destination->service->namespace, MEANS_SCAFFOLD_NAMESPACE))
            continue;
        Draft *draft = lint_report_cause(
            lint, cause_resting_on(cause_in(owner, ""), CERTAINTY_STRONG), LEVEL_NOTE, object_name_node(owner),
            "%s has the default name that every scaffolded operator gets", title_of(lint, owner));
        draft_here(draft, "this name is cluster-wide");
        draft_symptom(draft, "another operator with the same name replaces these webhooks, or fails to install");
        draft_advice(draft, "add the operator's name as a prefix, with namePrefix or the chart's full name");
    }
}
