"""`why`, `graph` and the HTML report on a dump of a cluster: what its status shows, and what it leaves out."""

import json
import re
import resource

import pytest
import yaml

from support.cli import findings, hooklint
from support.dumps import READY, condition, container, dump, endpoint_slice, in_widgets, pod
from support.logs import errors

CALL = 'failed calling webhook "validate.widgets.example.com": '
NO_ENDPOINTS = CALL + 'no endpoints available for service "widgets-webhook"'
UNTRUSTED = CALL + "x509: certificate signed by unknown authority"
CRASHING = container(waiting={"reason": "CrashLoopBackOff"},
                     last={"terminated": {"exitCode": 137, "reason": "OOMKilled"}})
CREATING = container(waiting={"reason": "ContainerCreating"})
NOT_ISSUED = condition("Ready", False, "DoesNotExist")
NO_ISSUER = condition("Ready", False, "ErrGetKeyPair")
DRAWINGS = [["graph"], ["graph", "--format", "dot"], ["graph", "--format", "mermaid"], ["--format", "html"]]


class Dumped:
    def __init__(self, folder):
        self.folder = folder

    def write(self, *objects, **options):
        self.text = yaml.safe_dump(dump(*objects, **options))
        (self.folder / "dump.yaml").write_text(self.text)
        return self

    def run(self, *arguments, **options):
        return hooklint(*arguments, "dump.yaml", cwd=self.folder, **options)

    def why(self, log=NO_ENDPOINTS):
        [error] = errors(log, "dump.yaml", cwd=self.folder)
        return error

    def reasons(self, log=NO_ENDPOINTS):
        return [seen["reason"] for seen in self.why(log)["observed"]]

    def step(self, link):
        return next(step for step in self.why()["chain"] if step["link"] == link)

    def every_output(self):
        return [self.run(*arguments, stdin=NO_ENDPOINTS).stdout
                for arguments in [*DRAWINGS, ["why", "-"], ["why", "-", "--format", "json"]]]


@pytest.fixture
def dumped(tmp_path):
    return Dumped(tmp_path).write


# ---- What the status shows ----

@pytest.mark.parametrize("status, reason, line, says, command", [
    (CRASHING, "CrashLoopBackOff", "CrashLoopBackOff", "exit code 137 (OOMKilled)", "-c manager --previous"),
    (container(waiting={"reason": "ImagePullBackOff"}), "ImagePullBackOff", "ImagePull", "its image", "describe"),
    (container(waiting={"reason": "CreateContainerConfigError", "message": 'secret "db" not found'}),
     "CreateContainerConfigError", "ConfigError", 'secret "db" not found', "describe pod"),
    (container("initContainerStatuses", terminated={"exitCode": 3}), "Error", "terminated", "exit code 3", "logs"),
    (container(running={"startedAt": "2026-01-01T00:00:00Z"}), "NotReady", "ready: false", "running, but", "describe"),
    (condition("PodScheduled", False, "Unschedulable", message="0/3 nodes are available"),
     "Unschedulable", "Unschedulable", "0/3 nodes are available", "describe pod widgets-controller-1"),
    ({"phase": "Failed", "reason": "Evicted"}, "Evicted", "Evicted", "has terminated", "describe"),
    (condition("Ready", False), "NotReady", "reason", "is not ready", "describe"),
])
def test_the_state_of_a_pod_is_named_as_the_cause_with_its_line(dumped, status, reason, line, says, command):
    cluster = dumped(pod(status), endpoint_slice())
    error = cluster.why()
    cause, effect = error["observed"]
    assert (error["verdict"], cause["reason"], effect["reason"]) == ("observed", reason, "NoEndpoints")
    assert line in cluster.text.splitlines()[cause["line"] - 1]
    assert says in cause["message"] and command in cause["command"]
    assert error["causes"] == []
    done = cluster.run("why", "-", stdin=NO_ENDPOINTS)
    assert done.returncode == 1 and f"{reason}: {cause['message']}\n       at dump.yaml:{cause['line']}" in done.stdout


@pytest.mark.parametrize("arguments", DRAWINGS)
def test_each_drawing_shows_the_state_of_the_pods(dumped, arguments):
    assert "CrashLoopBackOff" in dumped(pod(CRASHING)).run(*arguments).stdout


def test_a_pod_that_is_down_fails_graph_but_is_not_a_finding(dumped):
    cluster = dumped(pod(CRASHING))
    assert cluster.run("graph").returncode == 1
    assert findings("dump.yaml", cwd=cluster.folder) == []


def test_one_ready_pod_is_enough(dumped):
    cluster = dumped(pod(CRASHING), pod(READY, "widgets-controller-2"), endpoint_slice(False, True))
    assert cluster.why()["verdict"] == "sound" and cluster.run("graph").returncode == 0
    assert cluster.step("pods")["remark"].startswith("1 of 2 ready; CrashLoopBackOff")
    assert cluster.step("endpoints")["state"] == "whole"


def test_without_their_deployment_one_ready_pod_is_still_enough(dumped):
    assert dumped(pod(CRASHING), pod(READY, "widgets-controller-2"), without=["Deployment"]).reasons() == []


def test_a_pod_that_has_ended_or_is_deleted_counts_only_if_there_is_no_other(dumped):
    deleted = pod(READY, "a", deletionTimestamp="2026-01-01T00:00:00Z")
    assert dumped(deleted).reasons() == ["Terminating"]
    assert dumped(deleted, pod(CRASHING), pod({"phase": "Failed"}, "z")).reasons() == ["CrashLoopBackOff"]


def test_pods_of_another_service_are_not_blamed(dumped):
    assert dumped(pod(CRASHING, labels={"app": "other"}), Deployment={"readyReplicas": 1}).reasons() == []


@pytest.mark.parametrize("status, reason, lists_causes", [
    (condition("Available", False, "MinimumReplicasUnavailable"), "MinimumReplicasUnavailable", True),
    ({"replicas": 1}, "NoReadyReplicas", True),
    (condition("ReplicaFailure", True, "FailedCreate"), "FailedCreate", False),
])
def test_without_pods_the_status_of_the_workload_counts(dumped, status, reason, lists_causes):
    cluster = dumped(Deployment=status)
    assert cluster.reasons() == [reason] and bool(cluster.why()["causes"]) == lists_causes


@pytest.mark.parametrize("objects, reasons", [
    ([endpoint_slice()], ["NoEndpoints"]),
    ([endpoint_slice(False)], ["NoReadyEndpoints"]),
    ([endpoint_slice(True, port="metrics")], ["NoReadyEndpoints"]),
    ([endpoint_slice(None)], []),
    ([endpoint_slice(), endpoint_slice(True, name="second")], []),
    ([in_widgets("v1", "Endpoints", "widgets-webhook")], ["NoEndpoints"]),
    ([in_widgets("v1", "Endpoints", "widgets-webhook", subsets=[{"notReadyAddresses": [{"ip": "10.0.0.1"}]}])],
     ["NoReadyEndpoints"]),
    ([in_widgets("v1", "Endpoints", "widgets-webhook",
                 subsets=[{"addresses": [{"ip": "10.0.0.1"}], "ports": [{"port": 9443}]}])], []),
])
def test_endpoints_count_if_one_is_ready_for_the_port(dumped, objects, reasons):
    assert dumped(*objects).reasons() == reasons


def test_pods_that_wait_lead_to_the_certificate_and_its_issuer(dumped):
    cluster = dumped(pod(CREATING), Certificate=NOT_ISSUED, Issuer=NO_ISSUER)
    assert cluster.reasons() == ["ErrGetKeyPair", "DoesNotExist", "ContainerCreating"]
    assert cluster.why()["observed"][0]["command"].endswith("describe issuer.cert-manager.io widgets-selfsigned")


def test_only_what_can_explain_the_error_is_named(dumped):
    cluster = dumped(pod(CRASHING), Certificate=NOT_ISSUED)
    assert (cluster.reasons(), cluster.reasons(UNTRUSTED)) == (["CrashLoopBackOff"], ["DoesNotExist"])
    assert dumped(pod(CRASHING)).why(UNTRUSTED)["verdict"] == "unrelated-defect"
    assert dumped(pod(CREATING), Certificate=READY, Issuer=NO_ISSUER).reasons() == ["ContainerCreating"]


def test_an_api_service_that_is_not_available_leads_to_its_pods(dumped):
    api = {"apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService", "metadata": {"name": "v1.stats.test"},
           "spec": {"group": "stats.test", "version": "v1", "insecureSkipTLSVerify": True, "versionPriority": 1,
                    "groupPriorityMinimum": 1, "service": {"name": "widgets-webhook", "namespace": "widgets"}},
           "status": condition("Available", False, "FailedDiscoveryCheck")}
    log = "stats.test/v1: the server is currently unable to handle the request"
    assert dumped(api, pod(CRASHING)).reasons(log) == ["CrashLoopBackOff", "FailedDiscoveryCheck"]
    error = dumped(api, pod(READY)).why(log)
    assert error["verdict"] == "observed" and "firewall" in [cause["id"] for cause in error["causes"]]


def test_a_defect_is_blamed_first_and_the_dump_is_still_quoted(dumped):
    cluster = dumped(pod(CRASHING))
    (cluster.folder / "dump.yaml").write_text(cluster.text.replace("targetPort: 9443", "targetPort: 8443"))
    log = CALL + "connect: connection refused"
    assert (cluster.why(log)["verdict"], cluster.reasons(log)) == ("defect", ["CrashLoopBackOff"])
    assert "The dump also shows" in cluster.run("why", "-", stdin=log).stdout


# ---- What was not dumped ----

@pytest.mark.parametrize("link, added, status", [
    ("network", in_widgets("networking.k8s.io/v1", "NetworkPolicy", "all", spec={"podSelector": {}, "ingress": [{}]}),
     "the dump has no NetworkPolicy"),
    ("mount", in_widgets("v1", "Secret", "widgets-tls"), "the dump has no Secret"),
    ("start", in_widgets("v1", "Secret", "widgets-tls"), "the dump has no Secret"),
    ("endpoints", endpoint_slice(True), "the dump has no EndpointSlice"),
    ("pods", pod(READY), "the dump does not show their state"),
])
def test_a_step_is_ticked_only_once_its_kind_is_dumped(dumped, link, added, status):
    step = dumped().step(link)
    assert step["state"] == "not-visible" and status in step["remark"]
    assert dumped(added).step(link)["state"] == "whole"


@pytest.mark.parametrize("kind, link", [("Service", "service"), ("Deployment", "pods"), ("Issuer", "issuer"),
                                        ("ServiceAccount", "start"), ("Certificate", "ca")])
def test_a_kind_that_is_left_out_is_unknown(dumped, kind, link):
    assert dumped(in_widgets("v1", "Secret", "widgets-tls"), without=[kind]).step(link)["state"] == "not-visible"


def test_a_certificate_is_ticked_only_once_it_is_ready(dumped):
    assert dumped().step("certificate")["state"] == "not-visible"
    assert dumped(Certificate=READY).step("certificate")["state"] == "whole"


@pytest.mark.parametrize("arguments, unknown", zip(DRAWINGS, [
    r"\? network policies", r'network policies", style="dashed"', r'network policies"\]:::unseen',
    r'<g class="unseen"[^>]*><title>network policies']))
def test_each_drawing_shows_what_was_not_dumped_as_unknown(dumped, arguments, unknown):
    assert re.search(unknown, dumped().run(*arguments).stdout)


# ---- Hostile and large dumps ----

@pytest.mark.parametrize("status", [
    container(terminated={"exitCode": 1, "reason": "Error", "message": "login with MARKER"}),
    container(waiting={"reason": "ErrImagePull", "message": "token MARKER refused"}),
    container(waiting={"reason": "CreateContainerConfigError", "message": "password=MARKER"}),
    container(waiting={"reason": "Bearer MARKER"}),
    condition("PodScheduled", False, "Unschedulable", message="Post https://extender/?key=MARKER"),
])
def test_a_message_that_may_hold_a_credential_is_not_shown(dumped, status):
    secret = in_widgets("v1", "Secret", "widgets-tls", stringData={"tls.key": "MARKER"})
    cluster = dumped(pod(status), secret, Issuer=condition("Ready", False, "VaultError", message="MARKER"))
    assert cluster.reasons() and not any("MARKER" in output for output in cluster.every_output())


def test_text_in_a_status_stays_text(dumped):
    markup = '<script>"]; $(x)\n::error::\x1b[31m'
    cluster = dumped(pod(condition("PodScheduled", False, "Unschedulable", message=markup), markup))
    tree, dot, mermaid, page, text, _ = cluster.every_output()
    assert not any("\x1b" in output or "\n::error" in output for output in (tree, dot, mermaid, page, text))
    assert not any("<script>" in output for output in (dot, mermaid, page))
    assert cluster.why()["observed"][0]["command"] == "kubectl -n widgets describe pod NAME"


def test_ten_times_the_pods_cost_about_ten_times_the_time(tmp_path):
    def seconds(count):
        objects = [pod(CRASHING, f"pod-{i}") for i in range(count)]
        objects += [endpoint_slice(False, name=f"slice-{i}") for i in range(count // 10)]
        whole = dump(*objects)
        configuration = next(one for one in whole["items"] if "webhooks" in one)
        configuration["webhooks"] += [{**configuration["webhooks"][0], "name": f"w{i}.example.com"}
                                      for i in range(count // 50)]
        (tmp_path / "dump.json").write_text(json.dumps(whole, indent=1))
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        [error] = errors(NO_ENDPOINTS, "dump.json", cwd=tmp_path)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        assert len(error["observed"]) == 2
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    assert seconds(10_000) < 25 * seconds(1000) + 0.2
