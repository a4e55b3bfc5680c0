"""Builders of the invented objects that installs are made of."""

from oracle import pki
from oracle.trial import WEBHOOK_IMAGE

GROUP = "toys.example.com"
AGGREGATED_GROUP = "stats.example.com"
DEFAULT_CERT_DIR = "/tmp/k8s-webhook-server/serving-certs"


def make(api_version, kind, name, namespace=None, **fields):
    metadata = {"name": name, **({"namespace": namespace} if namespace else {})}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def service(name, namespace, selector, ports):
    return make("v1", "Service", name, namespace, spec={"selector": dict(selector), "ports": ports})


def deployment(name, namespace, labels, pod_spec):
    return make("apps/v1", "Deployment", name, namespace, spec={
        "replicas": 1, "selector": {"matchLabels": dict(labels)},
        "template": {"metadata": {"labels": dict(labels)}, "spec": pod_spec}})


def webhook_pod(secret_name):
    return {
        "containers": [{"name": "manager", "image": WEBHOOK_IMAGE,
                        "ports": [{"name": "webhook", "containerPort": 9443}],
                        "volumeMounts": [{"name": "certs", "mountPath": DEFAULT_CERT_DIR, "readOnly": True}]}],
        "volumes": [{"name": "certs", "secret": {"secretName": secret_name}}],
    }


def worker_pod():
    return {"containers": [{"name": "worker", "image": "example.com/worker:1.0"}]}


def tls_secret(name, namespace, leaf, *intermediates):
    chain = b"".join(identity.pem for identity in (leaf, *intermediates))
    return make("v1", "Secret", name, namespace, type="kubernetes.io/tls",
                data={"tls.crt": pki.b64(chain), "tls.key": pki.b64(leaf.key_pem)})


def issuer(name, namespace, ca_secret=None):
    spec = {"ca": {"secretName": ca_secret}} if ca_secret else {"selfSigned": {}}
    return make("cert-manager.io/v1", "Issuer", name, namespace, spec=spec)


def certificate(name, namespace, secret_name, issuer_name, **spec):
    return make("cert-manager.io/v1", "Certificate", name, namespace,
                spec={"secretName": secret_name, "issuerRef": {"kind": "Issuer", "name": issuer_name}, **spec})


def rule(group, version, resource):
    return {"operations": ["CREATE"], "apiGroups": [group], "apiVersions": [version], "resources": [resource]}


def webhook_configuration(kind, client_config):
    return make("admissionregistration.k8s.io/v1", kind, "widgets", webhooks=[{
        "name": "check.toys.example.com", "admissionReviewVersions": ["v1"], "sideEffects": "None",
        "clientConfig": client_config, "rules": [rule("", "v1", "configmaps")]}])


def crd_version(name, storage):
    schema = {"type": "object", "properties": {"spec": {"type": "object", "properties": {"size": {"type": "integer"}}}}}
    return {"name": name, "served": True, "storage": storage, "schema": {"openAPIV3Schema": schema}}


def widget_crd(client_config=None):
    crd = make("apiextensions.k8s.io/v1", "CustomResourceDefinition", f"widgets.{GROUP}", spec={
        "group": GROUP, "scope": "Namespaced", "names": {"kind": "Widget", "plural": "widgets", "singular": "widget"},
        "versions": [crd_version("v1", storage=True), crd_version("v1beta1", storage=False)]})
    if client_config is not None:
        crd["spec"]["conversion"] = {
            "strategy": "Webhook", "webhook": {"conversionReviewVersions": ["v1"], "clientConfig": client_config}}
    return crd


def widget(version, namespace):
    return make(f"{GROUP}/{version}", "Widget", "sample", namespace, spec={"size": 1})


def api_service():
    return make("apiregistration.k8s.io/v1", "APIService", f"v1.{AGGREGATED_GROUP}", spec={
        "group": AGGREGATED_GROUP, "version": "v1", "groupPriorityMinimum": 100, "versionPriority": 10})
