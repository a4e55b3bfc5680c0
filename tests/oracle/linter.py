"""Runs hooklint on a trial, as a user would."""

import json
import subprocess
from dataclasses import dataclass

from oracle.sandbox import KUBERNETES_VERSION
from support.programs import HOOKLINT


@dataclass(frozen=True)
class Finding:
    rule: str
    level: str
    message: str
    fixable: bool


def _report(trial, folder, *arguments):
    """The manifests stay in `folder`, and the command shows if the test fails."""
    command = [HOOKLINT, *arguments, "--format", "json"]
    command += ["--kubernetes-version", KUBERNETES_VERSION, "--namespace", trial.namespace]
    if trial.previous not in (None, trial.manifests):
        (folder / "previous.yaml").write_text(trial.previous)
        command += ["--upgrade-from", folder / "previous.yaml"]
    (folder / "install.yaml").write_text(trial.manifests)
    command.append(folder / "install.yaml")
    print(*command)
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    assert result.returncode in (0, 1), result.stderr
    return json.loads(result.stdout)


def lint(trial, folder):
    """The errors and warnings."""
    findings = [Finding(each["rule"], each["level"], each["message"], each["fixable"])
                for each in _report(trial, folder)["findings"]]
    return [finding for finding in findings if finding.level != "note"]


def rules_blamed_for(failures, trial, folder):
    """What `hooklint why` makes of the cluster's own words."""
    (folder / "cluster.log").write_text("\n".join(failures))
    errors = _report(trial, folder, "why", folder / "cluster.log")["errors"]
    return {defect["rule"] for error in errors for defect in error["blamed"]}
