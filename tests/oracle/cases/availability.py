"""Pods behind a caller that never come to exist."""

from oracle import manifests
from oracle.cases.registry import EVERY_CALLER, case
from oracle.install import MUTATING, VALIDATING
from oracle.trial import TENANT_NAMESPACE


@case("no-replicas", *EVERY_CALLER)
def scaled_to_zero(install, either):
    install.deployment["spec"]["replicas"] = either(0, 2)


@case("no-replicas")
def scaled_to_zero_through_endpoints(install, either):
    install.routing = "endpoints"
    scaled_to_zero(install, either)


@case("service-account-not-found")
def other_account_name(install, either):
    install.others.append(manifests.make("v1", "ServiceAccount", "widgets-manager", install.namespace))
    install.pod["serviceAccountName"] = either("manager", "widgets-manager")


def _guard_pods(install):
    install.guard(manifests.make("v1", "Pod", "sample", TENANT_NAMESPACE, spec=manifests.worker_pod()), "pods")


def _excluding(key, value):
    return {"matchExpressions": [{"key": key, "operator": "NotIn", "values": [value]}]}


@case("webhook-deadlock", VALIDATING, MUTATING)
def guards_every_pod(install, either):
    _guard_pods(install)
    install.webhook.update(either({}, {"failurePolicy": "Ignore"}))


@case("webhook-deadlock")
def guards_every_pod_through_endpoints(install, either):
    install.routing = "endpoints"
    guards_every_pod(install, either)


@case("webhook-deadlock")
def spares_another_namespace(install, either):
    _guard_pods(install)
    install.webhook["namespaceSelector"] = _excluding("kubernetes.io/metadata.name", either("kube-system", "widgets"))


@case("webhook-deadlock")
def spares_other_pods(install, either):
    _guard_pods(install)
    install.webhook["objectSelector"] = _excluding("app", either("widgets-manager", "widgets"))


@case("workload-selector-mismatch")
def selects_label_that_template_lacks(install, either):
    selector = install.deployment["spec"]["selector"]
    selector["matchLabels"] = {**selector["matchLabels"], **either({"tier": "control"}, {})}


@case("volume-not-found")
def mount_of_renamed_volume(install, either):
    install.pod.setdefault("volumes", []).append({"name": "scratch", "emptyDir": {}})
    mounts = install.pod["containers"][0].setdefault("volumeMounts", [])
    mounts.append({"name": either("temporary", "scratch"), "mountPath": "/scratch"})
