"""For each rule that an API server can decide: broken installs, each with a working twin."""

from oracle.cases import availability, crds, reading, route, trust, upgrades, versions, webhooks  # noqa: F401
from oracle.cases import order  # noqa: F401
from oracle.cases.registry import CASES  # noqa: F401
