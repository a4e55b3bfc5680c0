"""Runs the real etcd and kube-apiserver."""

import json
import secrets
import subprocess

from oracle import pki
from oracle.cluster.api import Api, Refused
from oracle.cluster.network import NODE_ADDRESS, SERVICE_RANGE
from oracle.cluster.waiting import wait_for

HOST, PORT = "127.0.0.1", 6443
ETCD_URL = "http://127.0.0.1:2379"


class ControlPlane:
    def __init__(self, folder, programs, routing):
        self._folder = folder
        self._processes = {}
        self._programs = programs
        self.kubeconfig = folder / "kubeconfig"
        token = secrets.token_hex()
        self._write_credentials(token)
        self._start_etcd()
        self._start_api_server(routing)
        self.api = Api(HOST, PORT, folder / "server.crt", token)
        wait_for("kube-apiserver", self._is_ready, seconds=120)
        self._log = open(folder / "kube-apiserver.log", errors="replace")

    def new_log_lines(self):
        return self._log.read().splitlines()

    def _write_credentials(self, token):
        server = pki.authority("kube-apiserver", addresses=[HOST])
        (self._folder / "server.crt").write_bytes(server.pem)
        (self._folder / "server.key").write_bytes(server.key_pem)
        (self._folder / "tokens.csv").write_text(f"{token},oracle,oracle,system:masters\n")
        self.kubeconfig.touch(mode=0o600)
        self.kubeconfig.write_text(json.dumps({
            "apiVersion": "v1", "kind": "Config", "current-context": "oracle",
            "clusters": [{"name": "oracle", "cluster": {
                "server": f"https://{HOST}:{PORT}", "certificate-authority-data": pki.b64(server.pem)}}],
            "users": [{"name": "oracle", "user": {"token": token}}],
            "contexts": [{"name": "oracle", "context": {"cluster": "oracle", "user": "oracle"}}],
        }))

    def _start_etcd(self):
        # In memory, since etcd syncs every write.
        data = self._folder / "etcd"
        data.mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "tmpfs", data], check=True)
        self._start("etcd", f"--data-dir={data}/data", f"--listen-client-urls={ETCD_URL}",
                    f"--advertise-client-urls={ETCD_URL}", "--listen-peer-urls=http://127.0.0.1:2380")

    def _start_api_server(self, routing):
        self._start(
            "kube-apiserver", f"--etcd-servers={ETCD_URL}", f"--bind-address={HOST}", f"--secure-port={PORT}",
            f"--advertise-address={NODE_ADDRESS}", "--endpoint-reconciler-type=none",
            f"--service-cluster-ip-range={SERVICE_RANGE}",
            f"--enable-aggregator-routing={str(routing == 'endpoints').lower()}",
            "--tls-cert-file=server.crt", "--tls-private-key-file=server.key", "--token-auth-file=tokens.csv",
            "--service-account-key-file=server.crt", "--service-account-signing-key-file=server.key",
            "--service-account-issuer=https://kubernetes.default.svc", "--enable-priority-and-fairness=false")

    def _start(self, name, *arguments):
        with open(self._folder / f"{name}.log", "w") as log:
            self._processes[name] = subprocess.Popen(
                [self._programs[name], *arguments], cwd=self._folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    def _is_ready(self):
        for name, process in self._processes.items():
            if process.poll() is not None:
                raise RuntimeError(f"{name} ended:\n{(self._folder / f'{name}.log').read_text()[-2000:]}")
        try:
            return self.api.get("/readyz")
        except (OSError, Refused):
            return None
