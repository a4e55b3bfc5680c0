/* A ClusterServiceVersion against the CRDs beside it. */
#include "checks/checks.h"

static void report_absent_crd(Lint *lint, const OlmCrd *linked, const char *role, const char *symptom)
{
    Draft *draft = report_missing(lint, LEVEL_ERROR, &linked->crd);
    draft_here(draft, "the CSV %s this", role);
    draft_symptom(draft, "%s", symptom);
    offer_near_miss(draft, &linked->crd);
}

void check_olm_owned_crd(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (OlmPackage, package, wiring->packages) {
        for_each (const OlmCrd, owned, package->owned) {
            Node version = node_get(owned->entry, "version");
            if (owned->crd.state == LINK_MISSING)
                report_absent_crd(lint, owned, "owns", "the bundle fails validation: owned CRD not found in bundle");
            ApiState state = api_state(owned->type, node_text(version), 0);
            if (state != API_UNSERVED && state != API_NO_SUCH_VERSION)
                continue;
            Draft *draft =
                lint_report(lint, LEVEL_ERROR, version, "the CSV owns \"%s\" at %s, which the CRD does not serve",
                            owned->crd.name, node_text(version));
            draft_label(draft, node_at(owned->crd.target->root, "spec.versions"), "the CRD has these versions");
            draft_symptom(draft, "the CSV stays Pending: CRD version not served");
            draft_advice(draft, "own a version that is served: %s", api_served_versions(lint->arena, owned->type, 0));
        }
        for_each_ptr (const Object, crd, package->unowned_crds) {
            Draft *draft = lint_report(lint, LEVEL_WARNING, object_name_node(crd),
                                       "%s is in the bundle, and the CSV does not own it", title_of(lint, crd));
            draft_label(draft, node_at(package->csv->root, "spec.customresourcedefinitions.owned"),
                        "it is not among these");
            draft_symptom(draft, "the bundle fails validation: CRD is present in bundle but not defined in CSV");
            draft_advice(draft, "add it to spec.customresourcedefinitions.owned");
        }
    }
}

void check_olm_conversion_crd(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (OlmPackage, package, wiring->packages) {
        for_each (const OlmCrd, converted, package->converted) {
            const Object *crd = converted->crd.target;
            /* One that is owned too is olm-owned-crd's finding. */
            if (converted->crd.state == LINK_MISSING && !converted->is_owned)
                report_absent_crd(lint, converted, "converts",
                                  "the CSV fails: unable to get CRD specified in Conversion Webhook");
            bool keeps_unknown = crd && node_is_true(node_at(crd->root, "spec.preserveUnknownFields"));
            if (!crd || (converted->is_owned && !keeps_unknown))
                continue;
            Draft *draft =
                lint_report(lint, LEVEL_ERROR, converted->crd.from, "OLM will not convert \"%s\": %s", crd->name,
                            keeps_unknown ? "it has preserveUnknownFields: true" : "the CSV does not own it");
            label_object(lint, draft, crd, "the CRD");
            draft_symptom(draft, "the CSV goes to Failed");
        }
    }
}

void check_olm_conversion_undeclared(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (OlmPackage, package, wiring->packages)
        if (package->has_aimless_conversion)
            return;
    for_each_ptr (Caller, caller, wiring->callers) {
        if (!wiring->bundle->settings.is_olm_layout || caller->kind != CALLER_CONVERSION ||
            caller->route.service.state != LINK_MISSING)
            continue;
        Draft *draft = lint_report_cause(
            lint, cause_of_link(&caller->route.service), set_up_level(caller, LEVEL_ERROR), caller->route.service.from,
            "CRDs convert through Service \"%s\", which OLM will never create", caller->route.service.name);
        draft_here(draft, "%s calls this", caller->title);
        for_each_ptr (OlmPackage, package, wiring->packages)
            draft_label(draft, node_at(package->csv->root, "spec.webhookdefinitions"),
                        "no ConversionWebhook lists the CRD");
        draft_advice(draft,
                     "list the CRD in the conversionCRDs of a ConversionWebhook definition, or remove its conversion");
        blame_caller(lint, draft, caller, format(lint->arena, "service \"%s\" not found", caller->route.service.name));
    }
}
