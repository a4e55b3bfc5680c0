"""An ignore or a baseline accepts the causes that it saw, and no others."""

import json
import shutil

import pytest

from support.layouts import CALLER, REMOVED, SERVICE, as_file, as_kustomization, install
from support.programs import ROOT
from support.repository import places

WEBHOOK, BASELINE = "deploy/webhook.yaml", ".hooklint-baseline.json"
RULE = "service-not-found"
IGNORE = f"# hooklint:ignore {RULE} it is made elsewhere\n"
RELEASED = ROOT / "tests/fixtures/released"


def write_baseline(repository):
    assert repository.hooklint("--write-baseline", BASELINE).returncode == 0
    assert repository.rules("--baseline", BASELINE) == []


def new_paths(repository):
    return [places(finding)[0][0] for finding in repository.findings("--baseline", BASELINE)]


def sarif_results(repository):
    return json.loads(repository.hooklint("--format", "sarif").stdout)["runs"][0]["results"]


def test_a_baseline_does_not_accept_the_same_fault_in_another_file(plain):
    plain.write("deploy/first.yaml", REMOVED)
    write_baseline(plain)
    plain.write("deploy/second.yaml", REMOVED.replace("old", "other"))
    assert new_paths(plain) == ["deploy/second.yaml"]


def test_a_baseline_does_not_accept_the_same_fault_in_another_object(plain):
    plain.write("deploy/budgets.yaml", REMOVED)
    write_baseline(plain)
    plain.append("deploy/budgets.yaml", "---\n" + REMOVED.replace("old", "other"))
    assert new_paths(plain) == ["deploy/budgets.yaml"]


def test_a_baseline_does_not_accept_another_fault_in_the_same_field(plain):
    plain.edit(WEBHOOK, "name: widgets-webhook", "name: made-elsewhere")
    write_baseline(plain)
    plain.edit(WEBHOOK, "made-elsewhere", "made-nowhere")
    assert new_paths(plain) == [WEBHOOK]


def test_a_baseline_survives_the_next_release_of_a_csv(repository):
    shutil.copytree(ROOT / "testdata/installs/olm", repository.root / "bundle")
    [csv] = [path for path in repository.root.rglob("*.yaml") if "kind: ClusterServiceVersion" in path.read_text()]
    text = csv.read_text().replace("deploymentName: ", "deploymentName: lost-")
    csv.write_text(text)
    [before] = repository.findings()
    write_baseline(repository)
    release = before["locations"][0]["object"].split(".v")[-1]
    csv.write_text(text.replace(release, "9.9.9"))
    [after] = repository.findings()
    assert after["locations"][0]["object"].endswith("9.9.9") and after["fingerprint"] == before["fingerprint"]
    assert new_paths(repository) == []


def test_a_baseline_of_version_1_accepts_what_it_did_and_its_fingerprints_hold(repository):
    shutil.copytree(RELEASED, repository.root, dirs_exist_ok=True)
    stored = json.loads(repository.read("baseline-1.json"))
    found = repository.findings(notes=True)
    assert stored["version"] == 1 and len(found) > len(stored["findings"])
    assert {entry["fingerprint"] for entry in stored["findings"]} <= {finding["fingerprint"] for finding in found}
    assert repository.rules("--baseline", "baseline-1.json") == []
    repository.write("deploy/job.yaml", "apiVersion: batch/v1beta1\nkind: CronJob\nmetadata: {name: a}\n")
    assert repository.rules("--baseline", "baseline-1.json") == ["api-removed"]


def test_an_ignore_does_not_accept_the_same_name_in_another_namespace(repository):
    caller = install(only=[CALLER]).replace("cert-manager.io/inject-ca-from", "note")
    repository.write("first.yaml", IGNORE + caller)
    repository.write("second.yaml", caller.replace("namespace: widgets", "namespace: other").replace("name: widgets\n",
                                                                                                     "name: other\n"))
    found = repository.findings("first.yaml", "second.yaml")
    assert [places(finding)[0][0] for finding in found if finding["rule"] == RULE] == ["second.yaml"]


def test_an_annotation_in_one_overlay_does_not_accept_the_fault_of_another(renderers):
    renderers.write_all(as_kustomization("base", install(without=[SERVICE])), {
        "first/kustomization.yaml": f"resources: [../base]\ncommonAnnotations: {{hooklint/ignore: {RULE}}}\n",
        "second/kustomization.yaml": "resources: [../base]\n",
    })
    assert [finding["bundles"] for finding in renderers.findings() if finding["rule"] == RULE] == [["second"]]


@pytest.mark.parametrize("arguments", [["graph"], ["graph", "--format", "dot"], ["--format", "html"]])
def test_what_is_accepted_shows_in_no_output(repository, arguments):
    repository.write_all(as_file("deploy", install(without=[SERVICE])))
    assert RULE in repository.hooklint(*arguments).stdout
    repository.configure(f"ignore: [{{rule: {RULE}, reason: it is made elsewhere, path: deploy}}]\n")
    assert RULE not in repository.hooklint(*arguments).stdout


def test_each_file_that_needs_an_edit_is_a_result_of_its_own(plain):
    plain.write_all({f"deploy/{name}.yaml": REMOVED.replace("old", name) for name in ("first", "second")})
    results = sarif_results(plain)
    assert [result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for result in results] == [
        "deploy/first.yaml", "deploy/second.yaml"]
    assert results[0]["partialFingerprints"] != results[1]["partialFingerprints"]


def test_one_missing_target_is_one_result_however_many_call_it(plain):
    plain.write("deploy/more.yaml", plain.read(WEBHOOK).replace("name: widgets\n", "name: more\n"))
    (plain.root / "deploy/service.yaml").unlink()
    assert [result["ruleId"] for result in sarif_results(plain)] == [RULE]
