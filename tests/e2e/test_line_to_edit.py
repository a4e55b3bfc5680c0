"""A finding in a render leads on to the line that its author would edit, and --fix edits it there."""

import pytest

from support.charts import CERTIFICATE, DEPLOYMENT, HELPERS, SERVICE, VALUES, WEBHOOK, break_port, with_cert_manager
from support.repository import places

DEFAULT, MANIFESTS = "config/default/kustomization.yaml", "config/webhook/manifests.yaml"
PATCH = "config/default/manager_webhook_patch.yaml"


@pytest.fixture
def chart(chart):
    return with_cert_manager(chart)


def move_port_name_to_values(chart, name):
    chart.edit(SERVICE, "webhook-server", "{{ .Values.portName }}")
    chart.append(VALUES, f"portName: {name}\n")
    return chart.place(VALUES, "portName")


def comment_out(repository, path, first, last):
    lines = repository.read(path).splitlines(keepends=True)
    start, end = (repository.place(path, text)[1] for text in (first, last))
    lines[start - 1:end] = [f"#{line}" for line in lines[start - 1:end]]
    repository.write(path, "".join(lines))
    return path, start


def as_controller_gen_writes_it(operator):
    operator.edit(MANIFESTS, "  - name: widgets.example.com\n    admissionReviewVersions: [v1]\n",
                  "  - admissionReviewVersions: [v1]\n    name: widgets.example.com\n")
    top, webhooks = operator.read(MANIFESTS).split("webhooks:\n")
    operator.write(MANIFESTS, top + "webhooks:\n" + "".join(line[2:] for line in webhooks.splitlines(keepends=True)))
    operator.write("go.mod", "module example.com/widgets\n")
    operator.write("api/widget.go", "package api\n\n"
                   "// +kubebuilder:webhook:path=/mutate,mutating=true,name=widgets.example.com\n"
                   "// +kubebuilder:webhook:path=/validate,mutating=false,name=widgets.example.com\n")


def test_a_value_leads_on_to_values_yaml(chart):
    value = move_port_name_to_values(chart, "https")
    [finding] = chart.findings()
    assert places(finding)[0] == chart.place(SERVICE, "targetPort") and value in places(finding)
    assert f"{VALUES}:{value[1]}" in chart.hooklint().stdout


def test_a_helper_leads_on_to_its_line(chart):
    edited = chart.edit(HELPERS, "-webhook.", "-admission.")
    [finding] = chart.findings()
    assert edited in places(finding)


def test_a_line_that_a_helper_writes_whole_is_found_in_the_helper(chart):
    chart.append(HELPERS, '{{- define "widgets.selector" -}}\napp.kubernetes.io/name: gears\n{{- end }}\n')
    chart.edit(SERVICE, 'selector:\n    {{- include "widgets.labels"', 'selector:\n    {{- include "widgets.selector"')
    [finding] = chart.findings()
    assert chart.place(HELPERS, "gears") in places(finding)


def test_a_secret_value_is_not_shown_by_a_trace(chart):
    chart.append(VALUES, "password: hunter2-tls\n")
    chart.edit(DEPLOYMENT, "{{ .Release.Name }}-tls", "{{ .Values.password }}")
    assert "password: hunter2" not in chart.hooklint("--format", "json").stdout


def test_a_renamed_service_is_shown_when_it_alone_fits(chart):
    edited = chart.edit(SERVICE, "{{ .Release.Name }}-webhook", "front-door")
    [finding] = chart.findings()
    assert finding["rule"] == "service-not-found" and edited in places(finding)
    chart.write(SERVICE.replace("service", "second"), chart.read(SERVICE).replace("front-door", "other-door"))
    [finding] = chart.findings()
    assert edited not in places(finding)


def test_a_service_that_serves_an_api_does_not_hide_the_renamed_one(chart):
    edited = chart.edit(SERVICE, "{{ .Release.Name }}-webhook", "front-door")
    chart.write(SERVICE.replace("service", "second"), chart.read(SERVICE).replace("front-door", "other-door"))
    chart.write(SERVICE.replace("service", "api"), """\
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.reports.example.com}
spec:
  group: reports.example.com
  version: v1
  groupPriorityMinimum: 100
  versionPriority: 100
  insecureSkipTLSVerify: true
  service: {name: other-door, namespace: "{{ .Release.Namespace }}"}
""")
    [finding] = [finding for finding in chart.findings("--no-variations") if finding["rule"] == "service-not-found"]
    assert edited in places(finding)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_the_condition_that_leaves_out_the_target_is_shown(chart, line_end):
    edited = chart.edit(SERVICE, ".Values.webhook.enabled", ".Values.webhook.service")
    chart.write(SERVICE, chart.read(SERVICE).replace("\n", line_end))
    [finding] = chart.findings()
    assert edited in places(finding)


def test_the_condition_that_leaves_out_the_annotation_is_shown(chart):
    edited = chart.edit(WEBHOOK, "{{- if .Values.certManager.enabled }}", "{{- if .Values.certManager.inject }}")
    [finding] = chart.findings()
    assert finding["rule"] == "ca-missing" and edited in places(finding)


def test_a_misspelt_key_that_leaves_the_target_port_empty_is_one_finding(chart):
    chart.edit(DEPLOYMENT, "          ports:", "          args: [--webhook-port=9443]\n          ports:")
    chart.edit(SERVICE, "webhook-server", "{{ .Values.targetport }}")
    chart.append(VALUES, "targetPort: 9443\n")
    [finding] = chart.findings()
    assert finding["rule"] == "empty-field" and chart.place(VALUES, "targetPort") in places(finding)


@pytest.mark.parametrize("first, last", [
    ("  - path: manager_webhook_patch.yaml", "  - path: manager_webhook_patch.yaml"),
    ("  - source: {kind: Service, name: webhook-service, fieldPath: metadata.name}", '".", index: 0}'),
], ids=["a patch", "a replacement"])
def test_an_entry_that_is_commented_out_is_the_place(operator, first, last):
    entry = comment_out(operator, DEFAULT, first, last)
    [finding] = operator.findings("config/default")
    assert places(finding)[0] == entry and "uncomment" in finding["advice"]


def test_a_finding_in_generated_output_shows_the_marker_and_is_not_fixed_there(operator):
    as_controller_gen_writes_it(operator)
    operator.edit(MANIFESTS, "[widgets]", "[widget]")
    [finding] = operator.findings("config/default")
    assert operator.place("api/widget.go", "mutating=false") in places(finding)
    assert "in the markers" in finding["advice"] and not finding["fixable"]


def assert_fix_restores(repository, path, before):
    broken = repository.read(path)
    assert f"+++ b/{path}" in repository.hooklint("--diff").stdout and repository.read(path) == broken
    assert repository.hooklint("--fix").returncode == 0
    assert repository.read(path) == before and repository.findings() == []


def test_fix_edits_a_template(chart):
    before = chart.read(SERVICE)
    break_port(chart)
    assert_fix_restores(chart, SERVICE, before)


def test_fix_edits_the_text_beside_an_action(chart):
    before = chart.read(CERTIFICATE)
    chart.edit(CERTIFICATE, "-issuer # of", "-isuer # of")
    assert_fix_restores(chart, CERTIFICATE, before)


def test_fix_edits_a_value(chart):
    move_port_name_to_values(chart, "webhook-servr")
    assert_fix_restores(chart, VALUES, chart.read(VALUES).replace("servr", "server"))


@pytest.mark.parametrize("path, old, new", [
    ("config/webhook/service.yaml", "webhook-server", "webhook-servr"),
    (PATCH, "webhook-tls", "webhook-tsl"),
], ids=["a base", "a patch"])
def test_fix_edits_the_source_of_a_kustomization(operator, path, old, new):
    before = operator.read(path)
    operator.edit(path, old, new)
    assert_fix_restores(operator, path, before)


def test_fix_does_not_write_out_the_release_name(chart):
    chart.edit(WEBHOOK, "name: {{ .Release.Name }}-webhook", "name: widget-webhook")
    before = chart.snapshot()
    assert chart.hooklint("--fix").returncode == 1 and chart.snapshot() == before


def test_an_edit_is_not_kept_if_the_render_shows_a_new_fault(chart):
    break_port(chart)
    chart.edit(WEBHOOK, "path: /validate",
               'port: {{ contains "servr" (include (print $.Template.BasePath "/service.yaml") .) | ternary 443 444 }}')
    before = chart.snapshot()
    assert [finding["fixable"] for finding in chart.findings()] == [True]
    assert chart.hooklint("--fix").returncode == 1 and chart.snapshot() == before


def test_a_certificate_leads_on_to_the_names_that_it_is_signed_for(chart):
    chart.edit(VALUES, "certManager:\n  enabled: true", "certManager:\n  enabled: false")
    chart.edit(WEBHOOK, '(list (include "widgets.host" .))', "$names")
    names = chart.edit(WEBHOOK, "{{- $ca := dict }}", '{{- $ca := dict }}{{ $names := list "other.widgets.svc" }}')
    [finding] = chart.findings("--no-variations")
    assert {names, chart.place(WEBHOOK, "genSignedCert"), chart.place(DEPLOYMENT, "secretName")} <= set(places(finding))


def test_a_file_that_a_template_loads_is_the_place(chart):
    loaded = SERVICE.replace("templates", "files")
    _, line = break_port(chart)
    chart.write(loaded, chart.read(SERVICE))
    chart.write(SERVICE, '{{ tpl (.Files.Get "files/service.yaml") . }}')
    [finding] = chart.findings()
    assert places(finding)[0] == (loaded, line)


@pytest.mark.parametrize("path, old, new", [
    (DEFAULT, '".", index: 1', '".", index: 2'),
    ("config/certmanager/certificate.yaml", "NAMESPACE.svc", "NAMESPACE"),
], ids=["the part", "the rest"])
def test_a_replacement_leads_on_to_its_part_and_to_the_rest_of_the_value(operator, path, old, new):
    edited = operator.edit(path, old, new)
    [finding] = operator.findings("config/default")
    assert edited in places(finding)


def test_a_prefix_that_the_reference_lacks_is_shown(operator):
    operator.edit("config/certmanager/kustomizeconfig.yaml", "issuerRef/name", "issuerRef/other")
    [finding] = operator.findings("config/default")
    assert operator.place(DEFAULT, "namePrefix") in places(finding)


def test_a_patch_that_is_commented_out_shows_that_the_server_reads_a_file(operator):
    operator.edit("config/webhook/service.yaml", "webhook-server", "9443")
    operator.append("config/manager/manager.yaml", """---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: manager}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
subjects: [{kind: ServiceAccount, name: manager, namespace: system}]
""")
    entry = comment_out(operator, DEFAULT, "patches:", "manager_webhook_patch.yaml")
    [finding] = operator.findings("config/default")
    assert (finding["rule"], places(finding)[0]) == ("serving-secret-not-mounted", (DEFAULT, entry[1] + 1))
    operator.edit(DEFAULT, "#  - path: manager_webhook_patch.yaml\n", "")
    assert operator.findings("config/default") == []
