#include "checks/checks.h"

#include "kube/names.h"

static void report_placeholder(Lint *lint, Level level, Node at, const void *subject)
{
    Cause cause = {"placeholder", "", node_text(at), "", CERTAINTY_STATED};
    Draft *draft =
        lint_report_cause(lint, cause, level, at, "the placeholder \"%s\" was never replaced", node_text(at));
    const Object *object = bundle_object_at(lint->wiring->bundle, at);
    const char *variable = starts_with(node_text(at), "$(") ? text_before(lint->arena, node_text(at) + 2, ')') : NULL;
    if (variable)
        draft_lacks(draft, (Lack){format(lint->arena, "name: %s", variable), "objref", ""});
    else if (object)
        draft_lacks(draft, (Lack){*at.key ? at.key : "dnsNames", object->kind_name, object->name});
    draft_advice(draft, "enable the replacement or variable that fills it in, or write the real name");
    lint_attach(lint, draft, subject);
}

static void check_link(Lint *lint, Level level, const Link *link, const void *subject)
{
    if (link->state == LINK_PLACEHOLDER)
        report_placeholder(lint, level,
                           is_placeholder(link->name) || !node_is_set(link->namespace_from) ? link->from
                                                                                            : link->namespace_from,
                           subject);
}

void check_unsubstituted_placeholder(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Caller, caller, wiring->callers) {
        const Trust *trust = &caller->trust;
        check_link(lint, caller_level(caller, LEVEL_ERROR), &caller->route.service, caller);
        Level level = trust->anchor == ANCHOR_INLINE ? LEVEL_WARNING : caller_level(caller, LEVEL_ERROR);
        for_each_injection (injection, trust)
            check_link(lint, injection_is_spare(trust, injection) ? LEVEL_NOTE : level, &injection->source, caller);
        for_each (const Handshake, handshake, trust->handshakes)
            if (handshake->result == HANDSHAKE_WRONG_NAME && node_is_set(handshake->placeholder))
                report_placeholder(lint, caller_level(caller, LEVEL_ERROR), handshake->placeholder, caller);
    }
    for_each_ptr (Issuance, issuance, wiring->issuances)
        check_link(lint, LEVEL_ERROR, &issuance->issuer, issuance);
    for_each_ptr (Pod, pod, wiring->pods) {
        check_link(lint, LEVEL_ERROR, &pod->account, pod);
        for_each_ptr (Need, need, pod->needs)
            check_link(lint, need->optional ? LEVEL_NOTE : LEVEL_ERROR, &need->link, pod);
    }
}

static void report_name(Lint *lint, Node at, const char *what, const char *fault)
{
    const char *name = node_text(at), *release = lint->wiring->bundle->settings.guessed_release_name;
    if (!fault || !*name || is_variable(name) || at.kind != NODE_STRING)
        return;
    /* The name has to change wherever its namespace has it. */
    const Object *object = bundle_object_at(lint->wiring->bundle, at);
    Cause cause = {what, object ? object->namespace : "", name, "", CERTAINTY_STATED};
    /* A placeholder that both ends share is replaced by a step that we do not see. */
    bool is_doubtful = is_placeholder(name) || (*release && contains(name, release) && contains(fault, "characters"));
    Draft *draft = lint_report_cause(lint, cause_resting_on(cause, is_doubtful ? CERTAINTY_ASSUMED : CERTAINTY_STATED),
                                     LEVEL_ERROR, at, "\"%s\" is not a valid %s: it %s", name, what, fault);
    if (equal(at.key, "name"))
        draft_rejected(lint, draft, at, format(lint->arena, "Invalid value: \"%s\"", name));
    draft_symptom(draft, "the API server rejects the object with this name");
    draft_advice(draft, "change it here and in every reference to it");
}

static void check_form(Lint *lint, Node at, const char *what, NameForm form)
{
    report_name(lint, at, what, name_fault(lint->arena, node_text(at), form));
}

static void check_labels(Lint *lint, Node labels)
{
    for_each_entry (label, labels)
        report_name(lint, label, "label value", label_value_fault(lint->arena, node_text(label)));
}

static void check_service(Lint *lint, const Object *service)
{
    enum { RELAXED_SERVICE_NAMES = 36 };
    bool may_start_with_digit = lint->wiring->bundle->settings.release >= RELAXED_SERVICE_NAMES;
    check_form(lint, object_name_node(service), "Service name",
               may_start_with_digit ? NAME_LABEL : NAME_LABEL_WITH_LETTER);
    check_form(lint, node_at(service->root, "metadata.namespace"), "namespace", NAME_LABEL);
    check_labels(lint, node_at(service->root, "spec.selector"));
    for_each_item (port, node_at(service->root, "spec.ports")) {
        check_form(lint, node_get(port, "name"), "Service port name", NAME_LABEL);
        if (!wiring_has_field_fault(lint->wiring, service))
            check_form(lint, node_get(port, "targetPort"), "container port name", NAME_PORT);
    }
}

static void check_api_service(Lint *lint, const Object *api)
{
    Node spec = node_get(api->root, "spec");
    const char *expected = format(lint->arena, "%s.%s", text_at(spec, "version"), text_at(spec, "group"));
    if (!api->made_by && !equal(api->name, expected) && !is_variable(expected) &&
        !wiring_has_field_fault(lint->wiring, api))
        report_name(lint, object_name_node(api), "APIService name",
                    format(lint->arena, "must be the version and the group, \"%s\"", expected));
}

void check_invalid_name(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (Caller, caller, wiring->callers) {
        if (caller->kind == CALLER_API_SERVICE)
            check_api_service(lint, caller->owner);
        else if (!caller->owner->made_by)
            check_form(lint, object_name_node(caller->owner), "object name", NAME_SUBDOMAIN);
        if (caller->route.service.target && (!caller->route.destination || caller->route.destination->caller == caller))
            check_service(lint, caller->route.service.target);
    }
    for_each_ptr (Pod, pod, wiring->pods) {
        check_form(lint, object_name_node(pod->workload->object), "object name", NAME_SUBDOMAIN);
        check_labels(lint, pod->workload->labels);
        for_each (const Container, container, pod->containers)
            for_each_item (port, node_get(container->node, "ports"))
                check_form(lint, node_get(port, "name"), "container port name", NAME_PORT);
    }
    for_each_ptr (Issuance, issuance, wiring->issuances) {
        check_form(lint, object_name_node(issuance->certificate), "object name", NAME_SUBDOMAIN);
        check_form(lint, node_at(issuance->certificate->root, "spec.secretName"), "Secret name", NAME_SUBDOMAIN);
    }
}
