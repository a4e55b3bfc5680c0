"""What the tests ask of the cluster, and what it answers."""

from dataclasses import dataclass, field

# Containers of this image are webhook servers. Those of any other image listen on nothing.
WEBHOOK_IMAGE = "example.com/webhook:1.0"
# The one name outside the cluster that resolves.
OUTSIDE_HOST = "hooks.example.com"
OUTSIDE_PORT = 8443
# Where requests are made.
TENANT_NAMESPACE = "tenant"


@dataclass(frozen=True)
class Request:
    """A dry run that creates `body` at `path`, or without a body a GET of `path`."""

    path: str
    body: dict | None = None
    namespace_labels: dict = field(default_factory=dict)


@dataclass(frozen=True)
class Trial:
    manifests: str
    request: Request
    namespace: str  # for objects that name none
    installer: str = "api"  # or kubectl, helm or helm-4
    routing: str = "cluster-ip"  # or endpoints, as with --enable-aggregator-routing
    previous: str | None = None  # manifests that were installed first
    outside_pem: bytes | None = None  # the chain and key that OUTSIDE_HOST serves
    earlier: str | None = None  # a release before `previous`, which hooklint does not see
    built_in_port: int = 9443  # where the webhook image listens without a flag; the manifests do not show it


@dataclass
class Outcome:
    failures: list = field(default_factory=list)  # in the words of the server, kubectl or Helm
    warnings: list = field(default_factory=list)
    called: bool = False  # the request reached the stand-in webhook

    @property
    def deprecations(self):
        return [warning for warning in self.warnings if "deprecated" in warning]

    @property
    def works(self):
        return self.called and not self.failures

    @property
    def flawless(self):
        return self.works and not self.deprecations
