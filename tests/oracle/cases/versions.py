"""References to API versions and resources."""

from oracle import manifests
from oracle.cases.registry import WEBHOOKS, case
from oracle.install import CONVERSION
from oracle.trial import TENANT_NAMESPACE


@case("api-removed")
def beta_webhook_configuration(install, either):
    install.installer = "kubectl"
    install.caller["apiVersion"] = "admissionregistration.k8s.io/" + either("v1beta1", "v1")


@case("api-removed")
def beta_disruption_budget(install, either):
    install.others.append(manifests.make(
        either("policy/v1beta1", "policy/v1"), "PodDisruptionBudget", "widgets", install.namespace,
        spec={"maxUnavailable": 1, "selector": {"matchLabels": {"app": "widgets"}}}))


@case("api-deprecated")
def endpoints(install, either):
    install.others.append(either(
        manifests.make("v1", "Endpoints", "database", install.namespace),
        manifests.make("discovery.k8s.io/v1", "EndpointSlice", "database", install.namespace, addressType="IPv4")))


def _add_widget(install, version, **beta_version):
    crd = manifests.widget_crd()
    crd["spec"]["versions"][1].update(beta_version)
    install.others += [crd, manifests.widget(version, install.namespace)]


@case("api-deprecated")
def crd_version_deprecated(install, either):
    _add_widget(install, either("v1beta1", "v1"), deprecated=True)


@case("api-deprecated")
def crd_version_with_own_warning(install, either):
    _add_widget(install, either("v1beta1", "v1"), deprecated=True, deprecationWarning="This version is deprecated.")


@case("api-not-served")
def version_not_served(install, either):
    _add_widget(install, "v1beta1", served=either(False, True))


@case("api-not-served")
def version_not_in_crd(install, either):
    install.others.append(manifests.widget_crd())
    install.release("kubectl")  # kubectl knows a kind only once its CRD is installed
    install.others.append(manifests.widget(either("v2", "v1"), install.namespace))


@case("rule-never-matches")
def singular_resource(install, either):
    install.webhook["rules"][0]["resources"] = [either("configmap", "configmaps")]


@case("rule-never-matches")
def kind_as_resource(install, either):
    install.webhook["rules"][0]["resources"] = ["ConfigMap", *either([], ["configmaps"])]


@case("rule-never-matches")
def core_spelt_out(install, either):
    install.webhook["rules"][0]["apiGroups"] = [either("core", "")]


def _guard_deployments(install):
    labels = {"app": "sample"}
    install.guard(manifests.deployment("sample", TENANT_NAMESPACE, labels, manifests.worker_pod()), "deployments")
    return install.webhook["rules"][0]


@case("rule-never-matches")
def wrong_group(install, either):
    _guard_deployments(install)["apiGroups"] = [either("", "apps")]


@case("rule-never-matches")
def removed_version(install, either):
    _guard_deployments(install)["apiVersions"] = [either("v1beta2", "v1")]


def _guard_widgets(install, **beta_version):
    crd = manifests.widget_crd()
    crd["spec"]["versions"][1].update(beta_version)
    install.others.append(crd)
    install.guard(manifests.widget("v1", TENANT_NAMESPACE), "widgets")
    return install.webhook["rules"][0]


@case("rule-never-matches")
def version_that_crd_lacks(install, either):
    _guard_widgets(install)["apiVersions"] = [either("v1alpha1", "v1beta1")]


@case("rule-never-matches")
def unserved_version_matched_exactly(install, either):
    _guard_widgets(install, served=False)["apiVersions"] = ["v1beta1"]
    install.webhook["matchPolicy"] = either("Exact", "Equivalent")


@case("rule-never-matches")
def wrong_scope(install, either):
    install.webhook["rules"][0]["scope"] = either("Cluster", "Namespaced")


def _review_versions_key(install):
    return "conversionReviewVersions" if install.caller_type == CONVERSION else "admissionReviewVersions"


@case("review-versions-unsupported", *WEBHOOKS)
def only_unknown_versions(install, either):
    install.webhook[_review_versions_key(install)] = ["v2", *either([], ["v1beta1"])]


@case("review-versions-unsupported", *WEBHOOKS)
def no_versions(install, either):
    if either(True, False):
        del install.webhook[_review_versions_key(install)]


@case("review-versions-unsupported", *WEBHOOKS)
def version_listed_twice(install, either):
    install.webhook[_review_versions_key(install)] = ["v1", either("v1", "v1beta1")]
