/* A ClusterServiceVersion against the CRDs beside it. */
#include "checks/checks.h"

#include "kube/names.h"

static void report_absent_crd(Lint *lint, const OlmCrd *linked, const char *role, const char *symptom)
{
    Draft *draft = report_missing(lint, LEVEL_ERROR, &linked->crd);
    draft_here(draft, "the CSV %s this", role);
    draft_symptom(draft, "%s", symptom);
    offer_near_miss(draft, &linked->crd);
}

static void quote_refusal_of_catalog(Draft *draft, const OlmCrd *owned)
{
    draft_symptom(draft, "the bundle cannot be added to a catalog: couldn't find %s/%s/%s (%s) in bundle",
                  owned->type->group, text_at(owned->entry, "version"), text_at(owned->entry, "kind"),
                  owned->type->resource);
}

static void check_owned_kind(Lint *lint, const OlmCrd *owned)
{
    Node kind = node_get(owned->entry, "kind"), defined = node_at(owned->crd.target->root, "spec.names.kind");
    if (!*node_text(defined) || node_is(kind, defined.text) || is_variable(node_text(kind)))
        return;
    Draft *draft = lint_report_cause(lint, cause_in(owned->crd.target, "kind"), LEVEL_ERROR, kind,
                                     "the CSV owns \"%s\" as kind \"%s\", but the CRD defines \"%s\"", owned->crd.name,
                                     node_text(kind), defined.text);
    draft_label(draft, defined, "the kind of the CRD");
    quote_refusal_of_catalog(draft, owned);
    draft_advice(draft, "write `kind: %s`", defined.text);
    if (node_is_scalar(kind))
        draft_replace(draft, kind, defined.text);
}

void check_olm_owned_crd(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (OlmPackage, package, wiring->packages) {
        for_each (const OlmCrd, owned, package->owned) {
            Node version = node_get(owned->entry, "version");
            if (owned->crd.state == LINK_MISSING)
                report_absent_crd(lint, owned, "owns",
                                  format(lint->arena,
                                         package->is_v1
                                             ? "cluster service definition references owned custom resource definition "
                                               "'%s' not found in bundle"
                                             : "the bundle fails validation: owned CRD \"%s\" not found in bundle",
                                         owned->crd.name));
            if (!owned->crd.target)
                continue;
            check_owned_kind(lint, owned);
            ApiState state = api_state(owned->type, node_text(version), 0);
            /* OLM v1 does not look at the version. The tools of a catalog need it to exist. */
            if ((state != API_UNSERVED || package->is_v1) && state != API_NO_SUCH_VERSION)
                continue;
            Draft *draft = lint_report(lint, LEVEL_ERROR, version,
                                       "the CSV owns \"%s\" at version %s, which the CRD does not serve",
                                       owned->crd.name, node_text(version));
            draft_label(draft, node_at(owned->crd.target->root, "spec.versions"), "the CRD has these versions");
            if (package->is_v1)
                quote_refusal_of_catalog(draft, owned);
            draft_symptom(draft, "the CSV stays Pending: CRD version not served");
            draft_advice(draft, "use a version that is served: %s", api_served_versions(lint->arena, owned->type, 0));
        }
        for_each_ptr (const Object, crd, package->unowned_crds) {
            Draft *draft = lint_report(lint, LEVEL_WARNING, object_name_node(crd),
                                       "%s is in the bundle, and the CSV does not own it", title_of(lint, crd));
            draft_label(draft, node_at(package->root, "spec.customresourcedefinitions.owned"),
                        "it is not in this list");
            draft_symptom(draft,
                          "the bundle fails validation: CRD \"%s\" is present in bundle \"%s\" but not defined in CSV",
                          crd->name, package->csv->name);
            draft_advice(draft, "add it to spec.customresourcedefinitions.owned");
        }
    }
}

static const char *unowned_error_of_v1(Arena *arena, const OlmCrd *converted)
{
    return format(arena, "conversion webhook '%s' references custom resource definition '%s' not owned bundle",
                  text_at(converted->entry, "generateName"), converted->crd.name);
}

static void report_converted_twice(Lint *lint, const OlmCrd *converted)
{
    const char *first = text_at(converted->listed_before_in, "generateName"),
               *second = text_at(converted->entry, "generateName");
    bool is_sorted = strcmp(first, second) <= 0;
    Draft *draft = lint_report(lint, LEVEL_ERROR, converted->crd.from, "\"%s\" is listed twice in conversionCRDs",
                               converted->crd.name);
    draft_label(draft, node_get(converted->listed_before_in, "conversionCRDs"), "first listed here");
    draft_symptom(draft, "conversion webhooks [%s,%s] reference same custom resource definition '%s'",
                  is_sorted ? first : second, is_sorted ? second : first, converted->crd.name);
    draft_advice(draft, "list it once: a CRD has one conversion webhook");
}

static void check_converted(Lint *lint, const OlmPackage *package, const OlmCrd *converted)
{
    const Object *crd = converted->crd.target;
    /* One that is owned too is olm-owned-crd's finding. */
    if (converted->crd.state == LINK_MISSING && !converted->is_owned)
        report_absent_crd(lint, converted, "converts",
                          package->is_v1 ? unowned_error_of_v1(lint->arena, converted)
                                         : format(lint->arena,
                                                  "the CSV fails: unable to get CRD %s specified in Conversion Webhook",
                                                  converted->crd.name));
    /* In v1 the API server refuses the field, before OLM looks at it. */
    bool keeps_unknown =
        crd && !equal(crd->version, "v1") && node_is_true(node_at(crd->root, "spec.preserveUnknownFields"));
    if (!crd || (converted->is_owned && !keeps_unknown))
        return;
    Draft *draft = lint_report(lint, LEVEL_ERROR, converted->crd.from, "OLM will not convert \"%s\": %s", crd->name,
                               keeps_unknown ? "it has preserveUnknownFields: true" : "the CSV does not own it");
    label_object(lint, draft, crd, "the CRD");
    if (package->is_v1 && keeps_unknown)
        draft_symptom(draft, "custom resource definition '%s' must have .spec.preserveUnknownFields set to false",
                      crd->name);
    draft_symptom(draft, "%s", package->is_v1 ? unowned_error_of_v1(lint->arena, converted) : "the CSV goes to Failed");
}

void check_olm_conversion_crd(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (OlmPackage, package, wiring->packages) {
        for_each (const OlmCrd, converted, package->converted) {
            if (package->is_v1 && node_is_set(converted->listed_before_in))
                report_converted_twice(lint, converted);
            else
                check_converted(lint, package, converted);
        }
    }
}

/* An operator that may create the Service may also set up its own conversion, unless it has no way to add a CA. */
static Level undeclared_level(const OlmPackage *package, const Caller *caller)
{
    const Trust *trust = &caller->trust;
    bool may_get_ca = trust->patcher || package->may_grant_rights || trust->injection->kind ||
                      trust->ca_bundle->state == CA_BUNDLE_VALID;
    return set_up_level(caller,
                        may_get_ca ? missing_level(&caller->route.service, LEVEL_ERROR, LEVEL_WARNING) : LEVEL_ERROR);
}

static void report_undeclared(Lint *lint, const OlmPackage *package, const Caller *caller, Level level)
{
    const Link *service = &caller->route.service;
    Draft *draft = lint_report_cause(lint, cause_of_link(service), level, service->from,
                                     "CRDs convert through Service \"%s\", which OLM will never create", service->name);
    draft_here(draft, "%s calls this", caller->title);
    draft_label(draft, node_at(package->root, "spec.webhookdefinitions"), "no ConversionWebhook lists the CRD");
    if (service->maker && level < LEVEL_ERROR && !caller->is_dormant) {
        label_object(lint, draft, service->maker->object, "this may create it at run time");
        draft_advice(draft, "if the operator creates it, list it under `provided` in .hooklint.yaml; if not, list the "
                            "CRD in the conversionCRDs of a ConversionWebhook definition");
    }
    draft_advice(draft,
                 "list the CRD in the conversionCRDs of a ConversionWebhook definition, or remove its conversion");
    blame_caller(lint, draft, caller, format(lint->arena, "service \"%s\" not found", service->name));
}

void check_olm_conversion_undeclared(Lint *lint, const Wiring *wiring)
{
    const OlmPackage *package = wiring->packages.count ? wiring->packages.items[0] : NULL;
    if (!wiring->bundle->settings.is_olm_layout || !package || package->has_aimless_conversion)
        return;
    /* The first report gives the finding its symptom, so the CRDs that fail today come first. */
    for (int is_dormant = 0; is_dormant <= 1; is_dormant++)
        for_each_ptr (Caller, caller, wiring->callers)
            if (caller->kind == CALLER_CONVERSION && caller->route.service.state == LINK_MISSING &&
                caller->is_dormant == is_dormant)
                report_undeclared(lint, package, caller, undeclared_level(package, caller));
}
