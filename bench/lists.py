"""Repositories in which one list is long. Each function returns the files for `count` entries."""

import json
from collections.abc import Callable, Sequence

Files = dict[str, str]
_BUDGET = "{apiVersion: policy/v1beta1, kind: PodDisruptionBudget, metadata: {name: b%s}}\n"
_SERVICE = "{apiVersion: v1, kind: Service, metadata: {name: s%d, namespace: a}, spec: {ports: [{port: 443}]}}\n"
_CALLER = """apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: c%d, annotations: {service.beta.openshift.io/inject-cabundle: "true"}}
webhooks:
- {name: a.example.com, sideEffects: None, admissionReviewVersions: [v1],
   clientConfig: {service: {name: s%d, namespace: a}}}
"""
_CHART = "{apiVersion: v2, name: chart, version: 1.0.0}\n"


def _budgets(count: int) -> Files:
    return {f"f{number % 50}/b{number}.yaml": _BUDGET % number for number in range(count)}


def _configured(key: str, entries: Sequence[object]) -> Files:
    return {".hooklint.yaml": json.dumps({"version": 1, key: entries})}


def configured_ignores(count: int) -> Files:
    files = _budgets(count)
    return files | _configured("ignore", [{"rule": "api-removed", "path": path, "reason": "known"} for path in files])


def ignore_comments(count: int) -> Files:
    return {"all.yaml": "".join("---\n# hooklint:ignore api-removed known\n" + _BUDGET % n for n in range(count))}


def excludes(count: int) -> Files:
    files = _budgets(count)
    return files | _configured("exclude", list(files)[1:])


def findings_in_one_line(count: int) -> Files:
    items = ", ".join((_BUDGET % number).strip() for number in range(count))
    return {"all.yaml": f"{{apiVersion: v1, kind: List, items: [{items}]}}\n"}


def findings_in_one_template(count: int) -> Files:
    return {"Chart.yaml": _CHART, "templates/all.yaml": "".join("---\n" + _BUDGET % n for n in range(count))}


def siblings(count: int) -> Files:
    """Each bundle calls the Service of the next."""
    files = {f"b{n}.yaml": _SERVICE % n + "---\n" + _CALLER % (n, (n + 1) % count) for n in range(count)}
    return files | _configured("bundles", [{"name": path, "path": path} for path in files])


def cache_entries(count: int) -> Files:
    """A twentieth as many, since each starts helm."""
    return {f"c{number}/{path}": text for number in range(count // 20)
            for path, text in {"Chart.yaml": _CHART, "templates/a.yaml": _SERVICE % number}.items()}


PLAIN: list[Callable[[int], Files]] = [configured_ignores, ignore_comments, excludes, findings_in_one_line, siblings]
RENDERED: list[Callable[[int], Files]] = [findings_in_one_template, cache_entries]
