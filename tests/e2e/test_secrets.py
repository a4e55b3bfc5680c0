"""No Secret value reaches the cache or is quoted from a renderer, and harmless text is shown."""

import base64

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
    add_chart(chart, "fussy", '{{ fail "the password correct-horse is too short" }}')
    assert [bundle["name"] for bundle in unchecked(chart.bundles())] == ["charts/fussy"]
    assert b"widgets-webhook" in chart.cached() and b"correct-horse" not in chart.cached()


def test_a_generated_secret_does_not_reach_the_cache(operator):
    password = b"correct-horse-battery"
    operator.write(f"{PRODUCTION}/login.txt", password)
    operator.append(f"{PRODUCTION}/kustomization.yaml", "secretGenerator: [{name: login, files: [login.txt]}]\n")
    assert operator.rules("--strict") == []
    cached = operator.cached()
    assert b"login.txt" in cached and password not in cached and base64.b64encode(password) not in cached
