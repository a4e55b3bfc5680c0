"""Text that kubectl or the API server can't read as its author meant it."""

from oracle.cases.registry import EVERY_CALLER, WEBHOOKS, case
from oracle.install import API_SERVICE


@case("syntax-error")
def tab_indents_a_key(install, either):
    install.replace_text("  replicas: 1", either("\treplicas: 1", "  replicas: 1"))


@case("syntax-error")
def unquoted_colon(install, either):
    install.replace_text("name: widgets-manager\n",
                         "name: widgets-manager\n  annotations:\n    note: " + either("see: docs\n", "'see: docs'\n"))


@case("missing-separator")
def deployment_swallows_service(install, either):
    install.replace_text("---\napiVersion: apps/v1", either("", "---\n") + "apiVersion: apps/v1")


@case("incomplete-object")
def no_api_version(install, either):
    install.replace_text("apiVersion: apps/v1\n", either("", "apiVersion: apps/v1\n"))


@case("incomplete-object")
def no_kind(install, either):
    install.replace_text("kind: Deployment\n", either("", "kind: Deployment\n"))


@case("incomplete-object")
def no_name(install, either):
    install.replace_text("  name: widgets-manager\n", either("", "  name: widgets-manager\n"))


@case("wrong-type")
def quoted_service_port(install, either):
    install.replace_text("port: 443", either('port: "443"', "port: 443"))


@case("wrong-type", *EVERY_CALLER)
def quoted_caller_port(install, either):
    install.reference["port"] = either("443", 443)


@case("wrong-type")
def boolean_label(install, either):
    install.replace_text("name: widgets-manager\n",
                         "name: widgets-manager\n  labels:\n    managed: " + either("true\n", '"true"\n'))


@case("wrong-type")
def yes_in_selector(install, either):
    install.deployment["spec"]["template"]["metadata"]["labels"]["serves"] = "yes"
    install.service["spec"]["selector"]["serves"] = "ANSWER"
    install.replace_text("ANSWER", either("yes", '"yes"'))


@case("unknown-field", *EVERY_CALLER)
def misspelt_ca_bundle(install, either):
    install.client[either("cabundle", "caBundle")] = install.client.pop("caBundle")


@case("unknown-field")
def misspelt_target_port(install, either):
    install.replace_text("targetPort", either("targetport", "targetPort"))


@case("unsubstituted-placeholder", *WEBHOOKS)
def variable_as_service_name(install, either):
    install.reference["name"] = either("$(SERVICE_NAME)", "widgets-webhook")


@case("unsubstituted-placeholder")
def scaffold_dns_name(install, either):
    install.use_cert_manager(dnsNames=[either("SERVICE_NAME.SERVICE_NAMESPACE.svc", install.host)])


def _rename_service(install, name):
    install.service["metadata"]["name"] = install.reference["name"] = name
    install.use_cert_manager(dnsNames=[f"{name}.{install.namespace}.svc"])


@case("invalid-name")
def long_service_name(install, either):
    _rename_service(install, "w" * either(64, 63))


@case("invalid-name")
def dot_in_service_name(install, either):
    _rename_service(install, either("widgets.webhook", "widgets-webhook"))


@case("invalid-name")
def service_name_starts_with_digit(install, either):
    _rename_service(install, either("3d-widgets", "widgets-3d"))


@case("invalid-name")
def capital_in_configuration_name(install, either):
    install.caller["metadata"]["name"] = either("Widgets", "widgets")


@case("invalid-name", API_SERVICE)
def name_lacks_version(install, either):
    install.caller["metadata"]["name"] = either("", "v1.") + install.caller["spec"]["group"]


@case("invalid-name")
def long_port_name(install, either):
    install.container["ports"][0]["name"] = install.service_port["targetPort"] = either("webhook-server-1",
                                                                                        "webhook-server1")


@case("field-invalid")
def match_conditions_share_a_name(install, either):
    install.webhook["matchConditions"] = [{"name": name, "expression": "true"} for name in ("a", either("a", "b"))]


@case("field-invalid", API_SERVICE)
def version_priority_over_the_limit(install, either):
    install.caller["spec"]["versionPriority"] = either(1001, 1000)


@case("field-invalid")
def label_over_the_limit(install, either):
    install.service["metadata"]["labels"] = {"chart": "a" * either(64, 63)}
