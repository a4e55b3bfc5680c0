"""Whether the API server accepts the certificate that the pods serve."""

from oracle import manifests, pki
from oracle.cases.registry import EVERY_CALLER, case
from oracle.install import API_SERVICE, CONVERSION, VALIDATING


@case("ca-missing", *EVERY_CALLER)
def no_ca_bundle(install, either):
    if either(True, False):
        del install.client["caBundle"]


@case("ca-missing", *EVERY_CALLER)
def nothing_injects(install, either):
    install.use_cert_manager()
    if either(True, False):
        del install.caller["metadata"]["annotations"]


@case("ca-bundle-invalid", *EVERY_CALLER)
def pem_without_base64(install, either):
    install.client["caBundle"] = either(install.ca.pem.decode(), pki.b64(install.ca.pem))


@case("ca-bundle-invalid")
def space_in_base64(install, either):
    encoded = install.client["caBundle"]
    install.client["caBundle"] = encoded[:64] + either(" ", "\n") + encoded[64:]


@case("ca-bundle-invalid")
def padding_dropped(install, either):
    padded = pki.b64(install.ca.pem + b"\n" * (4 - len(install.ca.pem) % 3))
    install.client["caBundle"] = either(padded.rstrip("="), padded)


@case("ca-bundle-invalid", *EVERY_CALLER)
def der_without_pem(install, either):
    install.trust(either(install.ca.der, install.ca.pem))


@case("ca-bundle-invalid")
def encoded_twice(install, either):
    install.trust(either(pki.b64(install.ca.pem).encode(), install.ca.pem))


@case("ca-bundle-invalid")
def key_in_place_of_certificate(install, either):
    install.trust(either(install.ca.key_pem, b"The CA of widgets\n" + install.ca.pem))


@case("ca-bundle-invalid")
def damaged_certificate(install, either):
    lines = install.ca.pem.splitlines(keepends=True)
    install.trust(b"".join(lines[:2] + lines[3:]) + either(b"", install.ca.pem))


@case("ca-bundle-invalid", VALIDATING, API_SERVICE)
def placeholder_that_nothing_replaces(install, either):
    if either(False, True):
        install.use_cert_manager()
    install.trust(b"\n")


@case("ca-bundle-invalid", CONVERSION)
def placeholder_applied_over_injected_ca(install, either):
    install.use_cert_manager()
    if either(True, False):
        install.trust(b"\n")
    install.release("kubectl")


@case("ca-mismatch", *EVERY_CALLER)
def other_ca(install, either):
    install.trust(pki.authority("other-ca").pem + either(b"", install.ca.pem))


@case("ca-mismatch")
def regenerated_ca_of_the_same_name(install, either):
    install.trust(either(pki.authority("widgets-ca"), install.ca).pem)


@case("ca-mismatch")
def intermediate_not_served(install, either):
    intermediate = pki.authority("widgets-intermediate", install.ca)
    install.serve(pki.issue("widgets", intermediate, names=[install.host]), *either([], [intermediate]))


@case("ca-mismatch")
def other_leaf_as_ca(install, either):
    install.trust(either(pki.issue("widgets", install.ca, names=[install.host]), install.leaf).pem)


@case("ca-mismatch")
def injected_from_other_certificate(install, either):
    install.use_cert_manager()
    install.others.append(
        manifests.certificate("metrics", install.namespace, "metrics-tls", "self-signed", dnsNames=[install.host]))
    install.inject_from(either("metrics", "serving"))


def _serve_names(install, *names):
    install.serve(pki.issue(install.host, install.ca, names=names))


@case("certificate-name-mismatch", *EVERY_CALLER)
def cluster_local_only(install, either):
    _serve_names(install, f"{install.host}.cluster.local", *either([], [install.host]))


@case("certificate-name-mismatch")
def common_name_only(install, either):
    _serve_names(install, *either([], [install.host]))


@case("certificate-name-mismatch")
def no_names_at_all(install, either):
    install.serve(pki.issue("widgets", install.ca, names=either([], [install.host])))


@case("certificate-name-mismatch")
def wildcard_spans_one_label(install, either):
    _serve_names(install, either("*.svc", "*.widgets.svc"))


@case("certificate-name-mismatch", *EVERY_CALLER)
def dns_names_of_other_namespace(install, either):
    install.use_cert_manager(dnsNames=[either("widgets-webhook.gadgets.svc", install.host)])


@case("certificate-expired", *EVERY_CALLER)
def leaf_expired(install, either):
    install.serve(pki.issue("widgets", install.ca, names=[install.host], days=either(pki.EXPIRED, pki.CURRENT)))


@case("certificate-expired")
def leaf_not_yet_valid(install, either):
    install.serve(pki.issue("widgets", install.ca, names=[install.host], days=either(pki.NOT_YET_VALID, pki.CURRENT)))


@case("certificate-expired")
def ca_expired(install, either):
    ca = pki.authority("widgets-ca", days=either(pki.EXPIRED, pki.CURRENT))
    install.trust(ca.pem)
    install.serve(pki.issue("widgets", ca, names=[install.host]))


@case("serving-certificate-invalid", *EVERY_CALLER)
def client_usage_only(install, either):
    usages = [pki.CLIENT_AUTH, *either([], [pki.SERVER_AUTH])]
    install.serve(pki.issue("widgets", install.ca, names=[install.host], usages=usages))


@case("serving-certificate-invalid")
def client_usage_requested(install, either):
    install.use_cert_manager(usages=["digital signature", either("client auth", "server auth")])


@case("serving-certificate-invalid")
def signed_with_sha1(install, either):
    ca = pki.authority("widgets-ca", key=pki.rsa_key())
    leaf = pki.issue("widgets", ca, names=[install.host])
    # The signature on a trusted root is never checked.
    install.trust(either(ca, pki.resigned_with_sha1(ca, ca)).pem)
    install.serve(either(pki.resigned_with_sha1(leaf, ca), leaf))
