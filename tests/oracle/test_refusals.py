"""hooklint says that the API server refuses an object exactly when a real one does."""

import json
import os
import re
from pathlib import Path

import pytest
import yaml

from oracle.cluster.api import CLUSTER_SCOPED
from oracle.mutations import mutations
from oracle.sandbox import KUBERNETES_VERSION
from support.cli import findings
from support.programs import require
from support.scripts import load_script

COUNT = 2000
SEED = int(os.environ.get("HOOKLINT_ORACLE_FIRST_SEED", 0))
OBJECTS = list(yaml.safe_load_all((Path(__file__).parent / "refusals" / "install.yaml").read_text()))
REFUSING = set("""
    client-config-invalid crd-conversion-invalid crd-name-mismatch crd-storage-version duplicate-webhook-name
    empty-field field-invalid incomplete-object invalid-name review-versions-unsupported service-ports-invalid
    unknown-field volume-not-found webhook-invalid workload-selector-mismatch wrong-type
""".split())
# A change to a Service or to its pods may also break the link to them. That is then the one finding.
CUT_OFF = {"service-not-found", "service-port-not-found", "selector-missing", "selector-no-pods",
           "service-account-not-found"}


@pytest.fixture(scope="module")
def server():
    apiserver = require("kube-apiserver", f"kubernetes-{KUBERNETES_VERSION}")
    with load_script("api_server.py").api_server(apiserver, require("etcd"), everything=False) as client:
        yield client


def refusal(server, original, changed):
    """The server's message, or None if it accepts the object."""
    version, kind = original["apiVersion"], original["kind"]
    path = "/api/v1" if version == "v1" else f"/apis/{version}"
    path += "" if kind in CLUSTER_SCOPED or "Admission" in kind else "/namespaces/default"
    path += "/" + re.sub("y$", "ie", kind.lower()) + "s"
    status, body = server.send("POST", f"{path}?dryRun=All&fieldValidation=Strict", json.dumps(changed).encode())
    assert status in (201, 400, 403, 422), body
    return None if status == 201 else json.loads(body)["message"]


def lint_all(folder, installs):
    """For each install, the rules of its errors and warnings."""
    for number, objects in enumerate(installs):
        (folder / f"{number}.json").write_text("\n".join(json.dumps(each, indent=1) for each in objects))
    rules = [[] for _ in installs]
    for finding in findings("--each", "--kubernetes-version", KUBERNETES_VERSION, "--namespace", "default",
                            *(f"{number}.json" for number in range(len(installs))), cwd=folder):
        rules[int(finding["locations"][0]["path"].removesuffix(".json"))].append(finding["rule"])
    return rules


def is_in_scope(mutation):
    """In another namespace, the answer depends on whether the cluster has it."""
    metadata = mutation.changed.get("metadata")
    namespace = metadata.get("namespace") if isinstance(metadata, dict) else None
    return not isinstance(namespace, str) or namespace in ("default", "")


def test_both_accept_the_install(server, tmp_path):
    assert [refusal(server, each, each) for each in OBJECTS] == [None] * len(OBJECTS)
    assert not set(lint_all(tmp_path, [OBJECTS])[0]) & (REFUSING | CUT_OFF)


def test_they_agree_on_each_changed_field(server, tmp_path, show):
    changes = list(filter(is_in_scope, mutations(OBJECTS, SEED, COUNT + 100)))[:COUNT]
    answers = [refusal(server, OBJECTS[change.index], change.changed) for change in changes]
    reports = lint_all(tmp_path, [[change.changed if index == change.index else each
                                   for index, each in enumerate(OBJECTS)] for change in changes])
    disagreements, cut_off = [], 0
    for number, (change, answer, rules) in enumerate(zip(changes, answers, reports)):
        is_refused = bool(REFUSING.intersection(rules))
        if answer and not is_refused and change.changed["kind"] in ("Service", "Deployment") and CUT_OFF & set(rules):
            cut_off += 1
        elif is_refused != bool(answer):
            disagreements.append(f"{number}.json: {change.description}: {rules}; {answer!s:.300}")
    refused = sum(map(bool, answers))
    show(f"{len(changes)} changed fields: {refused} refused, {len(changes) - refused} accepted; "
         f"{cut_off} of the refused are reported as a broken link")
    assert not disagreements, "\n".join(sorted(disagreements, key=lambda line: line.partition(" ")[2]))
    assert len(changes) == COUNT and COUNT / 3 <= refused <= 2 * COUNT / 3
