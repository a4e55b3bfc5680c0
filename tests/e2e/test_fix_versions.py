"""--fix moves an apiVersion where nothing else has to change."""

import pytest

from support.cli import hooklint
from support.programs import require
from support.versions import JOB_PATCH, OLD_JOB, OLD_SECRET, external_secret_crd, manifest, write

ISSUER = manifest("cert-manager.io/v1beta1", "Issuer", "spec: {selfSigned: {}}\n")
OCI = manifest("source.toolkit.fluxcd.io/v1beta2", "OCIRepository")


def fixed(folder, text, *arguments):
    write(folder, {"a.yaml": text})
    hooklint("--fix", *arguments, cwd=folder)
    return (folder / "a.yaml").read_text()


@pytest.mark.parametrize("text, old, new, arguments", [
    (OLD_JOB, "v1beta1", "v1", []),
    (OLD_JOB, "v1beta1", "v1", ["--kubernetes-version=1.21-1.30"]),
    (manifest('"rbac.authorization.k8s.io/v1beta1"  # old', "Role"), "v1beta1", "v1", []),
    (manifest("extensions/v1beta1", "NetworkPolicy", "spec: {podSelector: {}}\n"), "extensions/v1beta1",
     "networking.k8s.io/v1", []),
    (manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease",
              "spec: {values: {extra: [{apiVersion: batch/v1beta1, kind: CronJob}]}}\n"), "v1beta1", "v1", []),
    (OLD_SECRET, "v1beta1", "v1", ["--addon-version=external-secrets=0.17"]),
    (OCI, "v1beta2", "v1", ["--addon-version=flux=2.6"]),
    (f"{OLD_SECRET}---\n{external_secret_crd('v1')}", "v1beta1", "v1", []),
    (ISSUER, "v1beta1", "v1", []),
])
def test_only_the_version_changes(text, old, new, arguments, tmp_path):
    assert fixed(tmp_path, text, *arguments) == text.replace(old, new)
    assert hooklint(*arguments, cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("text, arguments", [
    pytest.param(manifest("policy/v1beta1", "PodDisruptionBudget"), [], id="another meaning"),
    pytest.param(manifest("apps/v1beta2", "Deployment"), [], id="other defaults"),
    pytest.param(manifest("extensions/v1beta1", "Ingress"), [], id="other fields"),
    pytest.param(OLD_JOB, ["--kubernetes-version=1.20-1.25"], id="a target lacks the new version"),
    pytest.param(manifest("scheduling.k8s.io/v1beta1", "PriorityClass"), ["--kubernetes-version=1.13-1.22"],
                 id="a target that is older than the samples"),
    pytest.param(OLD_SECRET, [], id="the release of the add-on is unknown"),
    pytest.param(ISSUER, ["--kubernetes-version=1.20-1.25"], id="an old release of the add-on may run"),
    pytest.param(f"{OLD_SECRET}---\n{external_secret_crd('v1alpha1')}", [], id="the CRD lacks the new version"),
    pytest.param(manifest("traefik.containo.us/v1alpha1", "Middleware"), ["--addon-version=traefik=3.0"],
                 id="another resource"),
    pytest.param(manifest("kyverno.io/v1", "Policy",
                          "spec: {rules: [{match: {resources: {kinds: [batch/v1beta1/CronJob]}}}]}\n"), [],
                 id="the rule of a policy"),
])
def test_the_finding_stays_and_no_fix_is_offered(text, arguments, tmp_path):
    assert fixed(tmp_path, text, *arguments) == text
    done = hooklint(*arguments, cwd=tmp_path)
    assert done.returncode == 1 and "--fix" not in done.stdout


@pytest.mark.parametrize("release", ["1.24", "1.25"])
def test_an_object_stays_while_a_patch_selects_its_version(release, tmp_path):
    patcher = manifest("kustomize.toolkit.fluxcd.io/v1", "Kustomization", f"spec: {{patches: [{JOB_PATCH}]}}\n")
    write(tmp_path, {"apps/job.yaml": OLD_JOB, "flux/apps.yaml": patcher})
    done = hooklint("--fix", "--kubernetes-version", release, cwd=tmp_path)
    assert (tmp_path / "apps/job.yaml").read_text() == OLD_JOB
    assert "the patch at flux/apps.yaml:4 selects the old version" in done.stdout + done.stderr


@pytest.mark.parametrize("patches, is_moved", [("", True), (JOB_PATCH, False)])
def test_the_resource_of_a_kustomization_is_moved_unless_a_patch_would_miss_it(patches, is_moved, tmp_path):
    require("kustomize")
    write(tmp_path, {"kustomization.yaml": f"resources: [a.yaml]\npatches: [{patches}]\n"})
    assert fixed(tmp_path, OLD_JOB) == (OLD_JOB.replace("v1beta1", "v1") if is_moved else OLD_JOB)
