"""`hooklint why` on errors that name no webhook: mounts, refused fields, RBAC, OLM, and a server's own log."""

import json

import pytest

from support.cases import Run
from support.cli import hooklint
from support.logs import errors

MOUNT = 'MountVolume.SetUp failed for volume "cert" : secret "{}" not found'
ALERT = "http: TLS handshake error from 10.244.0.1:41922: remote error: tls: bad certificate"
FORBIDDEN = ('{0} "{1}" is forbidden: User "system:serviceaccount:widgets:widgets-controller" cannot update resource '
             '"{0}" in API group ""')
WRONG_SECRET = {"edit": "Deployment: secretName: widgets-tls => secretName: widgets-tl"}
WRONG_ISSUER = {"edit": "Certificate: name: widgets-selfsigned => name: other"}
WRONG_CA = {"edit": "ValidatingWebhookConfiguration: widgets/widgets-serving-cert => widgets/serving-cert"}
WRONG_PORTS = {"edit": "Service: - port: 443 ^^ - {name: http, port: 80}"}
WRONG_KEY = {"edit": "Service: targetPort: 9443 => targetPrt: 9443"}
WRONG_TYPE = {"edit": 'Service: port: 443 => port: "443"'}
NO_SIDE_EFFECTS = {"edit": "ValidatingWebhookConfiguration: sideEffects: None =>"}
NO_NAME = {"add": "apiVersion: v1\nkind: Service\nmetadata: {namespace: widgets}\n"}
NO_RIGHT = {"with": ["admission", "self-injecting"], "edit": "ClusterRole: [get, patch] => [get]"}


@pytest.mark.parametrize("log, expected", [
    ("2m Warning FailedMount pod/shop-5d8c7-x2x9z " + MOUNT.format("a"),
     {"failure": "failed-mount", "kind": "Pod", "name": "shop-5d8c7-x2x9z"}),
    ('Error: secret "a" not found', {"failure": "not-started"}),
    ('Deployment.apps "a" is invalid: spec.replicas: Invalid value: -1: must be greater than or equal to 0',
     {"failure": "rejected", "kind": "Deployment", "name": "a", "field": "spec.replicas"}),
    ('status.storedVersions[0]: Invalid value: "v1alpha1": must appear in spec.versions',
     {"failure": "stored-version"}),
    ('Service in version "v1" cannot be handled as a Service: strict decoding error: unknown field "spec.prots"',
     {"failure": "rejected", "kind": "Service", "field": "spec.prots"}),
    ('Warning: unknown field "spec.prots"', {"failure": "rejected", "field": "spec.prots"}),
    ("json: cannot unmarshal string into Go struct field ServicePort.spec.ports.port of type int32",
     {"failure": "rejected", "field": "spec.ports.port"}),
    (FORBIDDEN.format("secrets", "a") + ' in the namespace "b"',
     {"failure": "forbidden", "kind": "Secret", "name": "a", "namespace": "b"}),
    ("1m Normal RequirementsNotMet clusterserviceversion/shop.v1 one or more requirements couldn't be found",
     {"failure": "csv-pending", "kind": "ClusterServiceVersion", "name": "shop.v1"}),
    ('level=warning msg="webhook rules cannot include all groups" csv=shop.v1 phase=Failed',
     {"failure": "csv-failed", "name": "shop.v1"}),
    ("[pod/shop-0/manager] " + ALERT, {"source": "server", "failure": "certificate-refused", "name": "shop-0"}),
    ("unable to load root certificates: unable to parse bytes as PEM block",
     {"source": "api-service", "failure": "bad-ca-bundle"}),
    *((f'failed calling webhook "a.b.c": Post "{link}": EOF', {"service": "hook", "failure": "dropped"})
      for link in ("[https://hook.shop.svc:443/x](https://hook.shop.svc/x)", "<https://hook.shop.svc:443/x>")),
])
@pytest.mark.parametrize("carry", [str, lambda text: json.dumps({"message": text, "at": 1})], ids=["text", "json"])
def test_each_kind_of_error_is_named(log, expected, carry):
    if carry is not str and log.startswith("unable to load"):
        log = f'an error on the server ("{log}") has prevented the request from succeeding'
    [error] = errors(carry(log))
    assert {key: error.get(key) for key in expected} == expected
    assert error["causes"]


@pytest.mark.parametrize("log", [
    'Service "a" is invalid: [spec.ports[0].name: Required value, spec.ports[1].port: Invalid value: 0: too low]',
    'The Service "a" is invalid: \n* spec.ports[0].name: Required value\n* spec.ports[1].port: Invalid value: 0: low',
])
def test_each_refused_field_is_an_error_of_its_own(log):
    assert [(error["name"], error["field"], error["copies"]) for error in errors(f"{log}\n{log}")] == [
        ("a", "spec.ports[0].name", 2), ("a", "spec.ports[1].port", 2)]


def test_an_event_ends_where_the_next_one_starts():
    lacking = "references non-existent secret key: ca.crt"
    log = f'Events:\n  Warning  FailedMount  5s  kubelet  {lacking}\n  Normal  Pulled  4s  kubelet  image "shop"\n'
    assert [error["text"] for error in errors(log)] == [lacking]


@pytest.mark.parametrize("log", [
    "http: TLS handshake error from 10.244.0.1:41922: EOF",
    "http: TLS handshake error from 10.244.0.1:41922: client sent an HTTP request to an HTTPS server",
    "open /etc/app/settings.yaml: no such file or directory",
    "error: unable to load root certificates: unable to parse bytes as PEM block",
    'the token "abc" is invalid: it has expired',
    "GET /admin: Forbidden",
    "page.html: Not found",
    'secrets "a" not found, so it is created',
    "Warning: disk space is low",
])
def test_other_programs_errors_are_not_taken_for_the_clusters(log):
    assert errors(log) == []


@pytest.mark.parametrize("form", ["text", "json"])
@pytest.mark.parametrize("log", [
    'Secret "a" is invalid: data[a]: Invalid value: "MARKER": MARKER is not JSON',
    'Secret "a" is invalid: type: Invalid value: "MARKER": field is immutable',
    'Pod "a" is invalid: spec.containers[0].env[0].value: Invalid value: "MARKER": is wrong',
    'Job.batch "a" is invalid: spec.template: Invalid value: core.PodSpec{Env:{Value:"MARKER"}}: field is immutable',
    'Job.batch "a" is invalid: spec.template: Invalid value: {"env":[{"value":"} MARKER"}]}: field is immutable',
    'Pod "a" is invalid: spec: Forbidden: pod updates may not change fields\n  core.PodSpec{\n-  Value: "MARKER"}',
    'Widget "a" is invalid: spec.password: Invalid value: "MARKER": is too short',
    'Secret in version "v1" cannot be handled as a Secret: v1.Secret.Data: bad, found in ...|"a":"MARKER"|...',
    "Error getting keypair for CA issuer: password=MARKER",
])
def test_a_value_that_may_be_secret_is_not_printed(log, form):
    done = hooklint("why", "-", "--format", form, stdin=log)
    assert done.returncode == 0 and "MARKER" not in done.stdout + done.stderr


@pytest.mark.parametrize("filler", ['A "a" is invalid: ', "spec.a: Invalid value: {", 'secret "', "open ", "[<http",
                                    "strict decoding error: ", "RequirementsNotMet", ' is forbidden: User "'])
def test_a_megabyte_of_near_errors_on_one_line_does_not_hide_the_real_one(filler):
    found = errors(filler * (1_000_000 // len(filler)) + " \n" + MOUNT.format("a"))
    assert found[-1]["text"] == MOUNT.format("a")


@pytest.mark.parametrize("recipe, log, rules", [
    (WRONG_SECRET, MOUNT.format("widgets-tl"), ["secret-not-found"]),
    (WRONG_SECRET, MOUNT.format("widgets-tls"), []),
    (WRONG_SECRET, "pod/widgets-controller-5d8c7-x2x9z " + MOUNT.format("widgets-tl"), ["secret-not-found"]),
    (WRONG_SECRET, "pod/other-5d8c7-x2x9z " + MOUNT.format("widgets-tl"), []),
    (WRONG_ISSUER, MOUNT.format("widgets-tls"), ["issuer-not-found"]),
    (WRONG_ISSUER, MOUNT.format("other"), []),
    ({}, MOUNT.format("widgets-tls"), []),
    (WRONG_CA, ALERT, ["inject-source-not-found"]),
    (WRONG_CA, "[pod/widgets-controller-5d8c7-x2x9z/manager] " + ALERT, ["inject-source-not-found"]),
    (WRONG_SECRET, ALERT, []),
    ({}, ALERT, []),
    (WRONG_PORTS, 'Service "widgets-webhook" is invalid: spec.ports[1].name: Required value',
     ["service-ports-invalid"]),
    (WRONG_PORTS, 'Service "widgets-webhook" is invalid: spec.clusterIP: Invalid value: "": field is immutable', []),
    (NO_RIGHT, FORBIDDEN.format("validatingwebhookconfigurations", "widgets-validation"), ["ca-missing"]),
    (NO_RIGHT, FORBIDDEN.format("validatingwebhookconfigurations", "other"), []),
    (NO_RIGHT, FORBIDDEN.format("leases", "widgets-validation"), []),
    (WRONG_KEY, 'ValidationError(Service.spec.ports[0]): unknown field "targetPrt" in a.v1.Port', ["unknown-field"]),
    (WRONG_KEY, 'ValidationError(Pod.spec.ports[0]): unknown field "targetPrt" in a.v1.Port', []),
    (WRONG_KEY, '(a/b; /v1, Kind=Service): .spec.ports[port=443,name="a"].targetPrt: field not declared in schema',
     ["unknown-field"]),
    (WRONG_KEY, ".spec.other: field not declared in schema", []),
    (WRONG_TYPE, "ValidationError(Service.spec.ports[0].port): invalid type for a.v1.Port.port: got", ["wrong-type"]),
    (NO_SIDE_EFFECTS,
     'ValidationError(ValidatingWebhookConfiguration.webhooks[0]): missing required field "sideEffects"',
     ["webhook-invalid"]),
    (NO_NAME, 'Service "" is invalid: metadata.name: Required value: name or generateName is required',
     ["incomplete-object"]),
    ({}, FORBIDDEN.format("secrets", "widgets-tls"), []),
])
def test_only_a_finding_that_agrees_with_all_that_the_log_names_is_blamed(recipe, log, rules, tmp_path):
    run = Run(recipe, tmp_path)
    [error] = errors(log, *run.arguments, **run.options)
    assert [defect["rule"] for defect in error["blamed"]] == rules


def test_a_note_that_predicts_the_error_is_shown_and_not_blamed(tmp_path):
    run = Run({"edit": "Certificate: kind: Issuer => kind: ClusterIssuer", "drop": ["Issuer"]}, tmp_path)
    log = 'Referenced "ClusterIssuer" does not exist'
    [error] = errors(log, *run.arguments, **run.options)
    assert (error["blamed"], [note["rule"] for note in error["notes"]]) == ([], ["issuer-not-found"])
    done = hooklint("why", "-", *run.arguments, stdin=log, **run.options)
    assert done.returncode == 0 and "note[issuer-not-found]" in done.stdout
