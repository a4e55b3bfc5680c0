"""What an OLM bundle changes for the other rules: its target release, and the fields of its CSV."""

import pytest

from support.cases import Input
from support.cli import findings, hooklint

REMOVED_IN_4_12 = "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: {name: widgets}\n"


def write_bundle(folder, *edits, **recipe):
    Input({"base": "olm", "edit": "\n".join(edits), **recipe}).write(folder)


def verdicts(folder, *arguments):
    return [(finding["rule"], finding["level"]) for finding in findings(*arguments, ".", notes=True, cwd=folder)]


@pytest.mark.parametrize("declared, arguments, expected", [
    ("v4.6-v4.7", [], []),
    ("=v4.7", [], []),
    ("v4.6-v4.11", [], [("api-deprecated", "warning")]),
    ("v4.6-v4.12", [], [("api-removed", "error")]),
    ("v4.6", [], [("api-removed", "error")]),
    ("v4.6-v4.7", ["--kubernetes-version", "1.30"], [("api-removed", "error")]),
])
def test_a_bundle_is_judged_at_the_end_of_its_range_unless_a_target_is_given(declared, arguments, expected, tmp_path):
    write_bundle(tmp_path, f"metadata/annotations.yaml: v4.16 => {declared}", add=REMOVED_IN_4_12)
    assert verdicts(tmp_path, *arguments) == expected


def test_the_report_says_which_release_the_range_chose(tmp_path):
    write_bundle(tmp_path, "metadata/annotations.yaml: v4.16 => v4.6-v4.8")
    notice, summary = hooklint(".", cwd=tmp_path).stdout.splitlines()
    assert notice.endswith("OpenShift 4.8 were checked for Kubernetes 1.21")
    assert summary.endswith("checked for Kubernetes 1.21")


@pytest.mark.parametrize("field, slip", [
    ("webhookdefinitions", "webhookdefinition"),
    ("customresourcedefinitions", "customresourcedefintions"),
    ("deploymentName", "deploymenName"),
    ("sideEffects", "sideEffect"),
    ("conversionCRDs", "conversionCRD"),
    ("targetPort", "targetPrt"),
])
def test_a_misspelt_field_of_a_csv_is_not_missing_too_and_is_fixed(field, slip, tmp_path):
    write_bundle(tmp_path, f"CSV: {field} => {slip}")
    assert set(verdicts(tmp_path)) == {("unknown-field", "error")}
    hooklint("--fix", ".", cwd=tmp_path)
    assert verdicts(tmp_path) == []


@pytest.mark.parametrize("edit, expected", [
    ("CSV: webhookPath: ++ namespaceSelector: {}", [("unknown-field", "warning")]),
    ("CSV: strategy: ++ webhookdefinitions: [{type: ConversionWebhook}]", [("unknown-field", "warning")]),
    ("CSV: webhookdefinitions => webhookDefinitions", [("unknown-field", "warning")]),
    ("CSV: containerPort: 9443 => containerport: 9443", [("unknown-field", "warning")]),
    ("CRD: singular: => Singular:", [("unknown-field", "warning")]),
    ("CSV: displayName: ++ motto: widgets for all", []),
    ('CSV: containerPort: 443 => containerPort: "443"', [("wrong-type", "error")] * 2),
    ("CSV: conversionCRDs: => conversionCRDs: widgets.example.com", [("wrong-type", "error")]),
])
def test_fields_that_olm_drops_or_cannot_decode(edit, expected, tmp_path):
    write_bundle(tmp_path, edit)
    assert verdicts(tmp_path) == expected


def test_an_undeclared_conversion_shows_the_symptom_of_the_crd_that_fails_today(tmp_path):
    write_bundle(tmp_path, "CSV: type: ConversionWebhook => type: MutatingAdmissionWebhook", "CSV: conversionCRDs: =>",
                 "CSV: - {name: widgets.example.com ++ - {name: axles.example.com, kind: Axle, version: v1}")
    crd = (tmp_path / "manifests/widgets.crd.yaml").read_text().replace("Widget", "Axle")
    one_version = crd.replace("widgets.example", "axles.example").replace(": widgets\n    singular: widget", ": axles")
    (tmp_path / "manifests/axles.crd.yaml").write_text(one_version.replace("served: true", "served: false", 1))
    [finding] = findings(".", cwd=tmp_path)
    assert finding["level"] == "error" and "Kind=Widget" in finding["symptom"]
    assert "manifests/axles.crd.yaml" in [location["path"] for location in finding["locations"]]
