"""`hooklint why`: what it finds in a log, what it blames, and what it suggests."""

import html
import json
import random
import re
import subprocess
from urllib.parse import quote

import pytest
import yaml

from support.cli import hooklint
from support.logs import errors, is_of_call, page_errors
from support.programs import ROOT

WORKING = (ROOT / "testdata/installs/cert-manager.yaml").read_text()
WEBHOOK = "validate.widgets.example.com"
UNTRUSTED = "tls: failed to verify certificate: x509: certificate signed by unknown authority"
TIMEOUT = "context deadline exceeded"
REFUSED = "dial tcp 10.96.0.7:443: connect: connection refused"
NO_ENDPOINTS = 'no endpoints available for service "widgets-webhook"'
DENY_ALL = """---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: deny, namespace: widgets}
spec:
  podSelector: {}
  policyTypes: [Ingress]
"""
API_SERVICE = """---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.stats.example.com}
spec:
  group: stats.example.com
  version: v1
  groupPriorityMinimum: 100
  versionPriority: 100
  insecureSkipTLSVerify: true
  service: {name: stats, namespace: widgets}
"""


def call(cause, service="widgets-webhook", namespace="widgets", webhook=WEBHOOK, path="/validate"):
    return (f'Internal error occurred: failed calling webhook "{webhook}": failed to call webhook: '
            f'Post "https://{service}.{namespace}.svc:443{path}?timeout=10s": {cause}')


def conversion(cause, kind="Widget", version="v1beta1"):
    return f"conversion webhook for example.com/{version}, Kind={kind} failed: {cause}"


def edited(old, new, text=WORKING):
    assert old in text
    return text.replace(old, new)


@pytest.fixture
def examine(tmp_path):
    """The one error of a log, examined against manifests; its "run" is the text output."""
    def run(log, manifests, *arguments):
        (tmp_path / "install.yaml").write_text(manifests)
        [error] = errors(log, "install.yaml", *arguments, cwd=tmp_path)
        return {**error, "run": hooklint("why", "-", "install.yaml", *arguments, cwd=tmp_path, stdin=log)}
    return run


# ---- Reading logs ----

CARRIERS = {
    "kubectl": lambda text: f'Error from server (InternalError): error when creating "w.yaml": {text}\n',
    "json": lambda text: json.dumps({"level": "error", "error": text, "retry": TIMEOUT}),
    "json in json in json": lambda text: json.dumps({"log": json.dumps({"body": json.dumps({"message": text})})}),
    "unicode escapes": lambda text: text.replace('"', "\\u0022").replace("/", "\\/"),
    "python": lambda text: f"E   HTTP response body: {json.dumps({'message': text}).encode()!r}",
    "bold": lambda text: text.replace("failed calling webhook", "**failed calling webhook**"),
    "colours": lambda text: text.replace("webhook", "\x1b[1;31mwebhook\x1b[0m"),
    "escaped colours": lambda text: json.dumps(text.replace("webhook", "\x1b[1;31mwebhook\x1b[0m")),
    "html": lambda text: f"<pre>{html.escape(text)}</pre>",
    "csv": lambda text: '1,"{}",2'.format(text.replace('"', '""')),
    "folded yaml": lambda text: yaml.safe_dump({"status": {"message": text}}, width=40),
    "folded quoted yaml": lambda text: yaml.safe_dump({"status": {"message": text}}, width=40, default_style='"'),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "flattened": lambda text: f"step 1 ok {text} step 2 {TIMEOUT} step 3",
    "before Go 1.14": lambda text: re.sub(r'failed to call webhook: Post "(.*?)"', r"Post \1", text),
    "binary, from PowerShell": lambda text: text.encode("utf-16"),
    "binary": lambda text: b"core \x00\x01\x02 \xc3(" + text.encode() + b"\x00\xff",
}


@pytest.mark.parametrize("carrier", CARRIERS)
def test_an_error_is_read_through_whatever_carries_it(carrier):
    [error] = errors(CARRIERS[carrier](call(UNTRUSTED)))
    assert (error["name"], error["service"], error["namespace"]) == (WEBHOOK, "widgets-webhook", "widgets")
    assert error["failure"] == "unknown-authority"
    assert error["text"].endswith(UNTRUSTED)


def test_copies_in_every_form_are_one_error():
    forms = [carry(call(UNTRUSTED)) for name, carry in CARRIERS.items() if not name.startswith("binary")]
    [error] = errors("starting\n\nstill fine\n" + "\n".join(forms))
    assert (error["line"], error["copies"]) == (4, len(forms))


@pytest.mark.parametrize("ending", ["\n", "...\n", '"}\n'])
def test_a_copy_that_is_cut_short_anywhere_is_no_second_error(ending):
    whole = call(UNTRUSTED)
    found = errors("".join(whole[:length] + ending for length in range(len(whole))) + whole)
    assert [(error["name"], error["failure"]) for error in found] == [(WEBHOOK, "unknown-authority")]


def test_a_cut_error_does_not_take_its_cause_from_the_next_line():
    [error] = errors(call("") + f"\nwaiting for the database: {TIMEOUT}\n")
    assert error["failure"] == "unknown"


def test_different_errors_stay_apart_in_the_order_of_the_log():
    log = [call(REFUSED), call(UNTRUSTED), call(REFUSED, webhook="b.example.com"), call("a reason of its own")]
    assert [(error["name"], error["failure"]) for error in errors(" ".join(log * 2))] == [
        (WEBHOOK, "refused"), (WEBHOOK, "unknown-authority"), ("b.example.com", "refused"), (WEBHOOK, "unknown")]


def test_a_conversion_is_one_error_for_all_its_versions_and_lists():
    log = [conversion(TIMEOUT), conversion(TIMEOUT, version="v1"), conversion(TIMEOUT, kind="WidgetList")]
    [error] = errors("\n".join(log))
    assert [error[key] for key in ("source", "group", "kind", "copies")] == ["conversion", "example.com", "Widget", 3]


def page_patterns():
    return {pattern: failure for _, failure, pattern in page_errors() if is_of_call(failure)
            and failure not in ("deprecated", "no-such-api") and not pattern.startswith("failed calling")}


def test_every_failure_that_a_rule_page_quotes_is_recognised_and_has_causes():
    patterns = page_patterns()
    log = [call(pattern.replace("*", "x"), webhook=f"w{number}.example.com") for number, pattern in enumerate(patterns)]
    found = errors("\n".join(log))
    assert len(patterns) > 20
    assert [error["failure"] for error in found] == list(patterns.values())
    assert [error["text"] for error in found if not error["causes"] or "not give a reason" in error["meaning"]] == []


@pytest.mark.parametrize("log, expected", [
    (call("EOF"), {"failure": "dropped"}),
    (call("the server could not find the requested resource"), {"source": "admission", "failure": "wrong-path"}),
    (call(UNTRUSTED + ' (possibly because of "x509: cannot verify signature: insecure algorithm SHA1-RSA")'),
     {"failure": "bad-certificate"}),
    ('failed calling webhook "a.b.c": x509: certificate is valid for x.y.svc, not hook.shop.svc',
     {"failure": "wrong-name", "service": "hook", "namespace": "shop"}),
    ('admission webhook "a.b.c" denied the request: too many teeth', {"name": "a.b.c", "failure": "denied"}),
    ("couldn't get resource list for stats.example.com/v1: the server is currently unable to handle the request",
     {"source": "api-service", "name": "v1.stats.example.com", "failure": "unavailable"}),
    ("stats.example.com/v1: stale GroupVersion discovery: stats.example.com/v1", {"name": "v1.stats.example.com"}),
    ("the server is currently unable to handle the request (get pods.stats.example.com)",
     {"source": "api-service", "group": "stats.example.com"}),
    ("v1.stats.example.com failed with: failing or missing response from https://10.0.0.9:443/apis/stats.example.com/v1"
     ': Get "https://10.0.0.9:443/apis/stats.example.com/v1": dial tcp 10.0.0.9:443: i/o timeout',
     {"name": "v1.stats.example.com", "failure": "timeout"}),
    ('message: service/stats in "widgets" is not present',
     {"source": "api-service", "service": "stats", "namespace": "widgets", "failure": "service-not-found"}),
    ('endpointslices for service/stats in "widgets" have no addresses with port name "https"',
     {"service": "stats", "failure": "no-endpoints"}),
    ("error trying to reach service: " + UNTRUSTED, {"source": "api-service", "failure": "unknown-authority"}),
    ('no matches for kind "CronJob" in version "batch/v1beta1"',
     {"source": "api-version", "group": "batch", "version": "v1beta1", "kind": "CronJob", "failure": "no-such-api"}),
    ("Warning: v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice",
     {"version": "v1", "kind": "Endpoints", "failure": "deprecated"}),
    ("""{'Warning': '299 - "This version is deprecated. Use v2."', 'Date': 'today'}""",
     {"failure": "deprecated", "text": "This version is deprecated. Use v2."}),
    ("Warning: Widget v1beta1 will be removed; write v1", {"failure": "deprecated", "version": "v1beta1"}),
])
def test_each_kind_of_error_is_named(log, expected):
    [error] = errors(log)
    assert {key: error.get(key) for key in expected} == expected
    assert error["causes"]


def test_a_log_without_a_known_error_fails_the_run():
    log = f'flag --old is deprecated; use --new\nservice/web created\nstep failed with: {TIMEOUT}\npods "a" not found\n'
    log += "Warning: a.b/v1beta1 is slow\nWarning: the field is deprecated\n"
    done = hooklint("why", "-", stdin=log)
    assert (done.returncode, done.stdout) == (2, "")


def test_shuffled_fragments_of_errors_do_no_harm():
    chance = random.Random(4)
    texts = [call(UNTRUSTED), conversion(NO_ENDPOINTS), 'service/a in "b" is not present', "a.b/v1 K is deprecated",
             "v1.a.b failed with: \\u00 \\x1b[ \\ \n", 'no matches for kind "K" in version "a.b/v1"']
    words = re.split(r'(?<=[ "/])', " ".join(texts))
    starts = chance.choices(range(len(words)), k=20000)
    found = errors("".join("".join(words[start:start + chance.randint(1, 12)]) for start in starts))
    assert {error["source"] for error in found} == {"admission", "conversion", "api-service", "api-version"}


@pytest.mark.parametrize("filler", ["\\", 'failed calling webhook "a": ', 'service/a in "', " is deprecated", "\x1b["])
def test_megabytes_of_near_errors_on_one_line_do_not_hide_the_real_one(filler):
    found = errors(filler * (2_000_000 // len(filler)) + " \n" + call(TIMEOUT))
    assert (found[-1]["name"], found[-1]["failure"]) == (WEBHOOK, "timeout")


# ---- With manifests ----

DEFECTS = [
    (call('service "hook" not found', service="hook"), "service-not-found", "service", "name: hook",
     edited("      service:\n        name: widgets-webhook", "      service:\n        name: hook")),
    (conversion('service "hook" not found'), "service-not-found", "service", "name: hook",
     edited("          name: widgets-webhook", "          name: hook")),
    (call('no service port 8443 found for service "widgets-webhook"'), "service-port-not-found", "port", "port: 8443",
     edited("path: /validate", "port: 8443")),
    (call(NO_ENDPOINTS), "selector-no-pods", "pods", "app: widget|selector",
     edited("selector:\n    app: widgets", "selector:\n    app: widget")),
    (call(REFUSED), "target-port-mismatch", "container", "targetPort", edited("targetPort: 9443", "targetPort: 8443")),
    (call(NO_ENDPOINTS), "secret-not-found", "start", "widgets-tl$",
     edited("  secretName: widgets-tls\n---", "  secretName: widgets-tl\n---")),
    (call(REFUSED), "issuer-not-found", "issuer", "name: other",
     edited("    name: widgets-selfsigned", "    name: other")),
    (call(TIMEOUT), "network-policy-blocks", "network", "deny|podSelector|policyTypes", WORKING + DENY_ALL),
    (call("x509: certificate is valid for w.svc, not widgets-webhook.widgets.svc"), "certificate-name-mismatch",
     "certificate", "dnsNames|w.svc", edited("- widgets-webhook.widgets.svc", "- w.svc")),
    (call(UNTRUSTED), "inject-source-not-found", "ca", "inject-ca-from",
     edited("from: widgets/widgets-serving-cert", "from: widgets/serving-cert")),
    (call(UNTRUSTED), "unsubstituted-placeholder", "ca", "CERTIFICATE_NAME",
     edited("from: widgets/widgets-serving-cert", "from: CERTIFICATE_NAMESPACE/CERTIFICATE_NAME")),
    ("stats.example.com/v1: the server is currently unable to handle the request", "service-not-found", "service",
     "name: stats", WORKING + API_SERVICE),
    ('service/stats in "widgets" is not present', "service-not-found", "service", "name: stats", WORKING + API_SERVICE),
]


@pytest.mark.parametrize("log, rule, link, line, manifests", DEFECTS, ids=[case[1] for case in DEFECTS])
def test_the_text_ends_at_the_faulty_line(log, rule, link, line, manifests, examine):
    error = examine(log, manifests)
    [blamed] = error["blamed"]
    assert (error["verdict"], blamed["rule"], error["causes"], error["run"].returncode) == ("defect", rule, [], 1)
    assert [step["link"] for step in error["chain"] if step["state"] == "broken"] == [link]
    assert re.search(line, manifests.splitlines()[blamed["line"] - 1])
    assert error["run"].stdout.endswith(f"install.yaml:{blamed['line']}\n")


def test_of_a_finding_that_callers_share_the_named_one_gets_its_own_line(examine):
    manifests = edited("from: widgets/widgets-serving-cert", "from: widgets/serving-cert")
    first, second = [number for number, line in enumerate(manifests.splitlines(), 1) if "inject-ca-from" in line]
    assert examine(conversion(UNTRUSTED), manifests)["blamed"][0]["line"] == first
    assert examine(call(UNTRUSTED), manifests)["blamed"][0]["line"] == second


@pytest.mark.parametrize("cause, likeliest", [
    (UNTRUSTED, "ca-not-injected"), (TIMEOUT, "firewall"), (REFUSED, "pods-not-ready"),
    (NO_ENDPOINTS, "pods-not-ready"), ('service "widgets-webhook" not found', "stale-caller"),
])
def test_working_manifests_are_not_blamed(cause, likeliest, examine):
    error = examine(call(cause), WORKING)
    assert (error["verdict"], error["blamed"], error["run"].returncode) == ("sound", [], 0)
    assert {step["state"] for step in error["chain"]} == {"whole"}
    assert error["causes"][0]["id"] == likeliest
    assert not re.search(r"<|NAMESPACE|SERVICE|SECRET", " ".join(cause["command"] for cause in error["causes"]))


@pytest.mark.parametrize("cause", [UNTRUSTED, REFUSED, "a reason of its own"])
def test_a_defect_that_fails_in_another_way_is_shown_and_not_blamed(cause, examine):
    error = examine(call(cause), WORKING + DENY_ALL)
    assert (error["verdict"], error["blamed"]) == ("unrelated-defect", [])
    assert error["causes"] and "network-policy-blocks" in error["run"].stdout


def test_a_defect_of_another_webhook_is_not_blamed(examine):
    manifests = edited("          name: widgets-webhook", "          name: hook")
    assert examine(call('service "widgets-webhook" not found'), manifests)["verdict"] == "sound"


def test_a_cluster_that_calls_another_service_is_said_to(examine):
    log = conversion(f'Post "https://old-webhook.legacy.svc:443/convert": {TIMEOUT}')
    error = examine(log, WORKING + DENY_ALL)
    assert (error["verdict"], error["blamed"], error["causes"][0]["id"]) == ("other-service", [], "stale-crd")
    assert ('calls Service "old-webhook" in namespace "legacy", but the manifests refer to Service "widgets-webhook"'
            in error["run"].stdout)
    assert "-n legacy " in error["run"].stdout and "-n widgets " not in error["run"].stdout


def test_a_caller_that_the_previous_release_leaves_behind_is_blamed(examine, tmp_path):
    (tmp_path / "old.yaml").write_text(WORKING)
    renamed = WORKING[:WORKING.index("---\napiVersion: admissionregistration")].replace("widgets-webhook", "hook")
    error = examine(call('service "widgets-webhook" not found'), renamed, "--upgrade-from", "old.yaml")
    assert [blamed["rule"] for blamed in error["blamed"]] == ["upgrade-stale-caller"]


def test_a_webhook_that_the_manifests_lack_gets_the_causes_alone(examine):
    error = examine(call(TIMEOUT, webhook="other.example.com"), WORKING + DENY_ALL)
    assert (error["verdict"], error["run"].returncode) == ("not-in-manifests", 0)
    assert error["causes"] == errors(call(TIMEOUT, webhook="other.example.com"))[0]["causes"]


def test_a_removed_version_is_blamed_only_for_its_own_kind(examine):
    manifests = WORKING + "---\napiVersion: batch/v1beta1\nkind: CronJob\nmetadata: {name: tidy, namespace: widgets}\n"
    error = examine('no matches for kind "CronJob" in version "batch/v1beta1"', manifests)
    line = WORKING.count("\n") + 2
    assert [(blamed["rule"], blamed["line"]) for blamed in error["blamed"]] == [("api-removed", line)]
    assert examine('no matches for kind "Ingress" in version "extensions/v1beta1"', manifests)["blamed"] == []


def test_a_warning_in_the_words_of_a_crd_leads_to_the_object_that_caused_it(examine):
    warning = "Widget v1beta1 is going; move to v1"
    deprecated = f"- name: v1beta1\n      deprecated: true\n      deprecationWarning: {warning}\n"
    manifests = "apiVersion: example.com/v1beta1\nkind: Widget\nmetadata: {name: old, namespace: widgets}\n---\n"
    error = examine(f"Warning: {warning}\n", manifests + edited("- name: v1beta1\n", deprecated))
    assert [(blamed["rule"], blamed["line"]) for blamed in error["blamed"]] == [("api-deprecated", 1)]


# ---- Commands ----

def test_causes_that_cannot_apply_to_the_install_are_left_out(examine):
    start, end = WORKING.index("apiVersion: cert-manager"), WORKING.index("apiVersion: admissionreg")
    manifests = WORKING[:start] + WORKING[end:]
    manifests = edited("cert-manager.io/inject-ca-from: widgets/widgets-serving-cert",
                       'service.beta.openshift.io/inject-cabundle: "true"', manifests)
    annotation = "  annotations: {service.beta.openshift.io/serving-cert-secret-name: widgets-tls}\n"
    manifests = edited("kind: Service\nmetadata:\n", "kind: Service\nmetadata:\n" + annotation, manifests)
    assert "injector-down" in [cause["id"] for cause in examine(call(UNTRUSTED), WORKING)["causes"]]
    error = examine(call(UNTRUSTED), manifests)
    assert error["verdict"] == "sound" and "injector-down" not in [cause["id"] for cause in error["causes"]]


@pytest.mark.parametrize("name", ["$(id)", "`id`", "a;b", "-x", "A_b"])
def test_only_dns_names_are_filled_into_commands(name):
    [error] = errors(call(TIMEOUT, service=name, namespace=name))
    commands = "\n".join(cause["command"] for cause in error["causes"])
    assert name not in commands and "-n NAMESPACE logs service/SERVICE" in commands


def test_every_cause_can_be_reached_and_its_command_is_well_formed(examine):
    causes = [*page_patterns(), "EOF", "No agent available"]
    log = [form(cause.replace("*", "x")) for cause in causes for form in (call, conversion)] + [
        'admission webhook "a.b.c" denied the request', "stale GroupVersion discovery: a.b/v1",
        'no matches for kind "A" in version "a.b/v1"', "a.b/v1 A is deprecated",
        "TLS handshake error from 10.0.0.1:5: remote error: tls: bad certificate",
        'pods is forbidden: User "a" cannot list resource "pods"', "RequirementsNotMet",
        *(pattern.replace("*", "tls") for _, failure, pattern in page_errors() if not is_of_call(failure))]
    commands = {cause["id"]: cause["command"] for error in errors("\n".join(log)) for cause in error["causes"]}
    table = [line.split("\t") for line in (ROOT / "schemas/runtime-causes.tsv").read_text().splitlines()]
    assert set(commands) == {row[0] for row in table if len(row) > 1 and row[0] != "id" and row[3] != "inline"}
    assert all(command.startswith("kubectl ") and "<" not in command for command in commands.values())
    subprocess.run(["sh", "-n"], input="\n".join(commands.values()).encode(), check=True)


# ---- Credentials in URLs ----

URLS = [
    "https://user:MARKER@a.example.com/x",
    "https://MARKER@a.example.com",
    "https://MARKER:MARKER@widgets-webhook.MARKER.svc@a.example.com/x",
    "http://user:MARKER/MARKER?MARKER#MARKER'MARKER@proxy:3128",
    "https://user:MARKER%40a.example.com/x",
    "https://a.example.com/x?timeout=10s&token=MARKER&sig=MARKER%3D",
    "https://a.example.com/x?MARKER",
    "https://a.example.com/x?MARKER==",
    "https://a.example.com/x?timeout=10s;key=MARKER",
    "https://a.example.com/x#access_token=MARKER",
    "https://user:MARKER@a.example.com/x?mail=a@example.com&key=MARKER",
    "https://a.example.com/x,postgres://user:MARKER@db/x",
    "https://user:" + "MARKER" * 1000 + "@a.example.com/x",
    "https://user:MARKER...",
    "/x?key=MARKER",
    quote("https://user:MARKER@a.example.com/x?key=MARKER", safe=""),
    quote(quote("https://user:MARKER@a.example.com/x", safe=""), safe=""),
    "https:&#x2F;&#x2F;user:MARKER@a.example.com",
    "https://user:MARKER\\u0040a.example.com/x\\u003fa=b\\u0026key\\u003dMARKER",
]
PLACES_OF_A_URL = [
    'failed calling webhook "v{number}.example.com": Post "{url}": EOF',
    'failed calling webhook "w{number}.example.com": cannot reach {url} today',
    'admission webhook "x{number}.example.com" denied the request: ' + "long " * 34 + "{url} is not allowed",
    "v1.y{number}.example.com failed with: failing or missing response from {url}: bad status from {url}: 401",
    "Warning: example.com/v1beta1 Z{number} is deprecated; see {url}",
]


@pytest.mark.parametrize("form", ["text", "json"])
@pytest.mark.parametrize("carrier", CARRIERS)
def test_no_credential_of_a_url_is_printed(carrier, form):
    lines = [place.format(url=url, number=number) for number, url in enumerate(URLS) for place in PLACES_OF_A_URL]
    done = hooklint("why", "-", "--format", form, stdin=CARRIERS[carrier]("\n".join(lines)))
    assert "v0.example.com" in done.stdout and "MARKER" not in done.stdout + done.stderr


def test_the_rest_of_a_url_with_credentials_is_shown_and_read():
    log = call(TIMEOUT).replace("https://", "https://user:password@").replace("10s", "10s&token=abc")
    [error] = errors(log)
    assert (error["service"], error["namespace"], error["failure"]) == ("widgets-webhook", "widgets", "timeout")
    assert '"https://<hidden>@widgets-webhook.widgets.svc:443/validate?timeout=10s&token=<hidden>": ' in error["text"]


@pytest.mark.parametrize("url", ["oci://example.com/app@sha256:abc", "https://[fd00::1]:443/x", "(http://proxy:80)."])
def test_a_url_without_credentials_is_shown_whole(url):
    denial = f'admission webhook "v.example.com" denied the request: {url} is unsigned'
    assert [error["text"] for error in errors(denial)] == [denial]
