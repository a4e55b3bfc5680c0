"""What hooklint makes of a repository, held against what the real flux and helmfile make of it."""

import random
import shlex

import pytest
import yaml
from support.gitops import chart, config_map, documents, flux_kustomization, install
from support.programs import require

ENTRY = "clusters/production/apps.yaml"
COMPONENT = "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nresources: [map.yaml]\n"
OWN_FIELDS = {
    "namespace": "own", "namePrefix": "own-", "labels": [{"pairs": {"team": "a"}}],
    "images": [{"name": "example.com/widgets", "newTag": "own"}],
    "patches": [{"target": {"kind": "ConfigMap"}, "patch": "- {op: add, path: /data/by, value: own}"}],
}
FLUX_FIELDS = {
    "targetNamespace": "target", "namePrefix": "flux-", "nameSuffix": "-flux", "components": ["../component"],
    "images": [{"name": "example.com/widgets", "newTag": "flux"}],
    "patches": [{"target": {"kind": "ConfigMap"}, "patch": "- op: add\n  path: /data/by\n  value: flux\n"},
                {"target": {"kind": "Deployment", "name": "widgets-controller"},
                 "patch": "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: any}\nspec: {replicas: 3}\n"}],
}


def record(repository, name):
    """Keeps the last output of a renderer, which is what hooklint judges."""
    output = repository.root.parent / f"{name}.yaml"
    repository.wrap(name, f'{shlex.quote(str(require(name)))} "$@" | tee {shlex.quote(str(output))}')
    repository.with_system_programs()
    return output


def objects_in(text):
    objects = [found for found in yaml.safe_load_all(text) if found]
    for found in objects:
        for field, own in (("labels", "kustomize.toolkit.fluxcd.io/"), ("annotations", "config.kubernetes.io/")):
            kept = {key: value for key, value in found["metadata"].pop(field, {}).items() if not key.startswith(own)}
            found["metadata"].update({field: kept} if kept else {})
    return sorted(objects, key=lambda found: (found["kind"], found["metadata"]["name"]))


def flux_build(repository):
    return repository.check(require("flux", "gitops"), "build", "kustomization", "apps", "--dry-run", "--path", "apps",
                            "--kustomization-file", ENTRY, env={"KUBECONFIG": "/nonexistent"})


def some_of(fields, chance):
    return {key: value for key, value in fields.items() if chance.random() < 0.5}


@pytest.mark.parametrize("seed", range(16))
def test_a_kustomization_gives_the_objects_that_flux_builds(repository, seed):
    chance = random.Random(seed)
    repository.write_all({
        "apps/all.yaml": install(), "apps/deep/map.yml": documents(config_map("deep", a="b")),
        "apps/inner/map.yaml": documents(config_map("inner", a="b")),
        "apps/inner/unlisted.yaml": documents(config_map("unlisted", a="b")),
        "apps/inner/kustomization.yaml": "nameSuffix: -inner\nresources: [map.yaml]\n",
        "apps/notes.json": '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "json"}}',
        "component/kustomization.yaml": COMPONENT, "component/map.yaml": documents(config_map("added", a="b")),
        ENTRY: documents(flux_kustomization("apps", "./apps", **some_of(FLUX_FIELDS, chance)))})
    if seed % 4:
        repository.write("apps/kustomization.yaml",
                         documents({"resources": ["all.yaml", "inner"], **some_of(OWN_FIELDS, chance)}))
    built = record(repository, "kustomize")
    repository.hooklint("--no-fast-path", "clusters")
    assert objects_in(built.read_text()) == objects_in(flux_build(repository))


@pytest.mark.parametrize("name", [
    "${set}", "a-${set}-${set}", "${unset:=other}", "${unset:-other}", "${unset=other}", "${set:=other}",
    "${empty:=other}", "a${empty}", "${unset:=${set}}", "$${set}", "$set"])
@pytest.mark.parametrize("annotation", ["note: a", "kustomize.toolkit.fluxcd.io/substitute: disabled"])
def test_variables_are_filled_in_as_flux_fills_them_in(renderers, name, annotation):
    hook = install("ValidatingWebhookConfiguration").replace("name: widgets-webhook", f"name: {name}")
    renderers.write_all({
        "apps/all.yaml": hook.replace("  annotations:\n", f"  annotations:\n    {annotation}\n"),
        ENTRY: documents(flux_kustomization("apps", "./apps", postBuild={"substitute": {"set": "one", "empty": ""}}))})
    built = flux_build(renderers)
    called = objects_in(built)[0]["webhooks"][0]["clientConfig"]["service"]["name"]
    ours = services_missed(renderers.findings("clusters"))
    assert ours == services_missed(renderers.findings("-", stdin=built))
    assert "$" in called or f'"{called}"' in ours[0]


def services_missed(findings):
    return [finding["message"] for finding in findings if finding["rule"] == "service-not-found"]


@pytest.mark.parametrize("release", [
    "chart: ./chart",
    "chart: ./chart\n  values: [first.yaml, {extra: {b: inline, list: [1, '2', true]}}, second.yaml.gotmpl]",
    "chart: ./chart\n  values: [{extra: {a: 1}}]\n  set: [{name: extra.a, value: 2}, {name: extra.c.d, value: 'a,b'}, "
    "{name: 'extra.e[0]', value: x}, {name: extra.f, value: 'true'}, {name: extra.g, value: '007'}]",
    "chart: ./chart\n  setString: [{name: extra.a, value: '2'}]",
    "inherit: [{template: usual}]\n  values: [{extra: {b: own}}]",
    "inherit: [{template: usual, except: [values]}]",
    "<<: *usual",
])
def test_a_release_gives_the_objects_that_helmfile_renders(repository, release):
    repository.write_all(chart(), {
        "first.yaml": "extra: {a: first, b: first}\n", "second.yaml.gotmpl": "extra: {a: second}\n",
        "by-name/shop.yaml": "extra: {a: by name, b: by name}\n",
        "helmfile.yaml": "templates:\n  usual: &usual\n    chart: ./chart\n"
                         "    values: ['by-name/{{ .Release.Name }}.yaml']\n"
                         f"releases:\n- name: shop\n  namespace: sales\n  {release}\n"})
    rendered = record(repository, "helm")
    repository.hooklint("--no-fast-path")
    ours = objects_in(rendered.read_text())
    repository.check(require("helmfile", "gitops"), "template", "--skip-deps", "--helm-binary", require("helm"),
                     "--output-dir", "../by-helmfile", env={"KUBECONFIG": "/nonexistent"})
    theirs = "\n".join(path.read_text() for path in (repository.root.parent / "by-helmfile").rglob("*.yaml"))
    assert ours == objects_in(theirs)
