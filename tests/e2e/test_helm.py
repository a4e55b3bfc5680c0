"""A chart repository, rendered by the real helm."""

import json
import shutil

import pytest

from support.charts import CERTIFICATE, CHART, SERVICE, VALUES, WEBHOOK, break_port, each_helm
from support.repository import places


def break_port_if(chart, condition):
    return chart.edit(SERVICE, "webhook-server", "{{ if " + condition + " }}wrong{{ else }}webhook-server{{ end }}")


def add_chart(chart, name, template, folder="charts"):
    chart.write(f"{folder}/{name}/Chart.yaml", f"apiVersion: v2\nname: {name}\nversion: 1.0.0\n")
    chart.write(f"{folder}/{name}/templates/object.yaml", template)


def config_map(value):
    return f"apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\ndata:\n  key: {value}\n"


def unchecked(bundles):
    return [bundle for bundle in bundles if not bundle["checked"]]


@each_helm
def test_a_working_chart_is_clean_with_its_crds_and_leaves_the_tree_alone(chart, folder):
    before = chart.provide("helm", folder).snapshot()
    report = chart.report("--strict")
    assert [finding for finding in report["findings"] if finding["level"] != "note"] == []
    assert {(bundle["objects"], bundle["webhooks"]) for bundle in report["bundles"]} == {(6, 1), (5, 1)}
    assert chart.snapshot() == before


@each_helm
def test_a_break_is_reported_once_at_its_template_line(chart, folder):
    broken = break_port(chart.provide("helm", folder))
    [finding] = chart.findings()
    assert (finding["rule"], places(finding)[0]) == ("target-port-not-found", broken)
    assert not finding["locations"][0].get("guess")
    assert len(finding["bundles"]) == 2


def test_a_templated_value_is_shown_as_written_and_as_rendered(chart):
    broken = chart.edit(WEBHOOK, "-webhook\n", "-webhooks\n")
    [finding] = chart.findings()
    assert places(finding)[:2] == [broken, chart.place(SERVICE, "-webhook\n")]
    text = chart.hooklint().stdout
    assert "name: {{ .Release.Name }}-webhooks" in text and "name: widgets-webhooks" in text


def test_the_second_document_of_a_template_keeps_its_own_lines(chart):
    broken = chart.edit(CERTIFICATE, "-issuer # of", "-isuer # of")
    [finding] = chart.findings()
    assert (finding["rule"], places(finding)[0]) == ("issuer-not-found", broken)


def test_a_line_that_the_template_does_not_spell_is_called_a_guess(chart):
    chart.edit(SERVICE, "- port: 443\n      targetPort: webhook-server", "{{- toYaml .Values.ports | nindent 4 }}")
    chart.append(VALUES, "ports: [{port: 443, targetPort: wrong}]\n")
    [finding] = chart.findings()
    assert (finding["locations"][0]["path"], finding["locations"][0]["guess"]) == (SERVICE, True)
    assert "guess" in chart.hooklint().stdout


def test_a_subchart_keeps_its_own_paths(chart):
    add_chart(chart, "part", "apiVersion: batch/v1beta1\nkind: CronJob\nmetadata: {name: a}\n", f"{CHART}/charts")
    [finding] = chart.findings()
    assert places(finding) == [(f"{CHART}/charts/part/templates/object.yaml", 1)]


@each_helm
def test_a_syntax_error_in_a_template_is_a_finding(chart, folder):
    broken = chart.provide("helm", folder).edit(SERVICE, "port: 443", "port: {{ nonsense 443 }}")
    [finding] = chart.findings()
    assert (finding["rule"], finding["level"], places(finding)) == ("render-error", "error", [broken])


@each_helm
def test_a_template_that_renders_bad_yaml_is_a_finding(chart, folder):
    chart.provide("helm", folder).edit(SERVICE, "      targetPort", "       targetPort")
    [finding] = chart.findings()
    assert (finding["level"], places(finding)[0][0]) == ("error", SERVICE)


@pytest.mark.parametrize(
    "condition, flags",
    [
        (".Values.odd", ["--set", "odd=true"]),
        (".Values.odd", ["--values", "odd.yaml"]),
        ('.Capabilities.APIVersions.Has "odd.example.com/v1"', ["--api-versions", "odd.example.com/v1"]),
        ('eq .Release.Name "odd"', ["--release-name", "odd"]),
        ('eq .Release.Namespace "odd"', ["--namespace", "odd"]),
        ('eq .Capabilities.KubeVersion.Minor "27"', ["--kubernetes-version", "1.27"]),
    ],
)
def test_flags_reach_helm_and_the_cache_key(chart, condition, flags):
    chart.write("odd.yaml", "odd: true\n")
    break_port_if(chart, condition)
    assert chart.rules() == []
    assert chart.rules(*flags) == ["target-port-not-found"]


def test_a_webhook_that_the_defaults_hide_is_checked(chart):
    chart.edit(VALUES, "webhook:\n  enabled: true", "webhook:\n  enabled: false")
    broken = break_port(chart)
    [finding] = chart.findings()
    assert places(finding)[0] == broken
    assert all("webhook.enabled=true" in name for name in finding["bundles"])


def test_both_sides_of_the_cert_manager_switch_are_checked(chart):
    chart.edit(WEBHOOK, "$ca.Cert", '(genCA "other" 3650).Cert')
    [finding] = chart.findings()
    assert finding["rule"] == "ca-mismatch"
    assert finding["bundles"] == [CHART]
    chart.edit(WEBHOOK, "-serving", "-servng")
    bundles = {finding["rule"]: finding["bundles"] for finding in chart.findings()}
    assert bundles["inject-source-not-found"] == [f"{CHART} (certManager.enabled=true)"]


def test_ci_values_are_bundles(chart):
    break_port_if(chart, ".Values.odd")
    chart.write(f"{CHART}/ci/odd-values.yaml", "odd: true\n")
    [finding] = chart.findings()
    assert ["odd-values.yaml" in name for name in finding["bundles"]] == [True]


def test_configured_value_sets_are_bundles_and_their_equal_findings_merge(chart):
    break_port_if(chart, ".Values.odd")
    chart.write("sets/odd.yaml", "odd: true\n")
    chart.configure(
        f"bundles:\n- {{name: plain, path: {CHART}}}\n- {{name: by file, path: {CHART}, values: [sets/odd.yaml]}}\n"
        f"- {{name: by set, path: {CHART}, set: [odd=true]}}\n"
    )
    [finding] = chart.findings()
    assert sorted(finding["bundles"]) == ["by file", "by set"]
    chart.write("sets/odd.yaml", "odd: false\n")
    assert [finding["bundles"] for finding in chart.findings()] == [["by set"]]


def test_a_service_of_a_sibling_chart_is_not_missing(chart):
    crd = chart.read(f"{CHART}/crds/widgets.yaml").replace("widgets", "gadgets").replace("Widget", "Gadget")
    crd = crd.replace("metadata:\n", "metadata:\n  annotations: {cert-manager.io/inject-ca-from: w/widgets-serving}\n")
    crd += """\
    - {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig: {service: {name: widgets-webhook, namespace: w}}
"""
    add_chart(chart, "gadget-crds", crd)
    assert chart.rules("-n", "w") == []
    shutil.rmtree(chart.root / CHART)
    assert "service-not-found" in chart.rules("-n", "w")


@each_helm
def test_a_chart_that_does_not_render_is_listed_and_fails_only_when_asked_for(chart, folder):
    add_chart(chart.provide("helm", folder), "needy", config_map("{{ len .Values.licence }}"))
    [bundle] = unchecked(chart.bundles())
    assert "len of nil pointer" in bundle["reason"] and "charts/needy" in bundle["remedy"]
    assert "not checked" in chart.hooklint().stdout
    assert chart.hooklint("--strict").returncode == 2
    assert chart.hooklint(CHART, "charts/needy").returncode == 2
    chart.configure("bundles: [{path: charts/needy}]\n")
    assert chart.hooklint().returncode == 2
    chart.configure("bundles: [{path: charts/needy, set: [licence=x]}]\n")
    assert chart.hooklint("--strict").returncode == 0


def test_without_helm_a_chart_is_listed_and_checking_nothing_fails(repository):
    repository.copy("chart-repository")
    assert repository.hooklint().returncode == 2
    repository.copy("plain-repository")
    assert {"helm" in bundle["reason"] for bundle in unchecked(repository.bundles())} == {True}


@each_helm
def test_a_remote_schema_is_named_and_not_fetched(chart, listener, folder):
    chart.provide("helm", folder).write(f"{CHART}/values.schema.json", json.dumps({"$ref": f"{listener.url}/s.json"}))
    break_port(chart)
    for _ in ("fresh", "cached"):
        report = chart.report("--render-timeout", "20", status=1)
        assert f"{listener.url}/s.json" in json.dumps(report["notices"])
    assert not listener.was_called()


def test_a_renderer_that_hangs_is_stopped(repository):
    repository.copy("chart-repository").wrap("helm", f"exec {shutil.which('sleep')} 600")
    assert all("1 s" in bundle["reason"] for bundle in repository.bundles("--render-timeout", "1", status=2))


def test_a_folder_name_is_never_read_by_a_shell_or_as_a_flag(chart):
    name = "--odd $(name) 'x'"
    (chart.root / CHART).rename(chart.root / name)
    _, line = chart.edit(f"{name}/templates/service.yaml", "webhook-server", "wrong")
    assert [places(finding)[0] for finding in chart.findings()] == [(f"{name}/templates/service.yaml", line)]


def test_the_summary_counts_releases_that_were_not_opened(plain):
    plain.write("deploy/flux.yaml", "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: a}\n")
    plain.write("deploy/argo.yaml", "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: b}\n")
    text = plain.hooklint().stdout
    assert "HelmRelease" in text and "Application" in text


def test_an_ignore_comment_works_in_a_template(chart):
    chart.edit(SERVICE, "webhook-server", "wrong # hooklint:ignore target-port-not-found a sidecar is injected")
    assert chart.rules() == []
    chart.edit(SERVICE, "wrong", "webhook-server")
    assert chart.rules() == ["unused-ignore"]
