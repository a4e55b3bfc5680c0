"""Fields of an admission webhook that the API server validates."""

from oracle.cases.registry import case
from oracle.install import MUTATING, VALIDATING


@case("duplicate-webhook-name", VALIDATING, MUTATING)
def same_name_twice(install, either):
    install.caller["webhooks"].append({**install.webhook, "name": either("check", "audit") + ".toys.example.com"})


@case("webhook-invalid")
def timeout_too_long(install, either):
    install.webhook["timeoutSeconds"] = either(31, 30)


@case("webhook-invalid")
def timeout_zero(install, either):
    install.webhook["timeoutSeconds"] = either(0, 10)


@case("webhook-invalid")
def side_effects_of_v1beta1(install, either):
    install.webhook["sideEffects"] = either("Some", "NoneOnDryRun")


@case("webhook-invalid")
def side_effects_absent(install, either):
    if either(True, False):
        del install.webhook["sideEffects"]


@case("webhook-invalid")
def lower_case_failure_policy(install, either):
    install.webhook["failurePolicy"] = either("ignore", "Ignore")


@case("webhook-invalid")
def unknown_match_policy(install, either):
    install.webhook["matchPolicy"] = either("Equal", "Exact")


@case("webhook-invalid", MUTATING)
def unknown_reinvocation_policy(install, either):
    install.webhook["reinvocationPolicy"] = either("Always", "IfNeeded")


@case("webhook-invalid")
def two_segments_in_name(install, either):
    install.webhook["name"] = either("example.com", "check.example.com")


@case("webhook-invalid")
def unknown_operation(install, either):
    install.webhook["rules"][0]["operations"].append(either("PATCH", "UPDATE"))


@case("webhook-invalid")
def no_operations(install, either):
    install.webhook["rules"][0]["operations"] = either([], ["*"])


@case("webhook-invalid")
def wildcard_among_operations(install, either):
    install.webhook["rules"][0]["operations"] = ["*", *either(["CREATE"], [])]


@case("webhook-invalid")
def wildcard_among_groups(install, either):
    install.webhook["rules"][0]["apiGroups"] = ["*", *either(["apps"], [])]


@case("webhook-invalid")
def wildcard_among_versions(install, either):
    install.webhook["rules"][0]["apiVersions"] = ["*", *either(["v1"], [])]


def _guard_in_tenant_only(install, resources):
    install.tenant_labels = {"checked": "true"}
    install.webhook["namespaceSelector"] = {"matchLabels": install.tenant_labels}
    install.webhook["rules"][0]["resources"] = resources


@case("webhook-invalid")
def wildcard_among_resources(install, either):
    _guard_in_tenant_only(install, ["*", either("configmaps", "pods/status")])


@case("webhook-invalid")
def resource_after_wildcard_but_not_before(install, either):
    _guard_in_tenant_only(install, either(["*", "configmaps"], ["configmaps", "*"]))


@case("webhook-invalid")
def double_wildcard_among_resources(install, either):
    _guard_in_tenant_only(install, ["*/*", *either(["configmaps"], [])])


@case("webhook-invalid")
def subresource_after_its_wildcard(install, either):
    _guard_in_tenant_only(install, ["configmaps/*", either("configmaps/status", "pods/status")])


@case("webhook-invalid")
def unknown_scope(install, either):
    install.webhook["rules"][0]["scope"] = either("Namespace", "*")


@case("webhook-invalid")
def unknown_selector_operator(install, either):
    install.webhook["namespaceSelector"] = {
        "matchExpressions": [{"key": "tier", "operator": either("NotEquals", "NotIn"), "values": ["system"]}]}


@case("webhook-invalid")
def selector_without_values(install, either):
    install.webhook["objectSelector"] = {
        "matchExpressions": [{"key": "skip", "operator": either("NotIn", "DoesNotExist")}]}


@case("webhook-invalid")
def selector_with_needless_values(install, either):
    install.webhook["objectSelector"] = {
        "matchExpressions": [{"key": "skip", "operator": either("DoesNotExist", "NotIn"), "values": ["true"]}]}
