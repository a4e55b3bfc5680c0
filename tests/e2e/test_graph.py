"""`hooklint graph`: the tree, and the same wiring as Mermaid and DOT."""

import json
import re
import subprocess
from xml.etree import ElementTree

import pytest

from support.cli import hooklint
from support.programs import ROOT, require

WORKING = (ROOT / "testdata/installs/cert-manager.yaml").read_text()
WEBHOOK = WORKING[WORKING.index("  - name: validate.widgets"):]
BROKEN = WORKING.replace("targetPort: 9443", "targetPort: 8443")
MARKUP = 'a"]; x --> y <b>&amp; \\N `c` %%{init}%% #1; \x1b[31m'
STEP = re.compile(r"^(?P<rails>[│├└─ ]*)(?P<mark>[✓✗?]) (?P<text>.*)  install\.yaml:(?P<line>\d+)$", re.MULTILINE)


@pytest.fixture
def graph(tmp_path):
    def run(manifests, *arguments):
        (tmp_path / "install.yaml").write_text(manifests)
        return hooklint("graph", "install.yaml", *arguments, cwd=tmp_path)
    return run


def marked(output, mark):
    return {step["text"] for step in STEP.finditer(output) if step["mark"] == mark}


def another_webhook(name, service="widgets-webhook"):
    return WEBHOOK.replace("validate.widgets", name).replace("widgets-webhook", service)


def with_more(count):
    """More CRDs and more admission webhooks, all on the one route."""
    [crd] = [document for document in WORKING.split("---\n") if "kind: CustomResourceDefinition" in document]
    crds = (crd.replace("example.com", f"g{index}.example.com") + "---\n" for index in range(count))
    return "".join(crds) + WORKING + "".join(another_webhook(f"w{index}.a") for index in range(count))


def laid_out(dot, language):
    done = subprocess.run([require("dot"), f"-T{language}"], input=dot.encode(), capture_output=True, check=True)
    assert done.stderr == b""
    return done.stdout.decode()


def dot_edges(dot):
    drawing = json.loads(laid_out(dot, "json"))
    nodes = {node["_gvid"]: node for node in drawing["objects"]}
    return [(nodes[edge["tail"]], nodes[edge["head"]], edge) for edge in drawing["edges"]]


def test_the_tree_follows_a_caller_to_its_issuer_and_each_step_has_its_line(graph):
    done = graph(WORKING)
    steps = list(STEP.finditer(done.stdout[done.stdout.index("ValidatingWebhookConfiguration"):]))
    expected = [
        (0, 'webhook "validate', "name: validate"), (1, 'Service "widgets-webhook"', "name: widgets-webhook"),
        (2, "port 443", "port: 443"), (3, "pods of Deployment", "name: widgets-controller"),
        (4, "container port 9443", "containerPort"), (4, "what the pods need", "spec:"),
        (4, "network policies", "name: widgets-controller"), (4, 'Secret "widgets-tls"', "secretName"),
        (5, "Certificate", "name: widgets-serving-cert"), (6, "Issuer", "name: widgets-selfsigned"),
        (1, "CA from Certificate", "inject-ca-from"),
    ]
    assert (done.returncode, len(steps)) == (0, len(expected))
    for step, (depth, title, source) in zip(steps, expected):
        assert (len(step["rails"]), step["mark"]) == (3 * depth, "✓") and step["text"].startswith(title)
        assert source in WORKING.splitlines()[int(step["line"]) - 1]


def test_only_what_controllers_make_is_marked_as_run_time(graph):
    assert {text.split(" [")[0] for text in marked(graph(WORKING).stdout, "✓") if "[run time]" in text} == {
        'Secret "widgets-tls"', 'CA from Certificate "widgets-serving-cert"'}


def test_a_broken_link_is_marked_with_its_rule_and_fails_the_run(graph):
    done = graph(BROKEN)
    assert (done.returncode, marked(done.stdout, "✗")) == (1, {"container port 8443: broken"})
    assert "[target-port-mismatch]" in done.stdout


def test_a_link_whose_rule_is_off_is_neither_broken_nor_whole(graph):
    done = graph(BROKEN, "--disable", "target-port-mismatch")
    assert (done.returncode, marked(done.stdout, "✗")) == (0, set())
    assert [text.split(":")[0] for text in marked(done.stdout, "?")] == ["container port 8443"]


def test_what_the_cluster_may_provide_is_not_visible(graph):
    done = graph(WORKING.replace("Issuer\n    name: widgets-selfsigned", "ClusterIssuer\n    name: company"))
    assert done.returncode == 0
    assert [text.split(":")[0] for text in marked(done.stdout, "?")] == ['ClusterIssuer "company"']


def test_a_certificate_that_is_to_sign_itself_ends_the_walk(graph):
    done = graph(WORKING.replace("selfSigned: {}", "ca: {secretName: widgets-tls}"))
    issuers = [step for step in STEP.finditer(done.stdout) if step["text"].startswith("Issuer")]
    assert len(issuers) == 1


def test_of_two_workloads_only_the_faulty_one_is_broken(graph):
    deployment = WORKING[WORKING.index("apiVersion: apps/v1"):WORKING.index("apiVersion: cert-manager")]
    second = deployment.replace("  name: widgets-controller", "  name: spare")
    second = second.replace("Name: widgets-controller", "Name: nobody")
    output = graph(second + WORKING).stdout.split("\n\n")[0]
    spare, first = output.split('pods of Deployment "widgets-controller"')
    assert "✗ what the pods need to start" in spare and "✗" not in first


def test_webhooks_with_the_same_route_are_grouped(graph):
    manifests = WORKING + another_webhook("lost.a", service="nowhere") + another_webhook("second.a")
    groups = [re.findall(r'^. webhook "(\w+)', block, re.MULTILINE) for block in graph(manifests).stdout.split("\n\n")]
    assert groups == [["validate", "second"], ["lost"]]


def test_a_conversion_webhook_and_an_admission_webhook_share_their_route(graph):
    output = graph(WORKING).stdout
    assert "These 2 share one route:" in output and output.count("Service") == 1


@pytest.mark.parametrize("format_name", ["text", "dot", "mermaid"])
def test_the_output_does_not_grow_with_the_webhooks_of_a_route(graph, format_name):
    few, many = (graph(with_more(count), "--format", format_name).stdout for count in (5, 50))
    assert len(few.splitlines()) == len(many.splitlines())
    assert len(re.findall(r"and \d\d more", many)) == 2 and "51 CustomResourceDefinitions" in many


def test_a_webhook_with_a_fault_of_its_own_is_not_hidden_in_a_count(graph):
    done = graph(with_more(9) + another_webhook("faulty.a").replace("sideEffects: None", "sideEffects: Some"))
    [shared, own] = done.stdout.split("\n\n")
    assert "✗" not in shared and '✗ webhook "faulty.a' in own and done.returncode == 1
    assert "✓ the rest is the same as above\n" in own and "pods of" not in own


def test_what_is_the_same_as_above_keeps_its_state(graph):
    output = graph(BROKEN + another_webhook("faulty.a").replace("sideEffects: None", "sideEffects: Some")).stdout
    assert "✗ the rest is the same as above" in output


def test_overlays_with_the_same_wiring_are_shown_once(operator):
    for name in ("east", "west"):
        operator.write(f"config/overlays/{name}/kustomization.yaml", "resources: [../../default]\n")
    paths = ["config/overlays/east", "config/overlays/west"]
    assert operator.hooklint("graph", *paths).stdout.endswith(
        "\n\n== config/overlays/west ==\nThe wiring is the same as in config/overlays/east.\n")
    for format_name in ("dot", "mermaid"):
        drawing = operator.hooklint("graph", *paths, "--format", format_name).stdout
        assert drawing.count("subgraph") == 1 and "overlays/west" in drawing


def test_only_broken_shows_the_way_to_each_fault(graph):
    done = graph(BROKEN + another_webhook("lost.a", service="nowhere"), "--only-broken")
    assert [step["mark"] + step["text"].split()[0] for step in STEP.finditer(done.stdout)] == [
        "✓conversion", "✓webhook", "✓Service", "✓port", "✓pods", "✗container", "✓webhook", "✗Service"]
    assert done.returncode == 1
    edges = dot_edges(graph(BROKEN, "--only-broken", "--format", "dot").stdout)
    assert {head["label"].split()[0] for _, head, _ in edges} == {"Service", "port", "pods", "container"}


def test_only_broken_says_when_nothing_is(graph):
    done = graph(WORKING, "--only-broken")
    assert (done.returncode, done.stdout) == (0, "no broken links were found\n")
    assert 'class="node"' not in laid_out(graph(WORKING, "--only-broken", "--format", "dot").stdout, "svg")


def test_only_broken_names_the_bundle(graph, tmp_path):
    (tmp_path / "other.yaml").write_text(BROKEN)
    assert re.findall(r"^== .*", graph(WORKING, "other.yaml", "--each", "--only-broken").stdout, re.MULTILINE) == [
        "== other.yaml =="]


@pytest.mark.parametrize("objects, webhooks, status", [
    (["validate.widgets.example.com"], ["validate"], 0),
    (["deployment/widgets-controller"], ["validate"], 0),
    (["Service/nowhere"], ["lost"], 1),
    (["ValidatingWebhookConfiguration/widgets-validation"], ["validate", "lost"], 1),
    (["nowhere", "widgets-webhook"], ["validate", "lost"], 1),
    (["CustomResourceDefinition/widgets.example.com"], [], 0),
])
def test_object_shows_the_routes_that_use_it(graph, objects, webhooks, status):
    done = graph(WORKING + another_webhook("lost.a", service="nowhere"), *(f"--object={name}" for name in objects))
    assert (re.findall(r'^. webhook "(\w+)', done.stdout, re.MULTILINE), done.returncode) == (webhooks, status)


def test_object_lists_every_webhook(graph):
    assert graph(with_more(9), "--object", "widgets-webhook").stdout.count("webhook ") == 20


@pytest.mark.parametrize("name, advice", [
    ("widgets-webhok", "did you mean Service/widgets-webhook?"), ("Secret/widgets-webhook", "did you mean Service/"),
    ("other", "without --object"), ("/", "without --object")])
def test_an_object_that_is_not_in_the_graph_fails_the_run(graph, name, advice):
    done = graph(WORKING, "--object", name)
    assert (done.returncode, done.stdout) == (2, "") and advice in done.stderr


@pytest.mark.parametrize("option", ["--only-broken", "--object=widgets"])
def test_other_commands_refuse_the_options_of_graph(plain, option):
    done = plain.hooklint(option)
    assert done.returncode == 2 and "only with hooklint graph" in done.stderr


def test_manifests_without_callers_give_an_empty_graph(graph):
    manifests = WORKING[:WORKING.index("---")]
    assert graph(manifests).stdout.startswith("no webhooks")
    assert "<svg" in laid_out(graph(manifests, "--format", "dot").stdout, "svg")


def test_colour_changes_nothing_else(graph):
    coloured = graph(BROKEN, "--color", "always").stdout
    assert "\x1b[" in coloured and re.sub(r"\x1b\[[\d;]*m", "", coloured) == graph(BROKEN).stdout


def test_dot_draws_each_object_once_and_marks_the_broken_link(graph):
    edges = dot_edges(graph(BROKEN, "--format", "dot").stdout)
    services = [head["name"] for _, head, _ in edges if head["label"].startswith("Service")]
    assert len(services) == 2 and len(set(services)) == 1
    assert [(head["label"], edge["label"]) for _, head, edge in edges if edge.get("color") == "red"] == [
        ("container port 8443", "target-port-mismatch")]
    assert {head["label"].split()[0] for _, head, _ in edges if head.get("style") == "rounded"} == {"Secret", "CA"}


def test_mermaid_has_the_edges_of_dot(graph):
    mermaid = graph(BROKEN, "--format", "mermaid").stdout
    drawn = re.findall(r"^ +(n\d+) (-->|-\.->|--x)\S* (n\d+)$", mermaid, re.MULTILINE)
    assert sorted(drawn) == sorted((tail["name"], "--x" if edge.get("color") else "-->", head["name"])
                                   for tail, head, edge in dot_edges(graph(BROKEN, "--format", "dot").stdout))


def test_bundles_are_drawn_apart(graph, tmp_path):
    (tmp_path / "other.yaml").write_text(BROKEN)
    assert re.findall(r"^== (.*) ==", graph(WORKING, "other.yaml", "--each").stdout, re.MULTILINE) == [
        "install.yaml", "other.yaml"]
    both = dot_edges(graph(WORKING, "other.yaml", "--each", "--format", "dot").stdout)
    assert len(both) == 2 * len(dot_edges(graph(WORKING, "--format", "dot").stdout))


def test_markup_in_a_name_stays_text(graph):
    manifests = WORKING.replace("widgets-validation", json.dumps(MARKUP))
    shown = 'ValidatingWebhookConfiguration "{}"'.format(MARKUP.replace("\x1b", "\\x1b"))
    assert shown in graph(manifests).stdout.splitlines()
    svg = ElementTree.fromstring(laid_out(graph(manifests, "--format", "dot").stdout, "svg"))
    assert shown in [text.text for text in svg.iter("{http://www.w3.org/2000/svg}text")]
    [label] = re.findall(r'\["(Validating.*?)<br>', graph(manifests, "--format", "mermaid").stdout)
    assert re.fullmatch(r"([\w .,/'-]|#\d+;)*", label)
    assert re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) == shown


def test_graphviz_takes_a_very_long_name(graph):
    assert dot_edges(graph(WORKING.replace("widgets-validation", "é" * 20000), "--format", "dot").stdout)
