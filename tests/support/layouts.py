"""Small installs, and the ways in which repositories lay them out."""

import yaml

from support.faulty import dump, objects
from support.repository import FIXTURES

_WORKING = "---\n".join(path.read_text() for path in sorted((FIXTURES / "plain-repository/deploy").iterdir()))
REMOVED = "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: {name: old}\n"
CALLER, SERVICE, SERVER = "ValidatingWebhookConfiguration", "Service", "Deployment"


def install(name="widgets", only=None, without=(), typos=()):
    """A webhook with its Service, Deployment, Certificate and Issuer. Installs of other names share nothing."""
    text = _WORKING
    for old, new in typos:
        assert old in text, old
        text = text.replace(old, new, 1)
    text = text.replace("serving\n", "widgets-serving\n").replace("self-sign", "widgets-self-sign")
    kept = [item for item in objects(text.replace("widgets", name)) if item["kind"] not in without]
    return dump([item for item in kept if not only or item["kind"] in only])


def crd(served=("v1",), name="widgets"):
    versions = [
        {"name": version, "served": True, "storage": not number, "schema": {"openAPIV3Schema": {"type": "object"}}}
        for number, version in enumerate(served)
    ]
    names = {"kind": name[:-1].title(), "plural": name}
    return yaml.safe_dump({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{name}.example.com"},
        "spec": {"group": "example.com", "scope": "Namespaced", "names": names, "versions": versions},
    })


def as_file(folder, text):
    return {f"{folder}/install.yaml": text}


def as_files(folder, text):
    return {f"{folder}/{item['kind'].lower()}.yaml": dump([item]) for item in objects(text)}


def as_kustomization(folder, text, settings=""):
    return {**as_file(folder, text), f"{folder}/kustomization.yaml": "resources: [install.yaml]\n" + settings}


def as_overlay(folder, text):
    return {**as_kustomization(f"{folder}/base", text), f"{folder}/live/kustomization.yaml": "resources: [../base]\n"}


def as_chart(folder, text):
    name = folder.rsplit("/", maxsplit=1)[-1]
    return {f"{folder}/Chart.yaml": f"apiVersion: v2\nname: {name}\nversion: 1.0.0\n",
            **as_file(f"{folder}/templates", text)}


LAYOUTS = [as_file, as_files, as_kustomization, as_overlay, as_chart]
