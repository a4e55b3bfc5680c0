/* What a bundle holds beside its ClusterServiceVersion. */
#include "checks/checks.h"

#include "kube/release.h"

static const char ALLOWED_KINDS[] =
    "ClusterServiceVersion CustomResourceDefinition Secret ConfigMap Service ServiceAccount Role ClusterRole "
    "RoleBinding "
    "ClusterRoleBinding PrometheusRule ServiceMonitor PodMonitor PodDisruptionBudget PriorityClass "
    "VerticalPodAutoscaler "
    "NetworkPolicy ConsoleYAMLSample ConsoleQuickStart ConsoleCLIDownload ConsoleLink ConsolePlugin";

static bool is_cert_manager(const Object *object)
{
    return object->kind == KIND_CERTIFICATE || object->kind == KIND_ISSUER || object->kind == KIND_CLUSTER_ISSUER;
}

static void quote_refusal_of_v1(const Lint *lint, Draft *draft, const Object *object)
{
    if (is_under_olm_v1(lint->wiring))
        draft_symptom(draft, "unsupported resource \"%s\" with kind \"%s\"", object->name, object->kind_name);
}

static void report_api_services(Lint *lint, const OlmPackage *package)
{
    for_each_item (entry, node_at(package->root, "spec.apiservicedefinitions.owned")) {
        Draft *draft = lint_report_cause(
            lint, cause_in(package->csv, "apiservicedefinitions"), LEVEL_ERROR, node_get(entry, "group"),
            "%s owns an APIService, which OLM v1 does not support", title_of(lint, package->csv));
        draft_symptom(draft, "unsupported bundle: apiServiceDefintions are not supported");
        draft_advice(draft, "let the operator create the APIService, or install the bundle with OLM v0");
    }
}

void check_olm_unsupported_kind(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (const Object, object, wiring->bundle->written) {
        if (!wiring->bundle->settings.is_olm_layout || is_one_of(object->kind_name, ALLOWED_KINDS) ||
            is_cert_manager(object))
            continue;
        Draft *draft = lint_report(lint, LEVEL_ERROR, node_get(object->root, "kind"),
                                   "an OLM bundle cannot contain a %s", object->kind_name);
        draft_here(draft, "%s", title_of(lint, object));
        quote_refusal_of_v1(lint, draft, object);
        draft_symptom(draft, "the bundle fails validation, or its InstallPlan fails");
        draft_advice(draft, "declare deployments and webhooks in the CSV, and let the operator create anything else");
    }
    for_each_ptr (OlmPackage, package, wiring->packages)
        if (package->is_v1)
            report_api_services(lint, package);
}

void check_olm_cert_manager_leftover(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (const Object, object, wiring->bundle->written) {
        if (!wiring->bundle->settings.is_olm_layout || !is_cert_manager(object))
            continue;
        Draft *draft = lint_report(lint, LEVEL_ERROR, node_get(object->root, "kind"),
                                   "the bundle still contains cert-manager objects, which OLM rejects");
        draft_here(draft, "%s", title_of(lint, object));
        quote_refusal_of_v1(lint, draft, object);
        draft_advice(draft, "remove them: OLM issues the webhook's certificate itself");
    }
    for_each_ptr (Pod, pod, wiring->pods) {
        for_each_ptr (Need, need, pod->needs) {
            if (!need->is_olm_leftover)
                continue;
            Draft *draft = lint_report(lint, LEVEL_ERROR, need->link.from,
                                       "%s mounts Secret \"%s\", which nothing creates under OLM",
                                       title_of(lint, pod->workload->object), need->link.name);
            draft_symptom(draft, "the pods never start: secret \"%s\" not found", need->link.name);
            draft_advice(draft, "remove the volume and its mount: OLM mounts its own certificate at "
                                "/tmp/k8s-webhook-server/serving-certs");
            lint_attach(lint, draft, pod);
        }
    }
}

/* Catalogs of bundles exist from OpenShift 4.5, so an earlier start of a range promises nothing. */
enum { FIRST_RELEASE_WITH_BUNDLES = 18 };

static void check_against_range(Lint *lint, const Object *object, Node declared, int first, int last)
{
    const ApiType *type = api_by_kind(NULL, object->group, object->kind_name);
    const ApiVersion *version = type && type->origin == API_BUILT_IN ? api_version(type, object->version) : NULL;
    bool goes =
        version && version->removed && (!last || version->removed <= last) && version->removed <= NEWEST_KNOWN_RELEASE;
    if (!goes && !(version && version->introduced > first))
        return;
    /* At the target it is another rule's finding already. */
    ApiState at_target = api_state(type, object->version, lint->wiring->bundle->settings.release);
    if (at_target == API_REMOVED || at_target == API_NOT_YET)
        return;
    Draft *draft = lint_report_cause(
        lint, cause_here(format(lint->arena, "%s/%s/%s", object->group, object->version, object->kind_name)),
        LEVEL_ERROR, declared, "the bundle declares support for OpenShift %s, but %s %s %s %s", node_text(declared),
        api_version_join(lint->arena, object->group, object->version), object->kind_name,
        goes ? "is removed in" : "is only available since",
        release_as_openshift(lint->arena, goes ? version->removed : version->introduced));
    draft_label(draft, node_get(object->root, "apiVersion"), "%s", title_of(lint, object));
    draft_symptom(draft, "no matches for kind \"%s\" in version \"%s\"", object->kind_name,
                  api_version_join(lint->arena, object->group, object->version));
    draft_advice(draft, "narrow the range, or use an API version that every release in it serves");
}

void check_olm_openshift_range(Lint *lint, const Wiring *wiring)
{
    Node declared = wiring->bundle->settings.openshift_versions;
    ReleaseRange range;
    if (!*node_text(declared))
        return;
    if (!release_parse_openshift_range(lint->arena, node_text(declared), &range)) {
        Draft *draft = lint_report(lint, LEVEL_ERROR, declared, "\"%s\" is not a range of OpenShift releases",
                                   node_text(declared));
        draft_advice(draft, "write v4.16 for 4.16 and later, =v4.16 for 4.16 only, or v4.16-v4.18 for a range");
        return;
    }
    for_each_ptr (const Object, object, wiring->bundle->written)
        check_against_range(lint, object, declared, MAX(range.first, FIRST_RELEASE_WITH_BUNDLES), range.last);
}
