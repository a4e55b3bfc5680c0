"""Stands in for the workload controllers and the kubelet: creates pods through the API server, and "runs" them."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from oracle.cluster.cert_manager import secret_files
from oracle.cluster.network import pod_address
from oracle.cluster.webhook import tls_context
from oracle.trial import WEBHOOK_IMAGE

# The webhook image behaves like a manager that kubebuilder scaffolds.
_DEFAULT_FLAGS = {"--webhook-cert-path": "/tmp/k8s-webhook-server/serving-certs"}


@dataclass
class ReadyPod:
    address: str
    named_ports: dict
    servers: dict  # port: TLS context


def create_pods(store):
    for deployment in store.of_kind("Deployment"):
        template, metadata = deployment["spec"]["template"], deployment["metadata"]
        for replica in range(deployment["spec"]["replicas"]):
            store.create({
                "apiVersion": "v1", "kind": "Pod", "spec": template["spec"],
                "metadata": {**template["metadata"], "name": f"{metadata['name']}-{replica}",
                             "namespace": metadata["namespace"]},
            })


def start_pods(store, built_in_port):
    """The pods that become ready, by uid."""
    started = {pod["metadata"]["uid"]: _start(store, pod, pod_address(index), built_in_port)
               for index, pod in enumerate(store.of_kind("Pod"))}
    return {uid: pod for uid, pod in started.items() if pod}


def _start(store, pod, address, built_in_port):
    volumes = {}
    for volume in pod["spec"].get("volumes", []):
        if "secret" in volume:
            secret = store.find("Secret", pod["metadata"]["namespace"], volume["secret"]["secretName"])
            if not secret:
                return None
            volumes[volume["name"]] = secret_files(secret)
    ready = ReadyPod(address, {}, {})
    for container in pod["spec"]["containers"]:
        ports = {port["name"]: port["containerPort"] for port in container.get("ports", []) if "name" in port}
        ready.named_ports.update(ports)
        if container["image"] == WEBHOOK_IMAGE:
            flags = _flags(container, built_in_port)
            files = {PurePosixPath(mount["mountPath"], name): content for mount in container.get("volumeMounts", [])
                     for name, content in volumes.get(mount["name"], {}).items()}
            pair = [files.get(PurePosixPath(flags["--webhook-cert-path"], name)) for name in ("tls.crt", "tls.key")]
            if not all(pair):
                return None
            ready.servers[int(flags["--webhook-port"])] = tls_context(b"".join(pair))
    return ready


def _flags(container, built_in_port):
    """Like a real server, it knows nothing of the ports that its container declares."""
    given = dict(argument.partition("=")[::2] for argument in container.get("args", []))
    return {**_DEFAULT_FLAGS, "--webhook-port": built_in_port, **given}
