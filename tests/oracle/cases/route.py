"""The way from a caller to a container's port."""

from oracle import manifests
from oracle.cases.registry import EVERY_CALLER, WEBHOOKS, case
from oracle.install import API_SERVICE, MUTATING, OUTSIDE_URL


@case("service-not-found", *EVERY_CALLER, MUTATING)
def name_lacks_prefix(install, either):
    install.reference["name"] = either("webhook", "widgets-webhook")


@case("service-not-found", *EVERY_CALLER)
def other_namespace(install, either):
    install.reference["namespace"] = either("gadgets", "widgets")


@case("service-port-not-found", *EVERY_CALLER)
def default_port_absent(install, either):
    install.service_port["port"] = either(8443, 443)


@case("service-port-not-found")
def container_port_named(install, either):
    install.reference["port"] = either(9443, 443)


@case("service-headless", *EVERY_CALLER)
def no_cluster_ip(install, either):
    install.service["spec"].update(either({"clusterIP": "None"}, {}))


@case("client-config-invalid", *WEBHOOKS)
def url_is_not_https(install, either):
    install.call_url(either(OUTSIDE_URL.replace("https", "http"), OUTSIDE_URL))


@case("client-config-invalid")
def url_has_query(install, either):
    install.call_url(OUTSIDE_URL + either("/check?strict=1", "/check/strict"))


@case("client-config-invalid")
def url_has_fragment(install, either):
    install.call_url(OUTSIDE_URL + either("/check#strict", "/check"))


@case("client-config-invalid")
def url_has_user(install, either):
    install.call_url(OUTSIDE_URL.replace("//", either("//admin@", "//")))


@case("client-config-invalid", *WEBHOOKS)
def url_and_service(install, either):
    install.client.update(either({"url": OUTSIDE_URL}, {}))


@case("client-config-invalid", *WEBHOOKS)
def neither_url_nor_service(install, either):
    if either(True, False):
        del install.client["service"]


@case("client-config-invalid", *WEBHOOKS)
def relative_path(install, either):
    install.reference["path"] = either("check", "/check")


@case("client-config-invalid")
def empty_path_segment(install, either):
    install.reference["path"] = either("/check//all", "/check/all/")


@case("client-config-invalid")
def capital_in_path(install, either):
    install.reference["path"] = either("/checkAll", "/check-all")


@case("client-config-invalid", *EVERY_CALLER)
def port_out_of_range(install, either):
    install.service_port["port"] = 65535
    install.reference["port"] = either(65536, 65535)


@case("client-config-invalid", *EVERY_CALLER)
def service_without_namespace(install, either):
    if either(True, False):
        del install.reference["namespace"]


@case("client-config-invalid", API_SERVICE)
def ca_bundle_with_skip_verify(install, either):
    install.client["insecureSkipTLSVerify"] = True
    if either(False, True):
        del install.client["caBundle"]


@case("url-names-service", *WEBHOOKS)
def cluster_name_in_url(install, either):
    install.call_url(either(f"https://{install.host}", OUTSIDE_URL) + "/check")


@case("selector-missing", *EVERY_CALLER)
def no_selector(install, either):
    if either(True, False):
        del install.service["spec"]["selector"]


@case("selector-missing")
def no_selector_through_endpoints(install, either):
    install.routing = "endpoints"
    no_selector(install, either)


@case("selector-no-pods", *EVERY_CALLER)
def other_label_value(install, either):
    install.service["spec"]["selector"]["app"] = either("widget", "widgets")


@case("selector-no-pods")
def other_label_value_through_endpoints(install, either):
    install.routing = "endpoints"
    other_label_value(install, either)


@case("selector-no-pods")
def label_is_on_deployment_only(install, either):
    install.service["spec"]["selector"]["tier"] = "control"
    labelled = either(install.deployment, install.deployment["spec"]["template"])
    labelled["metadata"].setdefault("labels", {})["tier"] = "control"


def _add_workers(install):
    install.deployment["spec"]["selector"]["matchLabels"]["role"] = "manager"
    install.deployment["spec"]["template"]["metadata"]["labels"]["role"] = "manager"
    labels = {"app": "widgets", "role": "worker"}
    install.others.append(manifests.deployment("widgets-worker", install.namespace, labels, manifests.worker_pod()))


@case("selector-extra-pods", *EVERY_CALLER)
def workers_share_the_label(install, either):
    _add_workers(install)
    install.service["spec"]["selector"].update(either({}, {"role": "manager"}))


@case("selector-extra-pods")
def only_a_named_port_leaves_workers_out(install, either):
    _add_workers(install)
    install.service_port["targetPort"] = either(9443, "webhook")


@case("target-port-not-found", *EVERY_CALLER)
def other_port_name(install, either):
    install.service_port["targetPort"] = either("webhook-server", "webhook")


@case("target-port-not-found")
def other_port_name_through_endpoints(install, either):
    install.routing = "endpoints"
    other_port_name(install, either)


@case("target-port-mismatch", *EVERY_CALLER)
def other_number(install, either):
    install.service_port["targetPort"] = either(8443, 9443)


@case("target-port-mismatch")
def flag_moves_the_server(install, either):
    del install.container["ports"]
    install.container["args"] = [f"--webhook-port={either(10443, 9443)}"]


@case("target-port-mismatch")
def target_defaults_to_service_port(install, either):
    del install.service_port["targetPort"]
    install.built_in_port = install.container["ports"][0]["containerPort"] = either(9443, 443)


@case("service-ports-invalid")
def second_port_without_name(install, either):
    install.service_port["name"] = "https"
    install.service["spec"]["ports"].append({"port": 8080, **either({}, {"name": "metrics"})})


@case("service-ports-invalid")
def one_number_twice(install, either):
    install.service_port["name"] = "https"
    install.service["spec"]["ports"].append({"name": "metrics", "port": either(443, 8080), "targetPort": 8080})
