"""Stands in for cert-manager: its SelfSigned and CA issuers, and its CA injector."""

import base64
import copy

from oracle import pki
from oracle.cluster.api import ADMISSION_KINDS, CRD, condition, path_of
from oracle.cluster.barriers import fixture_crd
from oracle.cluster.waiting import wait_for

CRDS = [fixture_crd("cert-manager.io", kind) for kind in ("Issuer", "Certificate")]
_USAGES = {"server auth": pki.SERVER_AUTH, "client auth": pki.CLIENT_AUTH}


def secret_files(secret):
    return {name: base64.b64decode(value) for name, value in secret.get("data", {}).items()}


def issue_certificates(store):
    """Repeats, since one Certificate's Secret can be another's issuer."""
    while any([_issue(store, certificate) for certificate in store.of_kind("Certificate")]):
        pass


def _issue(store, certificate):
    namespace, spec = certificate["metadata"]["namespace"], certificate["spec"]
    issuer = store.find("Issuer", namespace, spec["issuerRef"]["name"])
    if not issuer or store.find("Secret", namespace, spec["secretName"]):
        return False
    signer, ca = None, None
    if "ca" in issuer["spec"]:
        secret = store.find("Secret", namespace, issuer["spec"]["ca"]["secretName"])
        if not secret:
            return False
        files = secret_files(secret)
        signer, ca = pki.load(files["tls.crt"], files["tls.key"]), files["tls.crt"]
    issued = pki.issue(spec.get("commonName", certificate["metadata"]["name"]), signer,
                       names=spec.get("dnsNames", ()), is_ca=spec.get("isCA", False),
                       usages=[_USAGES[usage] for usage in spec.get("usages", ()) if usage in _USAGES])
    store.create({
        "apiVersion": "v1", "kind": "Secret", "type": "kubernetes.io/tls",
        "metadata": {"name": spec["secretName"], "namespace": namespace},
        "data": {"tls.crt": pki.b64(issued.pem), "tls.key": pki.b64(issued.key_pem),
                 "ca.crt": pki.b64(ca or issued.pem)},
    })
    return True


def with_ca_injected(store, caller):
    """A copy of the object as the injector would leave it."""
    source = caller["metadata"].get("annotations", {}).get("cert-manager.io/inject-ca-from", "")
    namespace, _, name = source.partition("/")
    certificate = store.find("Certificate", namespace, name)
    secret = certificate and store.find("Secret", namespace, certificate["spec"]["secretName"])
    caller = copy.deepcopy(caller)
    if secret:
        for holder in _ca_bundle_holders(caller):
            holder["caBundle"] = secret["data"]["ca.crt"]
    return caller


def _ca_bundle_holders(caller):
    if caller["kind"] in ADMISSION_KINDS:
        return [webhook["clientConfig"] for webhook in caller["webhooks"]]
    if caller["kind"] == CRD:
        webhook = caller["spec"]["conversion"].get("webhook")
        return [webhook["clientConfig"]] if webhook else []
    return [caller["spec"]]


def inject_cas(store):
    for caller in store.of_kind(*ADMISSION_KINDS, CRD):
        injected = with_ca_injected(store, caller)
        if injected != caller:
            store.keep(store.api.patch(caller, {key: injected[key] for key in ("spec", "webhooks") if key in injected}))
            if caller["kind"] == CRD:
                _await_new_verdict(store.api, caller)


def _await_new_verdict(api, crd):
    """The server's verdict on a placeholder outlasts it by a moment."""
    wait_for(f"{crd['metadata']['name']} to take its new CA",
             lambda: condition(api.get(path_of(crd)), "Established").get("reason") != "InvalidCABundle")
