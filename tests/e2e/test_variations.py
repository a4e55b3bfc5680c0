"""A chart is rendered again with one thing changed, and what breaks is reported once."""

import json
import shlex

import pytest
import yaml

from support.charts import (CERTIFICATE, CHART, DEPLOYMENT, HELPERS, SERVICE, VALUES, WEBHOOK, break_port, each_helm,
                            make_port_a_value, with_cert_manager)
from support.repository import places


@pytest.fixture(autouse=True)
def cert_manager(chart):
    with_cert_manager(chart)


def fix_release_name(chart):
    return chart.edit(HELPERS, "{{ .Release.Name }}-webhook", "widgets-webhook")


def shown_by(chart, finding):
    """The objects that the finding's command prints, by kind."""
    output = chart.check(*shlex.split(finding["command"]))
    return {document["kind"]: document for document in yaml.safe_load_all(output) if document}


def tried(chart, *arguments):
    bundles = json.loads(chart.hooklint("bundles", "--format", "json", *arguments).stdout)["bundles"]
    return [title for bundle in bundles for title in bundle.get("variations", [])]


@each_helm
def test_a_name_that_fits_only_the_default_release_is_a_warning_with_its_command(chart, folder):
    edited = fix_release_name(chart.provide("helm", folder))
    [finding] = chart.findings()
    assert (finding["level"], finding["variation"]) == ("warning", 'the release name "prod"')
    assert edited in places(finding)
    objects = shown_by(chart, finding)
    assert objects["Service"]["metadata"]["name"] == "prod-webhook"
    assert objects["Certificate"]["spec"]["dnsNames"] == ["widgets-webhook.widgets.svc"]


def test_a_namespace_that_is_written_out_breaks_in_another(chart):
    edited = chart.edit(WEBHOOK, "namespace: {{ .Release.Namespace }}", "namespace: widgets")
    [finding] = chart.findings()
    assert (finding["variation"], places(finding)[0]) == ('the namespace "ops"', edited)


def test_an_override_that_one_end_does_not_follow(chart):
    edited = chart.edit(SERVICE, "{{ .Release.Name }}-", "{{ .Values.fullnameOverride | default .Release.Name }}-")
    [finding] = chart.findings()
    assert (finding["rule"], finding["variation"]) == ("service-not-found", "fullnameOverride=custom")
    assert edited in places(finding)


@each_helm
def test_a_port_that_the_webhook_does_not_follow(chart, folder):
    edited = make_port_a_value(chart.provide("helm", folder))
    [finding] = chart.findings()
    assert (finding["level"], finding["variation"]) == ("warning", "service.port=8443")
    assert edited in places(finding)
    assert shown_by(chart, finding)["Service"]["spec"]["ports"][0]["port"] == 8443
    assert finding["command"] in chart.hooklint().stdout
    chart.edit(WEBHOOK, "path: /validate", "port: {{ .Values.service.port }}")
    assert chart.findings() == []


def test_it_is_a_note_where_the_other_end_is_a_value_too(chart):
    make_port_a_value(chart)
    chart.append(VALUES, "calledPort: 443\n")
    chart.edit(WEBHOOK, "path: /validate", "port: {{ .Values.calledPort }}")
    found = [finding for finding in chart.findings(notes=True) if "variation" in finding]
    assert [finding["level"] for finding in found] == ["note"]
    assert "as well" in found[0]["advice"]


def test_a_switch_that_removes_one_end_shows_both(chart):
    chart.append(VALUES, "webhookRoute:\n  enabled: true\n")
    chart.edit(SERVICE, ".Values.webhook.enabled", "and .Values.webhook.enabled .Values.webhookRoute.enabled")
    [finding] = chart.findings()
    assert (finding["rule"], finding["variation"]) == ("service-not-found", "webhookRoute.enabled=false")
    assert chart.place(SERVICE, "-webhook\n") in places(finding)
    assert "Service" not in shown_by(chart, finding)


def test_a_mode_that_a_template_compares_is_tried(chart):
    chart.append(VALUES, "issuerMode: own\n")
    edited = chart.edit(CERTIFICATE, "-issuer # of this release",
                        '-{{ if eq .Values.issuerMode "shared" }}isuer{{ else }}issuer{{ end }}')
    [finding] = chart.findings()
    assert (finding["variation"], places(finding)[0]) == ("issuerMode=shared", edited)


def test_a_name_that_is_a_value_at_one_end_only(chart):
    chart.append(VALUES, "serviceName: widgets-webhook\n")
    edited = chart.edit(SERVICE, "{{ .Release.Name }}-webhook", "{{ .Values.serviceName }}")
    [finding] = chart.findings("--release-name", "widgets", CHART)
    assert finding["variation"] == "serviceName=custom" and edited in places(finding)


def test_a_certificate_that_is_switched_off_may_be_brought_by_the_user(chart):
    chart.append(VALUES, "tls:\n  create: true\n")
    chart.edit(CERTIFICATE, "if and ", "if and .Values.tls.create ")
    assert "tls.create=false" in tried(chart) and chart.findings() == []


def test_what_is_broken_already_is_not_reported_again(chart):
    break_port(chart)
    [finding] = chart.findings()
    assert finding["level"] == "error" and "variation" not in finding


def test_a_setting_that_the_chart_refuses_is_no_finding_and_is_not_rendered_again(chart):
    make_port_a_value(chart)
    chart.append(SERVICE, '{{ if ne (int .Values.service.port) 443 }}{{ fail "only 443" }}{{ end }}')
    assert chart.findings() == []
    assert any("service.port=8443" in line for line in chart.renders())
    assert (chart.findings(), chart.renders()) == ([], [])


def test_a_flag_or_the_configuration_switches_them_off(chart):
    fix_release_name(chart)
    assert (chart.findings("--no-variations"), len(chart.renders())) == ([], 1)
    chart.configure("variations: false\n")
    assert chart.findings() == tried(chart) == []


def test_what_the_user_gives_is_the_start_and_is_not_varied(chart):
    fix_release_name(chart)
    make_port_a_value(chart)
    given = [CHART, "--release-name", "widgets", "--set", "service.port=443"]
    assert chart.findings(*given) == []
    assert tried(chart, *given) == ['the namespace "ops"', "webhook.enabled=false", "certManager.enabled=false"]
    assert all("--set=service.port=443" in line for line in chart.renders())


def test_the_command_does_not_show_a_value_that_was_given(chart):
    fix_release_name(chart)
    [finding] = chart.findings(CHART, "--set", "password=tops3cret")
    assert "password=..." in finding["command"] and "tops3cret" not in json.dumps(finding)


def test_their_number_is_bounded_and_the_rest_are_counted(chart):
    for number in range(30):
        chart.append(VALUES, f"webhookPart{number}: true\n")
        chart.append(DEPLOYMENT, f"{{{{ if .Values.webhookPart{number} }}}}# webhook{{{{ end }}}}\n")
    chart.findings()
    assert len(chart.renders()) == 21
    assert len(tried(chart)) == 20
    assert "14 more, over the limit of 20" in chart.hooklint("bundles").stdout


def test_a_finding_can_be_ignored_and_baselined(chart):
    make_port_a_value(chart)
    [finding] = chart.findings()
    chart.hooklint("--write-baseline", "baseline.json")
    assert chart.findings("--baseline", "baseline.json") == []
    chart.configure(f"ignore:\n  - {{rule: {finding['rule']}, reason: the port is fixed}}\n")
    assert chart.findings() == []


def test_why_takes_the_names_from_the_log(chart):
    _, line = fix_release_name(chart)
    log = ('failed calling webhook "widgets.example.com": failed to call webhook: Post '
           '"https://blue-webhook.shop.svc:443/validate?timeout=10s": tls: failed to verify certificate: x509: '
           "certificate is valid for widgets-webhook.shop.svc, not blue-webhook.shop.svc\n")
    done = chart.hooklint("why", "-", ".", stdin=log)
    assert 'the release name "blue" and the namespace "shop"' in done.stderr
    assert done.returncode == 1 and f"{HELPERS}:{line}" in done.stdout
