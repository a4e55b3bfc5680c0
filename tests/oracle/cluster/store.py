"""The objects of one trial, as the API server stored them."""

from oracle.cluster.api import ADMISSION_KINDS, CRD, Refused, path_of
from oracle.cluster.waiting import wait_for

# What kubectl or Helm may have made.
_INSTALLED_KINDS = [
    ("v1", "ServiceAccount"), ("v1", "Secret"), ("v1", "ConfigMap"), ("v1", "Service"), ("apps/v1", "Deployment"),
    ("cert-manager.io/v1", "Issuer"), ("cert-manager.io/v1", "Certificate"), ("apiextensions.k8s.io/v1", CRD),
    *(("admissionregistration.k8s.io/v1", kind) for kind in ADMISSION_KINDS),
]
# Marks what the harness keeps from one trial to the next.
FIXTURE_LABEL = "oracle.example.com/fixture"


class Store:
    def __init__(self, api):
        self.api = api
        self._objects = {}

    def of_kind(self, *kinds):
        return [obj for obj in self._objects.values() if obj["kind"] in kinds]

    def find(self, kind, namespace, name):
        wanted = (namespace, name)
        return next((obj for obj in self.of_kind(kind)
                     if (obj["metadata"].get("namespace"), obj["metadata"]["name"]) == wanted), None)

    def create(self, obj):
        return self.keep(self.api.create(obj))

    def keep(self, stored):
        self._objects[path_of(stored)] = stored
        return stored

    def reload(self):
        """Learns what another program has installed."""
        self._objects.clear()
        for api_version, kind in _INSTALLED_KINDS:
            for obj in self.api.list(api_version, kind, query=f"?labelSelector=!{FIXTURE_LABEL},!provider"):
                self.keep(obj)

    def delete(self, objects):
        for obj in reversed(objects):
            path = path_of(obj)
            del self._objects[path]
            try:
                self.api.call("DELETE", path)
            except Refused as refusal:
                if refusal.status != 404:
                    raise
            if obj["kind"] == CRD:
                wait_for(f"{path} to go", lambda: not self.api.find(path))

    def delete_all(self):
        self.delete(list(self._objects.values()))
