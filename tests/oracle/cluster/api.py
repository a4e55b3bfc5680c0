"""A small client of the Kubernetes API."""

import http.client
import json
import select
import ssl

ADMISSION_KINDS = ("MutatingWebhookConfiguration", "ValidatingWebhookConfiguration")
CRD = "CustomResourceDefinition"
CLUSTER_SCOPED = {*ADMISSION_KINDS, CRD, "APIService", "Namespace"}


class Refused(Exception):
    """The server's own words for why it refused a request."""

    def __init__(self, status, message):
        super().__init__(message)
        self.status = status


def collection_path(api_version, kind, namespace=None):
    root = "/api/v1" if api_version == "v1" else f"/apis/{api_version}"
    scope = f"/namespaces/{namespace}" if namespace and kind not in CLUSTER_SCOPED else ""
    return f"{root}{scope}/{kind.lower().removesuffix('s')}s"


def collection_of(obj):
    return collection_path(obj["apiVersion"], obj["kind"], obj["metadata"].get("namespace"))


def path_of(obj):
    return f"{collection_of(obj)}/{obj['metadata']['name']}"


def condition(obj, name):
    return next((each for each in obj.get("status", {}).get("conditions") or [] if each["type"] == name), {})


class Api:
    def __init__(self, host, port, ca_file, token):
        self._connection = http.client.HTTPSConnection(
            host, port, timeout=60, context=ssl.create_default_context(cafile=ca_file))
        self._token = token
        self.warnings = []

    def call(self, method, path, body=None, content_type="application/json"):
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": content_type}
        # The server closes a connection that was idle for long; a closed one reads as ready.
        if self._connection.sock and select.select([self._connection.sock], [], [], 0)[0]:
            self._connection.close()
        try:
            self._connection.request(method, path, None if body is None else json.dumps(body).encode(), headers)
            response = self._connection.getresponse()
            text = response.read().decode()
        except OSError:
            self._connection.close()
            raise
        for header in response.headers.get_all("Warning", []):
            self.warnings.append(json.loads(header.split(" ", 2)[2]))
        answer = json.loads(text) if text.startswith("{") else {"message": text.strip()}
        if response.status >= 400:
            raise Refused(response.status, answer["message"])
        return answer

    def get(self, path):
        return self.call("GET", path)

    def find(self, path):
        try:
            return self.get(path)
        except Refused as refusal:
            if refusal.status != 404:
                raise
            return None

    def list(self, api_version, kind, namespace=None, query=""):
        items = self.get(collection_path(api_version, kind, namespace) + query)["items"]
        return [{"apiVersion": api_version, "kind": kind, **item} for item in items]

    def create(self, obj):
        """Validates fields strictly, as kubectl asks the server to."""
        return self.call("POST", f"{collection_of(obj)}?fieldValidation=Strict", obj)

    def apply(self, path, obj, query=""):
        """Server-side apply. Unlike a POST, it is not held for two seconds when the CRD is new."""
        return self.call("PATCH", f"{path}?fieldManager=oracle&force=true{query}", obj, "application/apply-patch+yaml")

    def patch(self, obj, changes):
        return self.call("PATCH", path_of(obj), changes, "application/merge-patch+json")
