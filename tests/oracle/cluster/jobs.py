"""Stands in for the Job controller while Helm runs hooks: a Job succeeds as soon as its pod could start."""

from datetime import datetime, timezone

from oracle.cluster.api import Refused, path_of


def _can_start(api, job):
    """The API server admits the pod, which needs its ServiceAccount, and the Secrets of its volumes are there."""
    namespace, spec = job["metadata"]["namespace"], job["spec"]["template"]["spec"]
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": job["metadata"]["name"]}, "spec": spec}
    try:
        api.call("POST", f"/api/v1/namespaces/{namespace}/pods?dryRun=All", pod)
    except Refused:
        return False
    return all(api.find(f"/api/v1/namespaces/{namespace}/secrets/{volume['secret']['secretName']}")
               for volume in spec.get("volumes", []) if "secret" in volume)


def run_jobs(api):
    for job in api.list("batch/v1", "Job"):
        if job["status"].get("succeeded") or not _can_start(api, job):
            continue
        now = datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")
        conditions = [{"type": name, "status": "True"} for name in ("SuccessCriteriaMet", "Complete")]
        status = {"succeeded": 1, "startTime": now, "completionTime": now, "conditions": conditions}
        api.call("PATCH", f"{path_of(job)}/status", {"status": status}, "application/merge-patch+json")


def delete_jobs(api):
    """By default a Job waits for the garbage collector, which does not run here."""
    for job in api.list("batch/v1", "Job"):
        api.call("DELETE", f"{path_of(job)}?propagationPolicy=Background")
