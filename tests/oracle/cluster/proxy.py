"""Stands in for the EndpointSlice controller and kube-proxy. The API server itself evaluates the selectors."""

from urllib.parse import urlencode


class Proxy:
    def __init__(self, store, ready_pods):
        self._store = store
        self._pods = ready_pods
        self._routes = [(service, port, self._endpoints(service, port))
                        for service in store.of_kind("Service") for port in service["spec"].get("ports", [])]

    def _endpoints(self, service, port):
        """(pod, port number) for each ready pod that is selected and, where the target is a name, has that name."""
        selector = ",".join(f"{key}={value}" for key, value in service["spec"].get("selector", {}).items())
        if not selector:
            return []
        selected = self._store.api.list("v1", "Pod", service["metadata"]["namespace"],
                                        "?" + urlencode({"labelSelector": selector}))
        pods = [self._pods[uid] for pod in selected if (uid := pod["metadata"]["uid"]) in self._pods]
        target = port["targetPort"]
        if isinstance(target, int):
            return [(pod, target) for pod in pods]
        return [(pod, pod.named_ports[target]) for pod in pods if target in pod.named_ports]

    def publish_endpoints(self):
        for route, (service, port, endpoints) in enumerate(self._routes):
            for index, (pod, number) in enumerate(endpoints):
                self._store.create({
                    "apiVersion": "discovery.k8s.io/v1", "kind": "EndpointSlice", "addressType": "IPv4",
                    "metadata": {"name": f"slice-{route}-{index}", "namespace": service["metadata"]["namespace"],
                                 "labels": {"kubernetes.io/service-name": service["metadata"]["name"]}},
                    "ports": [{"name": port.get("name", ""), "port": number, "protocol": port["protocol"]}],
                    "endpoints": [{"addresses": [pod.address], "conditions": {"ready": True}}],
                })

    def turns(self):
        """kube-proxy picks an endpoint at random. This gives each its turn: {address: TLS context} for what answers."""
        direct = {(pod.address, port): server for pod in self._pods.values() for port, server in pod.servers.items()}
        for turn in range(max([1, *(len(endpoints) for _, _, endpoints in self._routes)])):
            servers = dict(direct)
            for service, port, endpoints in self._routes:
                address = service["spec"].get("clusterIP", "None")
                if endpoints and address != "None" and port["protocol"] == "TCP":
                    pod, number = endpoints[turn % len(endpoints)]
                    if number in pod.servers:
                        servers[address, port["port"]] = pod.servers[number]
            yield servers
