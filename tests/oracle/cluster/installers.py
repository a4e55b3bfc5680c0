"""Ways to put manifests into the cluster. Each raises Refused with what its user would read."""

import json
import re
import shutil
import subprocess
import time

import yaml

from oracle.cluster.api import CLUSTER_SCOPED, CRD, Refused, condition, path_of
from oracle.cluster.barriers import pass_crd_barrier
from oracle.cluster.jobs import delete_jobs, run_jobs
from oracle.cluster.waiting import wait_for

# How long Helm waits for a hook. A Job that can start ends within a fraction of it.
HOOK_TIMEOUT = "8s"


def wait_until_established(api, crd):
    def verdict():
        established = condition(api.get(path_of(crd)), "Established")
        return established if established.get("reason") not in (None, "Installing", "NotAccepted") else None

    return wait_for(f"{crd['metadata']['name']} to be established", verdict)


class Installers:
    def __init__(self, folder, programs, kubeconfig, store, namespaces):
        self._folder = folder
        self._programs = programs
        self._kubeconfig = kubeconfig
        self._store = store
        self._namespaces = namespaces

    def install(self, installer, manifests, namespace):
        """Returns the APIServices, not yet created: the server probes one at once, and retries with a backoff."""
        if installer == "api":
            return self._create_each(manifests, namespace)
        self._namespaces.provide(namespace)
        shutil.rmtree(self._folder / ".kube", ignore_errors=True)  # discovery from earlier trials
        try:
            if installer == "kubectl":
                self._kubectl_apply(manifests, namespace)
            else:
                self._helm_upgrade(installer, manifests, namespace)
        finally:
            delete_jobs(self._store.api)
            self._store.reload()
        return []

    def _create_each(self, manifests, namespace):
        """Much faster than kubectl, and the same wherever the YAML is plain."""
        objects = list(yaml.load_all(manifests, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
        labels = {namespace: {}}
        labels.update({obj["metadata"]["name"]: obj["metadata"].get("labels") for obj in objects
                       if obj["kind"] == "Namespace"})
        for obj in objects:
            if obj["kind"] not in CLUSTER_SCOPED:
                labels.setdefault(obj["metadata"].setdefault("namespace", namespace), {})
        for name in labels:
            self._namespaces.provide(name, labels[name])
        for obj in objects:
            if obj["kind"] not in ("Namespace", "APIService"):
                self._create(obj)
        return [obj for obj in objects if obj["kind"] == "APIService"]

    def _create(self, obj):
        api = self._store.api
        own_crds = [crd for crd in self._store.of_kind(CRD) if crd["spec"]["names"]["kind"] == obj["kind"]]
        if own_crds:
            wait_until_established(api, own_crds[0])
            pass_crd_barrier(api)
            self._store.keep(api.apply(path_of(obj), obj))
        else:
            self._store.create(obj)

    def _kubectl_apply(self, manifests, namespace):
        (self._folder / "install.yaml").write_text(manifests)
        self._run("kubectl", "apply", "--namespace", namespace, "--filename", "install.yaml")

    def _helm_upgrade(self, helm, manifests, namespace):
        """Turns the output of `helm template` back into a chart."""
        shutil.rmtree(self._folder / "charts", ignore_errors=True)
        _, *parts = re.split(r"^# Source: (\S+)\n", manifests, flags=re.MULTILINE)
        for source, text in zip(parts[::2], parts[1::2]):
            file = self._folder / "charts" / source
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("a") as template:  # objects of different hooks may share a kind and a name
                template.write(text)
        chart, = (self._folder / "charts").iterdir()
        (chart / "Chart.yaml").write_text(json.dumps({"apiVersion": "v2", "name": chart.name, "version": "1.0.0"}))
        self._run(helm, "upgrade", "--install", "--disable-openapi-validation", "--timeout", HOOK_TIMEOUT,
                  "--namespace", namespace, chart.name, chart)

    def _run(self, program, *arguments):
        log, deadline = self._folder / "installer.log", time.monotonic() + 120
        with log.open("w") as errors, subprocess.Popen(
                [self._programs[program], "--kubeconfig", self._kubeconfig, *arguments], cwd=self._folder,
                stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors) as process:
            while process.poll() is None:
                if time.monotonic() > deadline:
                    process.kill()
                    raise TimeoutError(f"{program} did not end")
                run_jobs(self._store.api)
                time.sleep(0.05)
        self._store.api.warnings += re.findall(r"^Warning: (.*)", log.read_text(), flags=re.MULTILINE)
        if process.returncode != 0:
            raise Refused(None, log.read_text().strip())
