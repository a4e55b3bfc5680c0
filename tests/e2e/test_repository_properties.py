"""What holds for any repository, tried on seeded ones."""

import json
import random

import pytest

from support.layouts import LAYOUTS, REMOVED, SERVICE, as_chart, as_kustomization, install

NAMES = ["widgets", "gadgets", "sprockets", "flanges", "grommets", "bobbins"]
PARENTS = ["deploy", "config", "apps/team", "charts", "hack", "examples", "docs/v1.0", "docs/v2.0", "test", ".ci",
           "vendor/x", "clusters/prod", "clusters/test", "docs/proposals", "built"]
INSTALLED_PARENTS = PARENTS[:5]
TYPOS = [
    ("        name: widgets-webhook", "        name: elsewhere"),
    ("targetPort: webhook-server", "targetPort: wrong"),
    ("Issuer, name: self-signed", "Issuer, name: lost"),
    ("[widgets-webhook.widgets.svc]", "[other.example.com]"),
    ("sideEffects: None", "sideEffects: Some"),
    ("operations: [CREATE]", "operations: [MAKE]"),
]
# Files that repositories keep beside their installs.
EXTRAS = {
    "unlisted.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: NAME}\n",
    "patches/unused.yaml": "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: NAME}\nspec: {replicas: 2}\n",
    "template.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: NAME-{{ suffix }}\n",
    "ytt.yaml": "#@ load('@ytt:data', 'data')\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: NAME-ytt}\n",
    "samples/one.yaml": "apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: NAME}\n",
    "component/kustomization.yaml": "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n"
                                    "resources: [more.yaml]\n",
    "component/more.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: NAME-more}\n",
}


@pytest.fixture(name="chance", params=range(8))
def seeded_random(request):
    return random.Random(request.param)


def some_install(chance, name, parents, typos=()):
    return chance.choice(LAYOUTS)(f"{chance.choice(parents)}/{name}", install(name, typos=typos))


def faulty_installs(chance, names):
    return [some_install(chance, name, INSTALLED_PARENTS, chance.sample(TYPOS, chance.randint(1, 3))) for name in names]


def extras_beside(chance, files, name):
    folder = min(files, key=len).rsplit("/", 1)[0]
    return {f"{folder}/{path}": text.replace("NAME", name) for path, text in EXTRAS.items() if chance.random() < 0.5}


def report_of(repository, *arguments):
    return json.loads(repository.hooklint("--format", "json", *arguments).stdout)


def by_fingerprint(repository, *arguments):
    return {finding["fingerprint"]: finding for finding in report_of(repository, *arguments)["findings"]}


def is_reported_or_listed(report, path):
    is_reported = any(finding["rule"] == "api-removed" and place["path"] == path
                      for finding in report["findings"] for place in finding["locations"])
    # A file whose versions are said to be checked has no excuse.
    return is_reported or any(entry["checked"] != "versions" and f"{path}/".startswith(f"{entry['path']}/")
                              for entry in report["skipped"])


def test_a_removed_api_in_any_file_is_reported_or_the_file_is_listed_as_skipped(renderers, chance):
    files = {".gitignore": "built/\n", "deploy/space.yaml": "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n"}
    for name in NAMES[:4]:
        own = some_install(chance, name, PARENTS)
        files.update({**own, **extras_beside(chance, own, name)})
    renderers.write_all(files)
    for path in [path for path, text in files.items() if "metadata" in text]:
        renderers.append(path, "---\n" + REMOVED)
        assert is_reported_or_listed(report_of(renderers), path), path
        renderers.write(path, files[path])


def unrelated_files(chance, name):
    """Each lacks, breaks or leaves unread something of its own."""
    folder = f"{chance.choice(PARENTS)}/{name}"
    its_service = install(name, only=[SERVICE])
    return chance.choice([
        some_install(chance, name, PARENTS, chance.sample(TYPOS, chance.randint(0, 2))),
        chance.choice(LAYOUTS)(folder, install(name, without=[SERVICE])),
        {f"{folder}.yaml": its_service},
        {f"{folder}.yaml": its_service + "ports: [\n"},
        {f"{folder}.yaml": its_service.replace(f"{name}-webhook", f"{name}-${{PART}}")},
        {f"{folder}.md": f"```yaml\n{REMOVED}```\n"},
        as_chart(folder, '{{ fail "set a value" }}\n'),
        as_kustomization(folder, its_service, "components: [../gone]\n"),
    ])


def test_an_unrelated_bundle_or_file_changes_no_finding(renderers, chance):
    renderers.write_all(*faulty_installs(chance, NAMES[:2]))
    before = by_fingerprint(renderers)
    own_paths = {place["path"] for finding in before.values() for place in finding["locations"]}
    assert before
    for name in NAMES[2:]:
        after = by_fingerprint(renderers.write_all(unrelated_files(chance, name)))
        own = {key: finding for key, finding in after.items() if finding["locations"][0]["path"] in own_paths}
        # The name of a bundle of loose files depends on what else is there.
        assert {key: {**finding, "bundles": None} for key, finding in own.items()} == {
            key: {**finding, "bundles": None} for key, finding in before.items()}


def test_accepting_one_cause_never_hides_another(renderers, chance):
    # The same typos in each, so that their findings read alike.
    typos = chance.sample(TYPOS, 3)
    for name in NAMES[:3]:
        renderers.write_all(some_install(chance, name, INSTALLED_PARENTS, typos),
                            {f"deploy/{name}-budget.yaml": REMOVED.replace("old", name)})
    everything = by_fingerprint(renderers)
    assert renderers.hooklint("--write-baseline", "../all.json").returncode == 0
    entries = json.loads(renderers.read("../all.json"))["findings"]
    assert len(entries) == len(everything) > 3
    for entry in entries:
        others = set(everything) - {entry["fingerprint"]}
        renderers.write("../one.json", json.dumps({"version": 2, "findings": [entry]}))
        assert set(by_fingerprint(renderers, "--baseline", "../one.json")) == others
        place = everything[entry["fingerprint"]]["locations"][0]
        lines = renderers.read(place["path"]).splitlines(keepends=True)
        original = "".join(lines)
        lines.insert(place["line"] - 1, f"# hooklint:ignore {entry['rule']} known\n")
        renderers.write(place["path"], "".join(lines))
        assert set(by_fingerprint(renderers)) == others
        renderers.write(place["path"], original)
