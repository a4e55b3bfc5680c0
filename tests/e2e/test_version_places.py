"""API versions outside an object's own apiVersion: in values, in the targets of patches and in policies."""

import json
import textwrap

import pytest

from support.cli import hooklint
from support.programs import require
from support.versions import JOB_PATCH, OLD_JOB, SUSPEND, manifest, verdicts, write

RELEASE = ("helm.toolkit.fluxcd.io/v2", "HelmRelease")
FLUX = ("kustomize.toolkit.fluxcd.io/v1", "Kustomization")
APPLICATION = ("argoproj.io/v1alpha1", "Application")
APPLICATION_SET = ("argoproj.io/v1alpha1", "ApplicationSet")
POLICY = ("kyverno.io/v1", "ClusterPolicy")
JOB = "{apiVersion: batch/v1beta1, kind: CronJob, metadata: {name: a}}"
KINDS = "{resources: {kinds: [batch/v1beta1/CronJob]}}"


def levels_in(folder, owner, spec):
    text = manifest(*owner, f"spec: {spec}\n")
    write(folder, {"a.yaml": text})
    found = verdicts(folder)
    assert all("v1beta1" in text.splitlines()[line - 1] for _, _, line in found)
    return [level for level, _, _ in found]


@pytest.mark.parametrize("owner, spec", [
    (RELEASE, f"{{values: {{a: {{b: [{JOB}]}}}}}}"),
    (RELEASE, "{values: {scaler: {target: {apiVersion: apps/v1beta1, kind: Deployment, name: a}}}}"),
    (RELEASE, "\n  values:\n    extraDeploy:\n    - |\n" + textwrap.indent(OLD_JOB, " " * 6)),
    (APPLICATION, f"{{sources: [{{helm: {{valuesObject: {{extra: [{JOB}]}}}}}}]}}"),
    (APPLICATION, f"\n  source:\n    helm:\n      values: |\n        replicas: 2\n        extra:\n        - {JOB}"),
    (APPLICATION_SET, f"{{template: {{spec: {{source: {{helm: {{values: 'extra: [{JOB}]'}}}}}}}}}}"),
    (("helm.cattle.io/v1", "HelmChart"), f"{{valuesContent: 'extra: [{JOB}]'}}"),
    (FLUX, f"{{patches: [{JOB_PATCH}]}}"),
    (FLUX, f"{{patches: [{{patch: '{JOB}'}}]}}"),
    (APPLICATION, f"{{source: {{kustomize: {{patches: [{JOB_PATCH}]}}}}}}"),
    (POLICY, f"{{rules: [{{exclude: {{all: [{KINDS}]}}}}]}}"),
    (POLICY, "{rules: [{match: {resources: {kinds: [apps/v1beta1/Deployment/scale]}}}]}"),
    (POLICY, "{rules: [{generate: {apiVersion: policy/v1beta1, kind: PodDisruptionBudget, name: a}}]}"),
    (POLICY, "{rules: [{mutate: {targets: [{apiVersion: batch/v1beta1, kind: CronJob}]}}]}"),
    (("kyverno.io/v2", "CleanupPolicy"), f"{{match: {{any: [{KINDS}]}}}}"),
    (("config.gatekeeper.sh/v1alpha1", "Config"),
     "{sync: {syncOnly: [{group: extensions, version: v1beta1, kind: Ingress}]}}"),
])
def test_a_removed_version_is_a_warning_at_its_line(owner, spec, tmp_path):
    assert levels_in(tmp_path, owner, spec) == ["warning"]


@pytest.mark.parametrize("target, levels", [
    ("group: batch, version: v1, kind: CronJob", []),
    ("group: batch, version: v1beta1|v1, kind: CronJob", []),
    ("group: batch, version: v1.*, kind: CronJob", []),
    ("group: batch, version: '${VERSION}', kind: CronJob", []),
    ("group: batch, kind: CronJob", []),
    ("group: example.com, version: v1beta1, kind: CronJob", []),
    ("version: v1beta1, kind: CronJob", ["note"]),
    ("group: external-secrets.io, version: v1beta1, kind: ExternalSecret", ["note"]),
])
def test_a_target_that_may_match_is_no_warning(target, levels, tmp_path):
    assert levels_in(tmp_path, FLUX, f"{{patches: [{{target: {{{target}}}, patch: '{SUSPEND}'}}]}}") == levels


@pytest.mark.parametrize("patches", [
    f"{JOB_PATCH}, {JOB_PATCH.replace('v1beta1', 'v1')}",
    "{patch: '{$patch: delete, apiVersion: policy/v1beta1, kind: PodSecurityPolicy, metadata: {name: a}}'}",
])
def test_a_patch_for_an_old_chart_is_a_note(patches, tmp_path):
    assert levels_in(tmp_path, FLUX, f"{{patches: [{patches}]}}") == ["note"]


@pytest.mark.parametrize("kind", ["CronJob", "v1/Pod/exec", "batch/*/CronJob", "batch/v1*/CronJob", "'*/*'", "''",
                                  "batch/v1/CronJob", "batch/v1/Cron*", "example.com/v1beta1/CronJob"])
def test_a_kind_of_a_policy_that_may_match_is_not_reported(kind, tmp_path):
    assert levels_in(tmp_path, POLICY, f"{{rules: [{{match: {{resources: {{kinds: [{kind}]}}}}}}]}}") == []


def test_a_patch_of_a_kustomization_is_judged_with_what_it_builds(tmp_path):
    require("kustomize")
    write(tmp_path, {"job.yaml": OLD_JOB, "kustomization.yaml": f"resources: [job.yaml]\npatches: [{JOB_PATCH}]\n"})
    assert verdicts(tmp_path) == [("error", "job.yaml", 1), ("note", "kustomization.yaml", 2)]
    write(tmp_path, {"job.yaml": OLD_JOB.replace("v1beta1", "v1")})
    assert verdicts(tmp_path) == [("warning", "kustomization.yaml", 2)]


def test_a_patch_in_a_file_that_moves_the_version_is_a_note(tmp_path):
    require("kustomize")
    patch = "{target: {group: batch, version: v1beta1, kind: CronJob, name: a}, path: move.yaml}"
    write(tmp_path, {"job.yaml": OLD_JOB, "move.yaml": "- {op: replace, path: /apiVersion, value: batch/v1}\n",
                     "kustomization.yaml": f"resources: [job.yaml]\npatchesJson6902: [{patch}]\n"})
    assert verdicts(tmp_path) == [("note", "kustomization.yaml", 2)]


def test_text_beside_a_secret_is_found_again_and_the_secret_is_not_shown(tmp_path):
    require("kustomize")
    text = OLD_JOB + "---\n" + manifest("v1", "Secret", "stringData: {password: hunter2hunter2}\n")
    write(tmp_path, {"kustomization.yaml": "resources: [a.yaml]\n",
                     "a.yaml": manifest(*RELEASE, f"spec: {{values: {{extra: [{json.dumps(text)}]}}}}\n")})
    for report in (hooklint(*arguments, cwd=tmp_path).stdout for arguments in ([], ["--notes"])):
        assert "api-removed" in report and "hunter2" not in report
