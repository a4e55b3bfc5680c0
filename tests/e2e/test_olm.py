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


def test_a_range_that_ends_before_4_1_is_not_called_4_1(tmp_path):
    write_bundle(tmp_path, "metadata/annotations.yaml: v4.16 => v3.11-v4.0")
    assert "ends at OpenShift 4.0 or earlier were" in hooklint(".", cwd=tmp_path).stdout


@pytest.mark.parametrize("version", ["v1", "v1beta1"])
@pytest.mark.parametrize("misspell", [str.capitalize, lambda key: key + "x"], ids=["case", "letter"])
@pytest.mark.parametrize("key", "group names plural scope versions served storage conversion strategy".split())
def test_a_misspelt_field_of_a_crd_is_one_finding_and_is_fixed(key, misspell, version, tmp_path):
    (tmp_path / "crd.yaml").write_text(f"""\
apiVersion: apiextensions.k8s.io/{version}
kind: CustomResourceDefinition
metadata: {{name: widgets.example.com}}
spec:
  group: example.com
  names: {{kind: Widget, plural: widgets}}
  scope: Namespaced
  conversion: {{strategy: None}}
  versions:
    - {{name: v1, served: true, storage: true, schema: {{openAPIV3Schema: {{type: object}}}}}}
""".replace(f"{key}:", f"{misspell(key)}:"))
    arguments = ["--kubernetes-version=1.16", "--disable=api-deprecated"]
    assert verdicts(tmp_path, *arguments) == [("unknown-field", "error")]
    hooklint("--fix", *arguments, ".", cwd=tmp_path)
    assert verdicts(tmp_path, *arguments) == []


@pytest.mark.parametrize("olm_version, level", [("0", "note"), ("1", "error")])
def test_only_olm_v0_ignores_the_case_of_a_key(olm_version, level, tmp_path):
    write_bundle(tmp_path, "CRD: storage: true ++ additionalPrinterColumns: [{Name: A, type: string, JSONPath: .a}]")
    assert verdicts(tmp_path, "--olm-version", olm_version) == [("unknown-field", level)] * 2


@pytest.mark.parametrize("field, typo", [
    ("webhookdefinitions", "webhookdefinition"),
    ("customresourcedefinitions", "customresourcedefintions"),
    ("deploymentName", "deploymenName"),
    ("sideEffects", "sideEffect"),
    ("conversionCRDs", "conversionCRD"),
    ("targetPort", "targetPrt"),
])
def test_a_misspelt_field_of_a_csv_is_not_missing_too_and_is_fixed(field, typo, tmp_path):
    write_bundle(tmp_path, f"CSV: {field} => {typo}")
    assert set(verdicts(tmp_path)) == {("unknown-field", "error")}
    hooklint("--fix", ".", cwd=tmp_path)
    assert verdicts(tmp_path) == []


@pytest.mark.parametrize("edit, expected", [
    ("CSV: webhookPath: ++ namespaceSelector: {}", [("unknown-field", "warning")]),
    ("CSV: strategy: ++ webhookdefinitions: [{type: ConversionWebhook}]", [("unknown-field", "warning")]),
    ("CSV: webhookdefinitions => webhookDefinitions", [("unknown-field", "warning")]),
    ("CSV: containerPort: 9443 => containerport: 9443", [("unknown-field", "warning")]),
    ("CRD: singular: => Singular:", [("unknown-field", "note")]),
    ("CRD: storage: true => Storage: true", [("unknown-field", "note")]),
    ("CRD: storage: true => storag: true", [("unknown-field", "error")]),
    ("CRD: plural: widgets => Plural: widgets", [("unknown-field", "error")]),
    ("CRD: - name: v1beta1 => - Name: v1beta1", [("unknown-field", "error")]),
    ("CRD: scope: ++ motto: widgets for all", [("unknown-field", "note")]),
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


def test_the_configuration_chooses_the_olm_and_the_option_wins(tmp_path):
    write_bundle(tmp_path, "CSV: owned: ++ required: [{name: axles.other.test, kind: Axle, version: v1}]")
    (tmp_path / ".hooklint.yaml").write_text("version: 1\nolm-version: 1\n")
    assert verdicts(tmp_path) == [("olm-dependency-unsupported", "error")]
    assert verdicts(tmp_path, "--olm-version", "0") == []
    assert hooklint("--olm-version", "2", ".", cwd=tmp_path).returncode == 2
    (tmp_path / ".hooklint.yaml").write_text("version: 1\nolm-version: v1\n")
    assert ".hooklint.yaml:2:14: expected 0 or 1" in hooklint(".", cwd=tmp_path).stderr


@pytest.mark.parametrize("olm_version, level", [("0", "warning"), ("1", "error")])
def test_only_olm_v1_refuses_a_crd_that_is_there_twice(olm_version, level, tmp_path):
    write_bundle(tmp_path)
    (tmp_path / "manifests/again.yaml").write_text((tmp_path / "manifests/widgets.crd.yaml").read_text())
    assert verdicts(tmp_path, "--olm-version", olm_version) == [("duplicate-object", level)]
