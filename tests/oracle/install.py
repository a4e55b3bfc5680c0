"""A working install with one caller, laid open so that cases can change any part of it."""

import functools

import yaml

from oracle import manifests, pki
from oracle.cluster.api import CRD, path_of
from oracle.trial import OUTSIDE_HOST, OUTSIDE_PORT, TENANT_NAMESPACE, Request, Trial

VALIDATING, MUTATING, CONVERSION, API_SERVICE = "validating", "mutating", "conversion", "apiservice"
OUTSIDE_URL = f"https://{OUTSIDE_HOST}:{OUTSIDE_PORT}"


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):
    def ignore_aliases(self, data):
        return True


@functools.cache
def _usual_identities(host):
    """Kept, so that equal installs are equal text and are tried once."""
    ca = pki.authority("widgets-ca")
    return ca, pki.issue("widgets", ca, names=[host])


class Install:
    def __init__(self, caller_type, namespace="widgets", service_name="widgets-webhook"):
        self.caller_type = caller_type
        self.namespace = namespace
        self.host = f"{service_name}.{namespace}.svc"
        self.ca, self.leaf = _usual_identities(self.host)

        self.secret = manifests.tls_secret("widgets-tls", namespace, self.leaf)
        self.service_port = {"name": "https", "port": 443, "targetPort": 9443}
        self.service = manifests.service(service_name, namespace, {"app": "widgets"}, [self.service_port])
        self.pod = manifests.webhook_pod("widgets-tls")
        self.container = self.pod["containers"][0]
        self.deployment = manifests.deployment("widgets-manager", namespace, {"app": "widgets"}, self.pod)
        self.others = []
        self._make_caller()
        self.reference = self.client["service"] = {"name": service_name, "namespace": namespace}
        self.trust(self.ca.pem)

        self.installer = "api"
        self.routing = "cluster-ip"
        self.earlier = self.previous = None
        self.has_crds_in_templates = False
        self.tenant_labels = {}
        self.built_in_port = Trial.built_in_port
        self._outside_pem = None
        self._replacements = []

    def _make_caller(self):
        """Sets `caller`, its `client` (what holds service and caBundle), and the object that a request submits."""
        self.client = {}
        if self.caller_type == API_SERVICE:
            self.caller = manifests.api_service()
            self.client = self.caller["spec"]
            self.submitted = None
        elif self.caller_type == CONVERSION:
            self.caller = manifests.widget_crd(self.client)
            self.webhook = self.caller["spec"]["conversion"]["webhook"]
            self.submitted = manifests.widget("v1beta1", TENANT_NAMESPACE)
        else:
            kind = f"{self.caller_type.title()}WebhookConfiguration"
            self.caller = manifests.webhook_configuration(kind, self.client)
            self.webhook = self.caller["webhooks"][0]
            self.submitted = manifests.make("v1", "ConfigMap", "sample", TENANT_NAMESPACE)

    def trust(self, pem):
        self.client["caBundle"] = pki.b64(pem)

    def serve(self, leaf, *intermediates):
        self.secret = manifests.tls_secret("widgets-tls", self.namespace, leaf, *intermediates)

    def use_cert_manager(self, issuer_name="self-signed", **certificate_spec):
        """Replaces the Secret and the caBundle with a Certificate and an annotation."""
        self.secret = None
        del self.client["caBundle"]
        self.others += [manifests.issuer("self-signed", self.namespace),
                        manifests.certificate("serving", self.namespace, "widgets-tls", issuer_name,
                                              **{"dnsNames": [self.host], **certificate_spec})]
        self.inject_from("serving")

    def inject_from(self, certificate_name):
        source = f"{self.namespace}/{certificate_name}"
        self.caller["metadata"]["annotations"] = {"cert-manager.io/inject-ca-from": source}

    def call_url(self, url):
        """Calls `url` in place of the Service, while a server with a trusted certificate listens at OUTSIDE_URL."""
        del self.client["service"]
        self.client["url"] = url
        outside = pki.issue("outside", self.ca, names=[OUTSIDE_HOST])
        self._outside_pem = outside.pem + outside.key_pem

    def guard(self, submitted, resource):
        """Points the webhook's rule, and the request, at another kind of object."""
        group, _, version = submitted["apiVersion"].rpartition("/")
        self.webhook["rules"] = [manifests.rule(group, version, resource)]
        self.submitted = submitted

    def replace_text(self, old, new):
        """For faults in the YAML itself, which only kubectl can judge."""
        self.installer = "kubectl"
        self._replacements.append((old, new))

    def release(self, installer):
        """Installs the present state first. What changes from here on is an upgrade."""
        self.installer = installer
        self.earlier, self.previous = self.previous, self.text()

    def text(self):
        objects = [obj for obj in (*self.others, self.secret, self.service, self.deployment, self.caller) if obj]
        text = "".join(f"---\n{self._source_comment(obj)}{yaml.dump(obj, Dumper=_Dumper, sort_keys=False)}"
                       for obj in objects)
        for old, new in self._replacements:
            assert old in text
            text = text.replace(old, new, 1)
        return text

    def _source_comment(self, obj):
        if not self.installer.startswith("helm"):
            return ""
        folder = "crds" if obj["kind"] == CRD and not self.has_crds_in_templates else "templates"
        return f"# Source: widgets/{folder}/{obj['kind'].lower()}-{obj['metadata']['name']}.yaml\n"

    def trial(self):
        path = path_of(self.submitted) if self.submitted else f"/apis/{manifests.AGGREGATED_GROUP}/v1/counts"
        return Trial(self.text(), Request(path, self.submitted, self.tenant_labels), self.namespace,
                     self.installer, self.routing, self.previous, self._outside_pem, self.earlier, self.built_in_port)
