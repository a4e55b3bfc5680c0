/* What OLM v1 demands of a bundle as a whole, and OLM v0 does not. */
#include "checks/checks.h"

#include "kube/names.h"

void check_olm_dependency_unsupported(Lint *lint, const Wiring *wiring)
{
    for_each_ptr (OlmPackage, package, wiring->packages) {
        for_each (const OlmDependency, dependency, package->dependencies) {
            Draft *draft = lint_report_cause(lint, cause_in(package->csv, ""), LEVEL_ERROR, dependency->at,
                                             "%s declares a dependency, which OLM v1 does not support",
                                             title_of(lint, package->csv));
            draft_here(draft, "the catalog lists this as %s", dependency->property);
            draft_symptom(
                draft, "bundle \"%s\" has a dependency declared via property \"%s\" which is currently not supported",
                package->csv->name, dependency->property);
            draft_advice(draft, "remove it, and tell users what to install first");
        }
    }
}

static void check_metadata(Lint *lint, const BundleSettings *settings)
{
    Node annotations = settings->olm_annotations;
    Node package = node_get(annotations, "operators.operatorframework.io.bundle.package.v1");
    if (!node_is_set(annotations))
        return;
    if (!*node_text(package)) {
        Draft *draft = lint_report(lint, LEVEL_ERROR, package, "this OLM bundle has no package name");
        draft_symptom(draft, "package name is empty");
        draft_advice(draft, "set operators.operatorframework.io.bundle.package.v1");
    }
    if (settings->olm_subfolder) {
        Draft *draft = lint_report(
            lint, LEVEL_ERROR, node_get(annotations, "operators.operatorframework.io.bundle.manifests.v1"),
            "manifests/ contains the folder \"%s\", but OLM v1 allows only files there", settings->olm_subfolder);
        draft_symptom(
            draft,
            "subdirectories are not allowed within the \"manifests\" directory of the bundle image filesystem: "
            "found \"manifests/%s\"",
            settings->olm_subfolder);
        draft_advice(draft, "move the folder out of manifests/");
    }
}

static void check_deployments(Lint *lint, const OlmPackage *package)
{
    for_each (const Node, name, package->repeated_deployments) {
        Draft *draft = lint_report(lint, LEVEL_ERROR, *name, "%s has two deployments named \"%s\"",
                                   title_of(lint, package->csv), node_text(*name));
        draft_symptom(draft, "cluster service version contains duplicate strategy deployment spec '%s'",
                      node_text(*name));
        draft_advice(draft, "remove one, or rename it");
    }
    for_each_item (entry, node_at(package->root, "spec.install.spec.deployments")) {
        Node name = node_get(entry, "name");
        const char *fault =
            is_variable(node_text(name)) ? NULL : name_fault(lint->arena, node_text(name), NAME_SUBDOMAIN);
        if (!fault)
            continue;
        Draft *draft = lint_report(lint, LEVEL_ERROR, name, "the deployment name \"%s\" %s", node_text(name), fault);
        draft_symptom(draft, "invalid cluster service version strategy deployment name '%s'", node_text(name));
        draft_advice(draft, "rename it");
        draft->gives_way = true;
    }
}

void check_olm_bundle_invalid(Lint *lint, const Wiring *wiring)
{
    if (is_under_olm_v1(wiring))
        check_metadata(lint, &wiring->bundle->settings);
    for_each_ptr (OlmPackage, package, wiring->packages)
        if (package->is_v1)
            check_deployments(lint, package);
}
