"""Namespaces are reused with new labels: only kube-controller-manager could finish deleting one."""

from oracle.cluster.api import path_of
from oracle.cluster.store import FIXTURE_LABEL


class Namespaces:
    def __init__(self, api):
        self._api = api
        self._labels = {}

    def provide(self, name, labels=None):
        labels = labels or {}
        if self._labels.get(name) == labels:
            return
        namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": labels}}
        self._api.apply(path_of(namespace), namespace)
        if name not in self._labels:
            self._api.create({"apiVersion": "v1", "kind": "ServiceAccount",
                              "metadata": {"name": "default", "namespace": name, "labels": {FIXTURE_LABEL: ""}}})
        self._labels[name] = labels
