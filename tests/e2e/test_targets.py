"""Several target releases in one run."""

import json

import pytest
import yaml

from support.cli import hooklint
from support.faulty import FAULTY, RULES, WORKING

CRON_JOB = "apiVersion: batch/v1beta1\nkind: CronJob\nmetadata: {name: nightly}\n"  # deprecated in 1.21, gone in 1.25


def report(cwd, *arguments, stdin=WORKING):
    return json.loads(hooklint("-", "--format", "json", *arguments, stdin=stdin, cwd=cwd).stdout)


@pytest.mark.parametrize("option, value, minors", [
    ("kubernetes-version", "1.28-1.31", [28, 29, 30, 31]),
    ("kubernetes-version", "v1.29.3-v1.30.1", [29, 30]),
    ("kubernetes-version", "1.30-1.30", [30]),
    ("kubernetes-version", "v1.34.2-eks-1", [34]),
    ("kubernetes-version", "1.30.5-gke.1014001", [30]),
    ("kubernetes-version", "1.31.0-0", [31]),
    ("openshift-version", "4.14-4.16", [27, 28, 29]),
    ("openshift-version", "4.2-4.3", [14, 16]),
    ("openshift-version", "4.16.0-0.nightly", [29]),
])
def test_a_range_means_each_release_and_a_suffix_does_not(option, value, minors, tmp_path):
    expected = [f"1.{minor}" for minor in minors]
    assert report(tmp_path, f"--{option}", value)["summary"]["kubernetesVersions"] == expected
    (tmp_path / ".hooklint.yaml").write_text(f"version: 1\n{option}: {value}\n")
    assert report(tmp_path)["summary"]["kubernetesVersions"] == expected


@pytest.mark.parametrize("value", ["1.36-1.28", "1.28-36", "1.28-1.x", "1.28-1.30-1.32"])
def test_a_bad_range_in_the_configuration_is_an_error(value, tmp_path):
    (tmp_path / ".hooklint.yaml").write_text(f"version: 1\nkubernetes-version: {value}\n")
    done = hooklint("-", stdin=WORKING, cwd=tmp_path)
    assert done.returncode == 2 and ".hooklint.yaml:2" in done.stderr and "range" in done.stderr


def test_the_summary_and_init_write_releases_in_a_row_as_a_range(tmp_path):
    (tmp_path / "install.yaml").write_text(WORKING)
    targets = ["--kubernetes-version=1.28-1.33", "--kubernetes-version=1.25", "--kubernetes-version=1.30-1.36"]
    assert "checked for Kubernetes 1.25 and 1.28 to 1.36\n" in hooklint(*targets, cwd=tmp_path).stdout
    written = yaml.safe_load(hooklint("init", "-o", "-", *targets, cwd=tmp_path).stdout)
    assert written["kubernetes-version"] == ["1.25", "1.28-1.36"]


@pytest.mark.parametrize("targets, stdin, rules", [
    ("1.28-1.36", FAULTY, RULES),
    ("1.19-1.24", CRON_JOB, ["api-deprecated"]),
    ("1.19-1.30", CRON_JOB, ["api-removed"]),
], ids=["in every release", "deprecated in some", "deprecated and then removed"])
def test_one_cause_is_one_finding_over_a_range(targets, stdin, rules, tmp_path):
    found = report(tmp_path, "--kubernetes-version", targets, stdin=stdin)["findings"]
    assert sorted(finding["rule"] for finding in found) == rules


def test_a_baseline_holds_over_a_range(tmp_path):
    (tmp_path / "job.yaml").write_text(CRON_JOB)
    command = ["job.yaml", "--kubernetes-version", "1.19-1.30"]
    hooklint(*command, "--write-baseline", "known.json", cwd=tmp_path)
    assert hooklint(*command, "--baseline", "known.json", cwd=tmp_path).returncode == 0


def test_a_chart_is_rendered_for_each_release_with_the_patch_numbers_of_the_ends(renderers):
    renderers.write_all({
        "jobs/Chart.yaml": "apiVersion: v2\nname: jobs\nversion: 1.0.0\n",
        "jobs/templates/jobs.yaml": "".join(
            f'{{{{ if eq .Capabilities.KubeVersion.Version "v{version}" }}}}\n---\n'
            f'{CRON_JOB.replace("nightly", f"job{number}")}{{{{ end }}}}\n'
            for number, version in enumerate(["1.28.3", "1.29.0", "1.30.5", "1.31.0"]))})
    done = renderers.run("hooklint", "--format", "json", "--kubernetes-version", "1.28.3-1.30.5")
    assert [finding["rule"] for finding in json.loads(done.stdout)["findings"]] == ["api-removed"] * 3
