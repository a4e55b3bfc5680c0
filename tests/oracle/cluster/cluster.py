"""One trial from start to end: install, let the controllers act, make the request, clean up."""

import contextlib

from oracle.cluster import aggregator, cert_manager, kubelet, network
from oracle.cluster.api import ADMISSION_KINDS, CRD, Refused
from oracle.cluster.barriers import pass_admission_barrier, pass_crd_barrier, pass_endpoints_barrier
from oracle.cluster.control_plane import ControlPlane
from oracle.cluster.installers import Installers, wait_until_established
from oracle.cluster.namespaces import Namespaces
from oracle.cluster.proxy import Proxy
from oracle.cluster.store import Store
from oracle.cluster.webhook import Listener, tls_context
from oracle.trial import OUTSIDE_PORT, TENANT_NAMESPACE, Outcome


class Cluster:
    def __init__(self, folder, programs, routing):
        self._folder = folder
        self._programs = programs
        self._routing = routing

    def start(self):
        network.set_up(self._folder)
        self._control_plane = ControlPlane(self._folder, self._programs, self._routing)
        self._api = self._control_plane.api
        self._store = Store(self._api)
        self._namespaces = Namespaces(self._api)
        self._installers = Installers(self._folder, self._programs, self._control_plane.kubeconfig, self._store,
                                      self._namespaces)
        for crd in cert_manager.CRDS:
            wait_until_established(self._api, self._api.create(crd))

    def run(self, trial):
        self._api.warnings = []
        self._namespaces.provide(TENANT_NAMESPACE, trial.request.namespace_labels)
        outcome = Outcome()
        try:
            for release in filter(None, (trial.earlier, trial.previous)):
                self._install(trial, release)  # outside the next `try`: this one must not be refused
                self._await_crds()
            try:
                self._install_and_request(trial, outcome)
            except Refused as refusal:
                outcome.failures.append(str(refusal))
            outcome.warnings = list(self._api.warnings)
            return outcome
        finally:
            self._clean_up()

    def _install(self, trial, manifests):
        api_services = self._installers.install(trial.installer, manifests, trial.namespace)
        cert_manager.issue_certificates(self._store)
        cert_manager.inject_cas(self._store)
        for kind in ADMISSION_KINDS:
            if self._store.of_kind(kind):
                pass_admission_barrier(self._api, kind)
        return api_services

    def _install_and_request(self, trial, outcome):
        api_services = self._install(trial, trial.manifests)
        self._await_crds()
        # Pods come after the webhook configurations, as they do at the latest when they are replaced.
        kubelet.create_pods(self._store)
        proxy = Proxy(self._store, kubelet.start_pods(self._store, trial.built_in_port))
        if api_services or self._routing == "endpoints":
            proxy.publish_endpoints()
            pass_endpoints_barrier(self._api)
        for servers in proxy.turns():
            if trial.outside_pem:
                servers[network.OUTSIDE_ADDRESS, OUTSIDE_PORT] = tls_context(trial.outside_pem)
            calls = []
            with contextlib.ExitStack() as listeners:
                for address, context in servers.items():
                    listeners.enter_context(Listener(address, context, calls))
                while api_services:
                    aggregator.register(self._store, api_services.pop())
                self._request(trial.request)
            outcome.called = bool(calls)

    def _await_crds(self):
        for crd in self._store.of_kind(CRD):
            established = wait_until_established(self._api, crd)
            if established["status"] != "True":
                raise Refused(None, f"{established['reason']}: {established['message']}")
        if self._store.of_kind(CRD):
            pass_crd_barrier(self._api)

    def _request(self, request):
        self._control_plane.new_log_lines()
        if request.body:
            self._api.apply(request.path, request.body, "&dryRun=All")
        else:
            self._api.get(request.path)
        # Under failurePolicy: Ignore, only the server's log shows that a call failed.
        for line in self._control_plane.new_log_lines():
            if "failing open" in line:
                raise Refused(None, line.partition("] ")[2])

    def _clean_up(self):
        for kind in ADMISSION_KINDS:
            if configurations := self._store.of_kind(kind):
                self._store.delete(configurations)
                pass_admission_barrier(self._api, kind)
        aggregator.unregister_all(self._store)
        self._store.delete_all()
