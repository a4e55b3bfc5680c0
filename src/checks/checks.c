#include "checks/checks.h"

#include "lint/finish.h"

Level caller_level(const Caller *caller, Level level)
{
    return caller->is_dormant ? MIN(level, LEVEL_WARNING) : level;
}

Level set_up_level(const Caller *caller, Level level)
{
    return caller->route.is_set_up_at_run_time ? LEVEL_NOTE : caller_level(caller, level);
}

Level missing_level(const Link *link, Level usual, Level with_maker)
{
    if (link->near)
        return LEVEL_ERROR;
    return link->maker ? MIN(usual, with_maker) : usual;
}

Level certificate_level(const Wiring *wiring, Level level)
{
    return wiring->bundle->settings.feeds_olm ? MIN(level, LEVEL_WARNING) : level;
}

const char *number_text(const Lint *lint, int number)
{
    return format(lint->arena, "%d", number);
}

const char *title_of(const Lint *lint, const Object *object)
{
    return object_title(lint->arena, object);
}

void label_object(const Lint *lint, Draft *draft, const Object *object, const char *text)
{
    if (object->made_by)
        draft_label(draft, object_name_node(object), "%s (%s, created for %s)", text, title_of(lint, object),
                    title_of(lint, object->made_by));
    else
        draft_label(draft, object_name_node(object), "%s", text);
}

static void show_near_miss(Lint *lint, Draft *draft, const Link *link)
{
    const Object *near = link->near;
    if (link->how == NEAR_KIND) {
        label_object(lint, draft, near, format(lint->arena, "this is a %s", near->kind_name));
        draft_advice(draft, "%s has that name, but a %s is needed", title_of(lint, near), kind_info(link->kind)->name);
    } else if (!equal(near->namespace, link->namespace) && kind_info(link->kind)->namespaced) {
        label_object(lint, draft, near, format(lint->arena, "this one is in namespace \"%s\"", near->namespace));
        if (lint->rendering && node_is(node_at(near->root, "metadata.namespace"), near->namespace))
            draft_label(draft, node_at(near->root, "metadata.namespace"), "its namespace is set here");
        if (link->certainty == CERTAINTY_ASSUMED)
            draft_advice(
                draft, "this works only when installed in that namespace; set the install namespace with --namespace");
        draft_advice(draft, "use namespace \"%s\", or move %s", near->namespace, title_of(lint, near));
    } else {
        label_object(lint, draft, near, "did you mean this one?");
        if (link->certainty == CERTAINTY_ASSUMED)
            draft_advice(draft, "this works only with one release name; set it with --release-name");
        draft_advice(draft, "write \"%s\"", near->name);
    }
}

/* It is made to be installed beside another chart, which the run may not include. */
static bool is_chart_of_crds(const Lint *lint)
{
    const Bundle *bundle = lint->wiring->bundle;
    return lint->rendering && lint->rendering->helm && bundle->of_kind[KIND_CRD].count == bundle->written.count;
}

Draft *report_missing(Lint *lint, Level level, const Link *link)
{
    const KindInfo *kind = kind_info(link->kind);
    const char *where =
        kind->namespaced && *link->namespace ? format(lint->arena, " in namespace \"%s\"", link->namespace) : "";
    /* With switches that we turned, the chart may expect the user to bring the target, and most often an issuer. */
    if (lint->values_guessed && !link->near)
        level = MIN(level, link->kind == KIND_ISSUER ? LEVEL_NOTE : LEVEL_WARNING);
    if (!link->near && is_chart_of_crds(lint))
        level = MIN(level, LEVEL_WARNING);
    bool namespace_is_wrong = link->how == NEAR_NAMESPACE && node_is_set(link->namespace_from);
    Draft *draft =
        lint_report_cause(lint, cause_of_link(link), level, namespace_is_wrong ? link->namespace_from : link->from,
                          "no %s \"%s\"%s", kind->name, link->name, where);
    if (link->near) {
        show_near_miss(lint, draft, link);
        if (link->how == NEAR_AFFIX || link->how == NEAR_ROLE)
            draft_lacks(draft, (Lack){"nameReference", kind->name, link->name});
        return draft;
    }
    if (link->kind == KIND_SECRET && name_means(link->name, MEANS_CERTIFICATE))
        draft_lacks(draft, (Lack){"kind: Certificate", NULL, link->name});
    draft_lacks(draft, (Lack){format(lint->arena, "kind: %s", kind->name), NULL, link->name});
    const Object *candidate = wiring_only_candidate(lint->wiring, link);
    if (candidate) {
        label_object(lint, draft, candidate, "this is the only possible match");
        draft_advice(draft, "if you mean %s, use that name; if not, add the %s", title_of(lint, candidate), kind->name);
    } else if (link->maker) {
        label_object(lint, draft, link->maker->object, "this may create it at run time");
        draft_advice(draft, "if %s creates it, list it under `provided` in .hooklint.yaml",
                     title_of(lint, link->maker->object));
    }
    draft_advice(draft, "add the %s, or list it under `provided` in .hooklint.yaml if the cluster has it", kind->name);
    return draft;
}

void offer_near_miss(Draft *draft, const Link *link)
{
    if (!link->near_is_only || !node_is(link->from, link->name))
        return;
    if (link->how == NEAR_TYPO || link->how == NEAR_AFFIX)
        draft_replace(draft, link->from, link->near->name);
    else if (link->how == NEAR_NAMESPACE && node_is(link->namespace_from, link->namespace))
        draft_replace(draft, link->namespace_from, link->near->namespace);
}

void draft_rejected(Lint *lint, Draft *draft, Node at, const char *reason)
{
    const Object *object = bundle_object_at(lint->wiring->bundle, at);
    /* What OLM makes of a CSV has other names and paths. */
    if (!object || equal(object->kind_name, "ClusterServiceVersion"))
        draft_symptom(draft, "the API server rejects the object");
    else
        draft_symptom(draft, "%s is invalid: %s: %s", title_of(lint, object), lint_field_path(lint->arena, lint, at),
                      reason);
}

static void word_symptom(Draft *draft, const Caller *caller, const char *cause)
{
    Node spec = node_get(caller->owner->root, "spec");
    if (caller->is_dormant)
        draft_symptom(draft, "no effect while the CRD has one version; with a second version: %s", cause);
    else if (caller->kind == CALLER_CONVERSION)
        draft_symptom(draft, "conversion webhook for %s/%s, Kind=%s failed: %s", text_at(spec, "group"),
                      text_at(node_item(node_get(spec, "versions"), 0), "name"), text_at(spec, "names.kind"), cause);
    else if (caller->kind == CALLER_ADMISSION)
        draft_symptom(draft, "%sfailed calling webhook \"%s\": %s",
                      caller->fails_closed ? "" : "requests are allowed without the webhook, and the API server logs: ",
                      caller->name, cause);
    else
        draft_symptom(draft, "%s is not available: %s", caller->title, cause);
}

void blame_caller(Lint *lint, Draft *draft, const Caller *caller, const char *cause)
{
    if (cause)
        word_symptom(draft, caller, cause);
    lint_attach(lint, draft, caller);
}

void blame_destination(Lint *lint, Draft *draft, const Destination *destination, const char *cause)
{
    word_symptom(draft, destination->caller, cause);
    draft_label(draft, destination->caller->route.service.from, "%s calls this Service", destination->caller->title);
    lint_attach(lint, draft, destination);
}

const Fault *next_fault(const Manifest *manifest, const Fault *previous, FaultKind kind)
{
    for (size_t i = previous ? (size_t)(previous - manifest->faults.items) + 1 : 0; i < manifest->faults.count; i++)
        if (manifest->faults.items[i].kind == kind)
            return &manifest->faults.items[i];
    return NULL;
}

bool is_under_olm_v1(const Wiring *wiring)
{
    return wiring->bundle->settings.is_olm_layout && wiring->bundle->settings.is_for_olm_v1;
}
