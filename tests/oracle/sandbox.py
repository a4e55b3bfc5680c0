"""Starts a cluster in namespaces of its own, and passes trials to it over a pipe."""

import os
import pickle
import shutil
import subprocess
import sys

from support.programs import ROOT, missing, require

KUBERNETES_VERSION = "1.34"


def _unshare():
    """The PID namespace ends the servers with the sandbox; the mount namespace gives it its own host names."""
    for program in ("unshare", "mount", "ip"):
        if not shutil.which(program):
            missing(program)
    command = ["unshare", "--net", "--mount", "--pid", "--fork", "--kill-child"]
    if os.geteuid() != 0:
        command.append("--map-root-user")
    if subprocess.run([*command, "ip", "link", "set", "lo", "up"], capture_output=True).returncode != 0:
        missing("permission to make a network namespace")
    return command


class Sandbox:
    def __init__(self, folder, routing):
        programs = {
            "kube-apiserver": require("kube-apiserver", f"kubernetes-{KUBERNETES_VERSION}"),
            **{name: require(name) for name in ("etcd", "kubectl", "helm")},
            "helm-4": require("helm", "helm-4"),
        }
        # A fresh environment keeps the user's proxies and kubeconfig out.
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder),
                       "PYTHONPATH": os.pathsep.join([str(ROOT / "tests"), *filter(None, sys.path)])}
        self._process = subprocess.Popen([*_unshare(), sys.executable, "-m", "oracle.cluster"],
                                         stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder, env=environment)
        self._ask((folder, programs, routing))

    def run(self, trial):
        return self._ask(trial)

    def close(self):
        self._process.communicate()

    def _ask(self, question):
        pickle.dump(question, self._process.stdin)
        self._process.stdin.flush()
        answer, crash = pickle.load(self._process.stdout)
        if crash:
            raise RuntimeError(f"the harness failed inside its sandbox:\n{crash}")
        return answer
