"""Runs a real kube-apiserver on loopback, with an empty etcd."""

import contextlib
import http.client
import json
import re
import secrets
import socket
import ssl
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

LOOPBACK = "127.0.0.1"
START_SECONDS = 120
RETIRED_EXTENSIONS = ("daemonsets", "deployments", "networkpolicies", "podsecuritypolicies", "replicasets")


class ServerError(Exception):
    """A server did not start, or gave an answer that the table cannot hold."""


class Client:
    def __init__(self, port: int, token: str, certificate: Path) -> None:
        self.port = port
        self.token = token
        self.certificate = certificate

    def send(self, method: str, path: str, body: bytes | None = None) -> tuple[int, bytes]:
        context = ssl.create_default_context(cafile=self.certificate)
        # From Python 3.13 the default refuses the self-made certificates of old servers.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
        with contextlib.closing(http.client.HTTPSConnection(LOOPBACK, self.port, timeout=30, context=context)) as link:
            headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
            link.request(method, path, body, headers)
            response = link.getresponse()
            return response.status, response.read()

    def get(self, path: str) -> bytes:
        status, body = self.send("GET", path)
        if status != 200:
            raise ServerError(f"GET {path}: status {status}: {body.decode(errors='replace')}")
        return body

    def get_json(self, path: str) -> Any:
        return json.loads(self.get(path))


def minor_of(apiserver: Path) -> int:
    printed = subprocess.run([apiserver, "--version"], check=True, capture_output=True, text=True).stdout
    match = re.search(r"\bv1\.(\d+)\.", printed)
    if not match:
        raise ServerError(f"{apiserver}: no Kubernetes version in {printed.strip()!r}")
    return int(match[1])


def free_ports(count: int) -> list[int]:
    # All stay bound until the last is chosen, so that they differ.
    with contextlib.ExitStack() as stack:
        ports = [stack.enter_context(socket.create_server((LOOPBACK, 0))).getsockname()[1] for _ in range(count)]
    return ports


@contextlib.contextmanager
def running(command: Sequence[str], log: Path, probe: Callable[[], object]) -> Iterator[None]:
    """Runs a server for the length of the block, which starts once `probe` stops raising."""
    with log.open("wb") as output:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + START_SECONDS
        while True:
            try:
                probe()
                break
            except (OSError, http.client.HTTPException, ServerError) as error:
                if process.poll() is not None or time.monotonic() > deadline:
                    tail = log.read_text(errors="replace")[-2000:]
                    raise ServerError(f"{command[0]} did not start: {error}\n{tail}") from error
                time.sleep(0.2)
        yield
    finally:
        # Its data is thrown away, and a graceful stop can take a minute.
        process.kill()
        process.wait()


def etcd_command(etcd: Path, folder: Path, port: int, peer_port: int) -> list[str]:
    url, peer_url = f"http://{LOOPBACK}:{port}", f"http://{LOOPBACK}:{peer_port}"
    return [
        str(etcd),
        f"--data-dir={folder / 'etcd'}",
        f"--listen-client-urls={url}",
        f"--advertise-client-urls={url}",
        f"--listen-peer-urls={peer_url}",
        f"--initial-advertise-peer-urls={peer_url}",
        f"--initial-cluster=default={peer_url}",
    ]


def apiserver_command(apiserver: Path, folder: Path, port: int, etcd_port: int, everything: bool) -> list[str]:
    # The server writes this key for its own certificate before it reads it for service accounts.
    key = folder / "apiserver.key"
    command = [
        str(apiserver),
        f"--etcd-servers=http://{LOOPBACK}:{etcd_port}",
        f"--bind-address={LOOPBACK}",
        f"--advertise-address={LOOPBACK}",
        f"--secure-port={port}",
        # The reconciler refuses to publish a loopback address.
        "--endpoint-reconciler-type=none",
        "--service-cluster-ip-range=10.0.0.0/24",
        f"--cert-dir={folder}",
        f"--token-auth-file={folder / 'tokens.csv'}",
        "--authorization-mode=RBAC",
        f"--service-account-issuer=https://{LOOPBACK}:{port}",
        f"--service-account-key-file={key}",
        f"--service-account-signing-key-file={key}",
    ]
    if everything:
        command += ["--runtime-config=api/all=true", "--feature-gates=AllAlpha=true,AllBeta=true"]
    minor = minor_of(apiserver)
    if minor < 20:
        command.append("--insecure-port=0")
    if minor < 18:
        # Removed in 1.16, yet common in webhook rules. `api/all` leaves them off.
        command += [f"--runtime-config=extensions/v1beta1/{name}=true" for name in RETIRED_EXTENSIONS]
    return command


@contextlib.contextmanager
def api_server(apiserver: Path, etcd: Path, everything: bool = True) -> Iterator[Client]:
    """With `everything`, all alpha and beta APIs and features are on."""
    with tempfile.TemporaryDirectory(prefix="hooklint-apiserver-") as name:
        folder = Path(name)
        port, etcd_port, peer_port = free_ports(3)
        client = Client(port, secrets.token_hex(16), folder / "apiserver.crt")
        (folder / "tokens.csv").write_text(f"{client.token},admin,admin,system:masters\n")
        with running(etcd_command(etcd, folder, etcd_port, peer_port), folder / "etcd.log",
                     lambda: socket.create_connection((LOOPBACK, etcd_port), timeout=1).close()):
            # Groups join discovery while the server starts; it is healthy only once all have.
            with running(apiserver_command(apiserver, folder, port, etcd_port, everything), folder / "apiserver.log",
                         lambda: client.get("/healthz")):
                yield client
