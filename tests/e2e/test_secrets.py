"""No Secret value reaches the cache or is quoted from a renderer, and harmless text is shown."""

import base64
import json

import pytest

CHART, PRODUCTION = "charts/widgets", "config/overlays/production"
VALUES = f"{CHART}/values.yaml"


def add_chart(chart, name, template):
    chart.write(f"charts/{name}/Chart.yaml", f"apiVersion: v2\nname: {name}\nversion: 1.0.0\n")
    chart.write(f"charts/{name}/templates/object.yaml", template)


def unchecked(bundles):
    return [bundle for bundle in bundles if not bundle["checked"]]


def test_no_private_key_or_password_reaches_the_cache(chart):
    password = "correct-horse-battery"
    chart.write(
        f"{CHART}/templates/login.yaml",
        """\
apiVersion: v1
kind: Secret
metadata: {name: login}
data: {password: {{ .Values.password | b64enc }} }
stringData: {dsn: "db://admin:{{ .Values.password }}@db"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: careless}
data:
  password: {{ .Values.password }}
  signer: {{ genPrivateKey "ecdsa" | quote }}
---
apiVersion: v1
kind: Pod
metadata: {name: careless}
spec:
  containers:
    - name: client
      image: client
      args: ["--db-password={{ .Values.password }}"]
      env: [{name: DB_PASSWORD, value: {{ .Values.password }} }]
""",
    )
    chart.append(VALUES, f"password: {password}\n")
    first = chart.hooklint().stdout
    cached = chart.cached()
    assert b"widgets-webhook" in cached
    for secret in (password.encode(), b"PRIVATE KEY-----\\nM", b"-----BEGIN RSA PRIVATE KEY"):
        assert secret not in cached and base64.b64encode(secret)[:-4] not in cached
    assert chart.hooklint().stdout == first


def test_a_password_in_an_unmarked_place_or_in_a_complaint_does_not_reach_the_cache(chart):
    secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: a, annotations: {probe: ping -pcorrect-horse}}\n"
    add_chart(chart, "probed", secret + "stringData: {password: correct-horse}\n")
    add_chart(chart, "fussy", '{{ range "correct-horse" }}{{ end }}')
    assert [bundle["name"] for bundle in unchecked(chart.bundles())] == ["charts/fussy"]
    assert b"widgets-webhook" in chart.cached() and b"correct-horse" not in chart.cached()


def test_a_generated_secret_does_not_reach_the_cache(operator):
    password = b"correct-horse-battery"
    operator.write(f"{PRODUCTION}/login.txt", password)
    operator.append(f"{PRODUCTION}/kustomization.yaml", "secretGenerator: [{name: login, files: [login.txt]}]\n")
    assert operator.rules("--strict") == []
    cached = operator.cached()
    assert b"login.txt" in cached and password not in cached and base64.b64encode(password) not in cached


SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n"
SETTINGS = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  a: %s\n"
BOX = "apiVersion: example.com/v1\nkind: Box\nmetadata: {name: a}\n"
each_helm = pytest.mark.parametrize("folder", ["default", "helm-4"], ids=["helm 3", "helm 4"])


def output_without_marker(repository, *arguments):
    runs = [repository.hooklint(*arguments, "--format", name) for name in ("text", "sarif")]
    everything = "".join(run.stdout + run.stderr for run in runs) + repository.cached().decode()
    assert "MARKER" not in everything and "TUFSS0VS" not in everything
    return runs[0].stdout


@pytest.mark.parametrize(
    "template, is_cached",
    [
        (SECRET + "stringData:\n  a: b # MARKER\n", True),
        (SECRET + "stringData: # MARKER\n  a: | # MARKER\n    b\n", True),
        ("# MARKER\n" + SECRET + "data:\n  # a: TUFSS0VS\n  b: YQ==\n# MARKER\n", True),
        (BOX + "objects:\n- {apiVersion: v1, kind: Secret, data: {a: TUFSS0VS}}\n", True),
        (BOX + "spec: {template: {stringData: {a: MARKER}}}\n", True),
        (BOX + "spec:\n  text: |\n    kind: Secret\n    data: {a: TUFSS0VS}\n", True),
        (SECRET + "data: {a: TUFSS0VS}\n---\n" + BOX + "spec: {probe: ping MARKER}\n", False),
        (SECRET + "stringData: {a: MARKER}\n---\n" + BOX + "spec: {header: TUFSS0VS}\n", False),
        (SECRET + "stringData: {a: MARKER, a: b}\n", False),
        (BOX + "spec: {a: &a MARKER, password: *a}\n", False),
    ],
)
def test_no_value_of_a_secret_reaches_the_cache(repository, template, is_cached):
    add_chart(repository.provide("helm"), "a", template)
    output_without_marker(repository)
    assert bool(repository.cached()) == is_cached


@pytest.mark.parametrize("line", ["a: @MARKER", "a: *MARKER", "a: 'MARKER", "a: b: MARKER"])
@pytest.mark.parametrize("path", [VALUES, f"{CHART}/ci/a-values.yaml", "given.yaml", f"{CHART}/charts/a/values.yaml"])
def test_broken_values_are_reported_at_their_line_without_a_value(chart, path, line):
    chart.write(f"{CHART}/charts/a/Chart.yaml", "apiVersion: v2\nname: a\nversion: 1.0.0\n")
    chart.write(path, f"db:\n  {line}\n")
    text = output_without_marker(chart, CHART, *(["--values", path] if path == "given.yaml" else []))
    assert f"{path}:2" in text and "a: <hidden>" in text


@each_helm
@pytest.mark.parametrize(
    "action, said",
    [
        ('required "licence" .Values.none', "object.yaml:5: licence"),
        ('fail (printf "the mode %s is not known" .Values.a)', "the mode ... is not known"),
        ("fail .Values.a", "run: helm template --set=b=... "),
        (".Values.none.port", "object.yaml:5: at <.Values.none.port>: nil pointer"),
        ("range .Values.a }}{{ end", "range can't iterate over ..."),
        ('tpl (print "{{" .Values.a "}}") .', "cannot parse template ..."),
        ('include "gone" .', 'the helper "gone"'),
        ("mustFromJson .Values.a | fail", "object.yaml:5: the message is not shown"),
        ("nonsense 1", 'function "nonsense" not defined'),
        ('"b\\n  password: a: " }}{{ .Values.a', "not valid YAML"),
    ],
)
def test_of_a_helm_error_only_the_safe_part_is_quoted(repository, folder, action, said):
    add_chart(repository.provide("helm", folder), "a", SETTINGS % ("{{ " + action + " }}"))
    repository.write("charts/a/values.yaml", "a: MARKER\n")
    assert said in output_without_marker(repository, "charts/a", "--set", "b=MARKER")


@each_helm
def test_a_schema_violation_is_quoted_without_its_value(chart, folder):
    chart.provide("helm", folder).append(VALUES, "pin: MARKER\n")
    schema = {"required": ["owner"], "properties": {"pin": {"pattern": "^1"}}}
    chart.write(f"{CHART}/values.schema.json", json.dumps(schema))
    text = output_without_marker(chart, CHART)
    assert "missing property 'owner'" in text and "at '/pin': ... does not match pattern" in text


@pytest.mark.parametrize("program", ["kustomize", "kubectl"])
@pytest.mark.parametrize(
    "more, said",
    [
        ("secretGenerator: [{name: b, literals: [a=MARKER, MARKER]}]", "source ..., expected key=value"),
        ("secretGenerator: [{name: b, literals: [a=MARKER], files: [gone]}]", 'there is no "gone"'),
        ("secretGenerator: [{name: b, literals: [a=MARKER], behavior: merge}]", "cannot merge or replace"),
        ("secretGenerator: [{name: b, literals: [a=MARKER}]", "not valid YAML"),
        ("patches: [{patch: '{apiVersion: v1, kind: Secret, metadata: {name: b}, data: {a: TUFSS0VS}}'}]", "/b.[noNs]"),
        ("patches: [{target: {kind: Secret}, patch: '- {op: add, path: /a/b, value: MARKER}'}]", 'path: "/a/b"'),
        ("replacements: [{source: {name: b}, targets: [{select: {name: a}}]}]", "nothing selected by"),
        (
            "replacements: [{source: {name: a, fieldPath: stringData.a, options: {delimiter: /, index: 2}}, "
            "targets: [{select: {name: a}}]}]",
            "out of bounds for value ...",
        ),
        ("vars: [{name: PORT, objref: {apiVersion: v1, kind: Service, name: b}}]", "var '{PORT Service"),
        ("bases: [a.yaml]", "already registered id: Secret"),
        ("bases: ['https://a:MARKER@example.com/a?token=MARKER']", "https://example.com/a, which is remote"),
        ("openapi: {version: a}", "to read it, run: "),
    ],
)
def test_of_a_kustomize_error_only_the_safe_part_is_quoted(repository, program, more, said):
    repository.provide(program).write("app/a.yaml", SECRET + "stringData: {a: MARKER}\n")
    repository.write("app/kustomization.yaml", f"{more}\nresources: [a.yaml]\n")
    assert said in output_without_marker(repository, "app")


def test_a_harmless_line_of_a_kustomization_is_shown(operator):
    operator.write(f"{PRODUCTION}/kustomization.yaml", "resources: [gone.yaml]\n")
    assert "resources: [gone.yaml]" in operator.hooklint(PRODUCTION).stdout
