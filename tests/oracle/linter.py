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


def lint(trial, folder):
    """The errors and warnings. The manifests stay in `folder`, and the command shows if the test fails."""
    command = [HOOKLINT, "--format", "json", "--kubernetes-version", KUBERNETES_VERSION, "--namespace", trial.namespace]
    if trial.previous not in (None, trial.manifests):
        (folder / "previous.yaml").write_text(trial.previous)
        command += ["--upgrade-from", folder / "previous.yaml"]
    (folder / "install.yaml").write_text(trial.manifests)
    command.append(folder / "install.yaml")
    print(*command)
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    assert result.returncode in (0, 1), result.stderr
    findings = [Finding(each["rule"], each["level"], each["message"]) for each in json.loads(result.stdout)["findings"]]
    return [finding for finding in findings if finding.level != "note"]
