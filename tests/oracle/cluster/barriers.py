"""Waits until the API server acts on what was written.

The server follows each kind through one ordered watch. Once it acts on a change to a marker object, it has seen every
earlier change to that kind. So "never called" and "fails" are never just "not yet".
"""

import contextlib
import itertools

from oracle.cluster.api import Refused, condition, path_of
from oracle.cluster.network import NODE_ADDRESS
from oracle.cluster.store import FIXTURE_LABEL
from oracle.cluster.waiting import wait_for

_MARKER_GROUP = "oracle.example.com"
_marks = (f"mark-{number}.{_MARKER_GROUP}" for number in itertools.count())


def pass_admission_barrier(api, kind):
    """On a busy machine the server may miss one change to the marker for good. A later change proves the same."""
    for _ in range(5):
        with contextlib.suppress(TimeoutError):
            return _await_admission_mark(api, kind, seconds=5)
    return _await_admission_mark(api, kind, seconds=60)


def _await_admission_mark(api, kind, seconds):
    """The marker is a webhook with nothing behind it, whose name shows in the refusal of a Lease."""
    mark = next(_marks)
    marker = {
        "apiVersion": "admissionregistration.k8s.io/v1", "kind": kind,
        "metadata": {"name": "marker", "labels": {FIXTURE_LABEL: ""}},
        "webhooks": [{
            "name": mark, "admissionReviewVersions": ["v1"], "sideEffects": "None",
            "clientConfig": {"url": "https://127.0.0.1:1"},
            "objectSelector": {"matchLabels": {FIXTURE_LABEL: kind}},
            "rules": [{"operations": ["CREATE"], "apiGroups": ["coordination.k8s.io"], "apiVersions": ["v1"],
                       "resources": ["leases"]}],
        }],
    }
    api.apply(path_of(marker), marker)

    def is_refused_by_mark():
        try:
            api.call("POST", "/apis/coordination.k8s.io/v1/namespaces/kube-system/leases?dryRun=All",
                     {"metadata": {"name": "marker", "labels": {FIXTURE_LABEL: kind}}})
        except Refused as refusal:
            return mark in str(refusal)

    wait_for(f"{kind}s to be loaded", is_refused_by_mark, seconds)


def pass_crd_barrier(api):
    """The marker is a deprecated CRD, whose warning shows in every answer."""
    mark = next(_marks)
    marker = fixture_crd(_MARKER_GROUP, "Marker", deprecated=True, deprecationWarning=mark)
    api.apply(path_of(marker), marker)
    earlier, api.warnings = api.warnings, []

    def warns_with_mark():
        api.find(f"/apis/{_MARKER_GROUP}/v1/namespaces/default/markers/none")
        return mark in api.warnings

    wait_for("CRDs to be loaded", warns_with_mark)
    api.warnings = earlier


def pass_endpoints_barrier(api):
    """The markers are a Service and its EndpointSlice. The aggregator calls an APIService only once it sees both."""
    group = next(_marks)
    name = group.partition(".")[0]
    metadata = {"name": name, "namespace": "kube-system", "labels": {"kubernetes.io/service-name": name}}
    api_service = {
        "apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService", "metadata": {"name": f"v1.{group}"},
        "spec": {"group": group, "version": "v1", "groupPriorityMinimum": 1, "versionPriority": 1,
                 "service": {"name": name, "namespace": "kube-system", "port": 1}}}
    markers = [
        {"apiVersion": "v1", "kind": "Service", "metadata": metadata,
         "spec": {"clusterIP": "None", "ports": [{"port": 1}]}},
        {"apiVersion": "discovery.k8s.io/v1", "kind": "EndpointSlice", "metadata": metadata, "addressType": "IPv4",
         "ports": [{"name": "", "port": 1}], "endpoints": [{"addresses": [NODE_ADDRESS]}]},
        api_service]
    for marker in markers:
        api.create(marker)
    wait_for("endpoints to be loaded",
             lambda: condition(api.get(path_of(api_service)), "Available").get("reason") == "FailedDiscoveryCheck")
    for marker in reversed(markers):
        api.call("DELETE", path_of(marker))


def fixture_crd(group, kind, **version):
    plural = f"{kind.lower()}s"
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}", "labels": {FIXTURE_LABEL: ""}},
        "spec": {"group": group, "scope": "Namespaced", "names": {"kind": kind, "plural": plural},
                 "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema, **version}]},
    }
