"""Registers APIServices, and waits for the aggregator's verdict on them."""

from oracle.cluster.api import Refused, condition, path_of
from oracle.cluster.cert_manager import with_ca_injected
from oracle.cluster.waiting import wait_for

# What the aggregator answers until it has loaded an APIService and its status.
_NOT_LOADED = ("404 page not found", "the server could not find the requested resource", "service unavailable")


def register(store, api_service):
    api = store.api
    stored = store.create(with_ca_injected(store, api_service))
    available = wait_for("the aggregator's verdict", lambda: condition(api.get(path_of(stored)), "Available"))
    if available["status"] != "True":
        raise Refused(503, f"{available['reason']}: {available['message']}")
    wait_for("the APIService to be loaded", lambda: _is_loaded(api, stored))


def unregister_all(store):
    for api_service in store.of_kind("APIService"):
        store.delete([api_service])
        wait_for("the APIService to be unloaded", lambda: _answer(store.api, api_service) in _NOT_LOADED[:2])


def _is_loaded(api, api_service):
    return _answer(api, api_service) not in _NOT_LOADED


def _answer(api, api_service):
    try:
        return api.get("/apis/{group}/{version}".format(**api_service["spec"]))["kind"]
    except Refused as refusal:
        return str(refusal)
