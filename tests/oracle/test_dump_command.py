"""The documented commands that dump a cluster, run against a real kube-apiserver."""

import json
import os
import re
import subprocess

import pytest
import yaml

from oracle.cluster.waiting import wait_for
from oracle.sandbox import KUBERNETES_VERSION
from support.cli import SANITIZERS, findings, hooklint
from support.dumps import READY, container, dump, endpoint_slice, in_widgets, pod
from support.logs import errors
from support.manual import block_with
from support.programs import HOOKLINT, require
from support.scripts import load_script

ANY_OBJECT = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
UNAVAILABLE = "stats.example.com/v1: the server is currently unable to handle the request"
NAMESPACE = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "widgets"}}
API_SERVICE = {
    "apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService", "metadata": {"name": "v1.stats.example.com"},
    "spec": {"group": "stats.example.com", "version": "v1", "groupPriorityMinimum": 100, "versionPriority": 100,
             "insecureSkipTLSVerify": True, "service": {"name": "widgets-webhook", "namespace": "widgets"}}}


def crd(kind, group, **served):
    versions = [{"name": name, "served": is_served, "storage": name == "v1", "schema": ANY_OBJECT}
                for name, is_served in served.items()]
    plural = f"{kind.lower()}s"
    return {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
            "metadata": {"name": f"{plural}.{group}"},
            "spec": {"group": group, "scope": "Namespaced", "names": {"kind": kind, "plural": plural},
                     "versions": versions}}


class Cluster:
    def __init__(self, client, folder):
        self.folder = folder
        (folder / "hooklint").symlink_to(HOOKLINT)
        (folder / "kubeconfig").write_text(json.dumps({
            "current-context": "test", "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "users": [{"name": "test", "user": {"token": client.token}}],
            "clusters": [{"name": "test", "cluster": {"server": f"https://127.0.0.1:{client.port}",
                                                      "certificate-authority": str(client.certificate)}}]}))
        path = os.pathsep.join([str(folder), str(require("kubectl").parent), os.environ["PATH"]])
        self.environment = {"PATH": path, "HOME": str(folder), "KUBECONFIG": str(folder / "kubeconfig"), **SANITIZERS}

    def shell(self, script, sent=None):
        return subprocess.run(["sh", "-c", script], cwd=self.folder, env=self.environment, input=json.dumps(sent),
                              capture_output=True, text=True, timeout=300)

    def apply(self, *objects, how=""):
        for one in objects:
            wait_for(one["kind"], lambda: self.shell(f"kubectl apply {how} -f -", one).returncode == 0)

    def dump(self):
        done = self.shell(block_with("README.md", "sh", "> dump.yaml"))
        self.objects = yaml.safe_load((self.folder / "dump.yaml").read_text())["items"]
        return done

    def rules(self, *arguments):
        return {(one["rule"], one["level"]) for one in findings(*arguments, cwd=self.folder)}


@pytest.fixture
def cluster(tmp_path):
    apiserver = require("kube-apiserver", f"kubernetes-{KUBERNETES_VERSION}")
    with load_script("api_server.py").api_server(apiserver, require("etcd"), everything=False) as client:
        yield Cluster(client, tmp_path)


def install(cluster):
    """The pod crashes, so the API server has no endpoint, and makes no call."""
    objects = dump()["items"]
    for one in objects:
        del one["metadata"]["resourceVersion"], one["status"]
    crashing = pod(container(waiting={"reason": "CrashLoopBackOff"}))
    crashing["metadata"]["ownerReferences"][0]["uid"] = "1"
    crashing["spec"]["serviceAccountName"] = "widgets-controller"
    policy = in_widgets("networking.k8s.io/v1", "NetworkPolicy", "all", spec={"podSelector": {}, "ingress": [{}]})
    cluster.apply(crd("Certificate", "cert-manager.io", v1=True), crd("Issuer", "cert-manager.io", v1=True), *objects,
                  crashing, endpoint_slice(False), policy, API_SERVICE,
                  in_widgets("v1", "Secret", "other", stringData={"password": "MARKER"}))
    for kind in ("certificate/widgets-serving-cert", "issuer/widgets-selfsigned"):
        cluster.shell(f"kubectl -n widgets patch {kind} --type=merge -p '{json.dumps({'status': READY})}'")
    patch = json.dumps({"status": crashing["status"]})
    done = cluster.shell(f"kubectl -n widgets patch pod widgets-controller-1 --subresource=status -p '{patch}'")
    assert done.returncode == 0, done.stderr


def test_the_manual_has_the_command_of_the_readme():
    assert block_with("docs/dumps.md", "sh", "> dump.yaml") == block_with("README.md", "sh", "> dump.yaml")


def test_the_dump_has_all_that_is_read_even_while_an_api_is_down(cluster):
    empty = cluster.dump()
    assert (empty.returncode, "error" in empty.stderr.lower()) == (0, False), empty.stdout + empty.stderr

    install(cluster)
    wait_for("the APIService to fail", lambda: "False" in cluster.shell("kubectl get apiservices").stdout)
    done = cluster.dump()
    kinds = {one["kind"] for one in cluster.objects}
    assert kinds >= {"ValidatingWebhookConfiguration", "APIService", "CustomResourceDefinition", "Certificate", "Pod"}
    assert "Secret" not in kinds and any("managedFields" in one["metadata"] for one in cluster.objects)
    assert f"{len(cluster.objects)} objects" in done.stdout
    assert hooklint("--strict", "dump.yaml", cwd=cluster.folder).returncode == 0, done.stdout

    [error] = errors(UNAVAILABLE, "dump.yaml", cwd=cluster.folder)
    reasons = [seen["reason"] for seen in error["observed"]]
    assert reasons == ["CrashLoopBackOff", "NoReadyEndpoints", "MissingEndpoints"]
    unknown = [line for line in hooklint("graph", "dump.yaml", cwd=cluster.folder).stdout.splitlines() if "? " in line]
    assert unknown and all("the dump has no Secret" in line or " CA " in line for line in unknown), unknown

    with_secrets = cluster.shell(block_with("docs/dumps.md", "sh", "get secrets"))
    assert f"{len(cluster.objects) + 1} objects" in with_secrets.stdout
    assert not re.search("MARKER|TUFSS0VS", with_secrets.stdout + with_secrets.stderr)


def test_a_kind_that_cannot_be_converted_does_not_stop_the_dump(cluster):
    cluster.apply(NAMESPACE, crd("Gadget", "example.com", v1=True), in_widgets("example.com/v1", "Gadget", "old"))
    broken = crd("Gadget", "example.com", v1=True, v2=True)
    broken["spec"]["conversion"] = {"strategy": "Webhook", "webhook": {
        "conversionReviewVersions": ["v1"], "clientConfig": {"service": {"name": "gone", "namespace": "widgets"}}}}
    cluster.apply(broken)
    wait_for("the new version", lambda: "example.com/v2" in cluster.shell("kubectl api-versions").stdout)
    done = cluster.dump()
    [error] = [one for one in errors(done.stderr, "dump.yaml", cwd=cluster.folder) if one["source"] == "conversion"]
    assert [defect["rule"] for defect in error["blamed"]] == ["service-not-found"]


def test_the_findings_about_written_versions_are_what_the_server_does(cluster):
    def gadget(version, name, size=1):
        return in_widgets(f"example.com/{version}", "Gadget", name, spec={"size": size})

    def apply_server_side(version, size):
        return cluster.shell("kubectl apply --server-side --force-conflicts -f -", gadget(version, "applied", size))

    def upgrade(**served):
        (cluster.folder / "new.json").write_text(json.dumps(crd("Gadget", "example.com", **served)))
        cluster.apply(crd("Gadget", "example.com", **served))
        return cluster.rules("--upgrade-from", "dump.yaml", "new.json")

    def blamed(log):
        [error] = errors(log, "--upgrade-from", "dump.yaml", "new.json", cwd=cluster.folder)
        return [defect["rule"] for defect in error["blamed"]]

    cluster.apply(NAMESPACE, crd("Gadget", "example.com", v1beta1=True, v1=True), gadget("v1beta1", "plain"))
    cluster.apply({**gadget("v1beta1", "applied"), "spec": {"colour": "red"}}, how="--server-side --field-manager=old")
    cluster.dump()

    assert upgrade(v1beta1=False, v1=True) == {("upgrade-version-in-use", "warning")}
    wait_for("the version to go", lambda: apply_server_side("v1beta1", 1).returncode)
    assert blamed(apply_server_side("v1beta1", 1).stderr) == ["upgrade-version-in-use"]
    assert apply_server_side("v1", 2).returncode == 0

    assert ("upgrade-managed-fields-stale", "error") in upgrade(v1=True)
    wait_for("the apply to fail", lambda: apply_server_side("v1", 3).returncode)
    assert blamed(apply_server_side("v1", 3).stderr) == ["upgrade-managed-fields-stale"]
    cluster.apply(gadget("v1", "plain", 2))

    advice = block_with("rules/upgrade-managed-fields-stale.md", "sh", "kubectl patch")
    cluster.shell(advice.replace("KIND NAME", "-n widgets gadget applied"))
    assert apply_server_side("v1", 4).returncode == 0
