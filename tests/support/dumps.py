"""Builds dumps of a cluster that runs testdata/installs/cert-manager.yaml."""

import yaml

from support.certificates import with_certificates
from support.programs import ROOT

INSTALL = (ROOT / "testdata/installs/cert-manager.yaml").read_text()


def condition(kind, status, reason="", **more):
    return {"conditions": [{"type": kind, "status": str(status), "reason": reason, **more}]}


READY = condition("Ready", True)


def in_widgets(version, kind, name, labels=None, **fields):
    metadata = {"name": name, "namespace": "widgets", "labels": labels or {}}
    return {"apiVersion": version, "kind": kind, "metadata": metadata, **fields}


def pod(status, name="widgets-controller-1", **metadata):
    """One of the Deployment's."""
    made = in_widgets("v1", "Pod", name, {"app": "widgets"}, status=status,
                      spec={"containers": [{"name": "manager", "image": "example.com/widgets:1.0.0"}]})
    made["metadata"].update(ownerReferences=[{"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "widgets"}],
                            **metadata)
    return made


def container(key="containerStatuses", last=None, **state):
    """The status of a pod that is not ready."""
    return {**condition("Ready", False),
            key: [{"name": "manager", "ready": False, "state": state, "lastState": last or {}}]}


def endpoint_slice(*ready, name="widgets-webhook-1", port=""):
    return in_widgets("discovery.k8s.io/v1", "EndpointSlice", name, {"kubernetes.io/service-name": "widgets-webhook"},
                      addressType="IPv4", ports=[{"name": port, "port": 9443}],
                      endpoints=[{"addresses": ["10.0.0.1"], "conditions": {"ready": one}} for one in ready] or None)


def dump(*more, without=(), **statuses):
    """The objects of the install, each with the status that is given for its kind, and more."""
    objects = [one for one in yaml.safe_load_all(INSTALL) if one["kind"] not in without]
    for one in objects:
        one["status"] = statuses.get(one["kind"], {})
        is_crd = one["kind"] == "CustomResourceDefinition"
        for webhook in [one["spec"]["conversion"]["webhook"]] if is_crd else one.get("webhooks", []):
            webhook["clientConfig"]["caBundle"] = with_certificates("%CA%")
    items = [{**one, "metadata": {**one["metadata"], "resourceVersion": "1"}} for one in [*objects, *more]]
    return {"apiVersion": "v1", "kind": "List", "items": items}
