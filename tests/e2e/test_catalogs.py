"""A catalog of OLM bundles: its upgrades, its newest bundles, and the file-based form."""

import base64
import json

import pytest
import yaml

from support.cli import findings, hooklint
from support.repository import Repository

MAY_MIGRATE = {"apiGroups": ["apiextensions.k8s.io"], "resources": ["customresourcedefinitions/status"],
               "verbs": ["update"]}


def crd(package, versions):
    """`versions` is like "v1beta1 v1*", where the star marks the storage version."""
    schema = {"openAPIV3Schema": {"type": "object"}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"widgets.{package}.example.com"},
        "spec": {
            "group": f"{package}.example.com",
            "names": {"kind": "Widget", "plural": "widgets"},
            "scope": "Namespaced",
            "versions": [{"name": name.rstrip("*"), "served": name.endswith("*"), "storage": name.endswith("*"),
                          "schema": schema} for name in versions.split()],
        },
    }


def objects(version, package="widgets", *, versions="v1*", app="widgets", rules=(), skip_range=None, **spec):
    """The CSV and the CRD of one bundle."""
    labels = {"app": app}
    pod = {"serviceAccountName": "operator", "containers": [{"name": "manager", "image": "example.com/widgets"}]}
    deployment = {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": dict(labels)}, "spec": pod}}
    storage = next(name[:-1] for name in versions.split() if name.endswith("*"))
    csv = {
        "apiVersion": "operators.coreos.com/v1alpha1",
        "kind": "ClusterServiceVersion",
        "metadata": {"name": f"{package}.v{version}", "annotations": {"olm.skipRange": skip_range or ""}},
        "spec": {
            "version": version,
            "installModes": [{"type": "AllNamespaces", "supported": True}],
            "customresourcedefinitions": {
                "owned": [{"name": f"widgets.{package}.example.com", "kind": "Widget", "version": storage}]},
            "install": {"strategy": "deployment", "spec": {
                "clusterPermissions": [{"serviceAccountName": "operator", "rules": list(rules)}],
                "deployments": [{"name": "operator", "spec": deployment}]}},
            **spec,
        },
    }
    return csv, crd(package, versions)


def write_bundle(catalog, version, package="widgets", channels="stable", **options):
    folder = catalog / package / version
    (folder / "manifests").mkdir(parents=True, exist_ok=True)
    (folder / "metadata").mkdir(exist_ok=True)
    for name, content in zip(("widgets.clusterserviceversion.yaml", "crd.yaml"), objects(version, package, **options)):
        (folder / "manifests" / name).write_text(yaml.safe_dump(content))
    facts = {"mediatype": "registry+v1", "package": package, "channels": channels}
    (folder / "metadata" / "annotations.yaml").write_text(yaml.safe_dump(
        {"annotations": {f"operators.operatorframework.io.bundle.{key}.v1": text for key, text in facts.items()}}))


def write_chain(catalog, *options, package="widgets"):
    """Bundles 1.0.0, 1.1.0 and so on, each of which replaces the one before it."""
    for minor, own in enumerate(options):
        edge = {"replaces": f"{package}.v1.{minor - 1}.0"} if minor else {}
        write_bundle(catalog, f"1.{minor}.0", package, **edge, **own)


def upgrades(catalog, *arguments, rules="stored-version-dropped upgrade-selector-changed"):
    """Each finding as its rule, its level, and the bundles at its two ends."""
    return [(finding["rule"], finding["level"], *(place["path"].split("/")[1] for place in finding["locations"]))
            for finding in findings("--upgrades", *arguments, cwd=catalog) if finding["rule"] in rules.split()]


def selector_changed(new, old):
    return "upgrade-selector-changed", "error", new, old


@pytest.mark.parametrize("edge, is_upgrade", [
    ({"replaces": "widgets.v1.0.0"}, True),
    ({"skips": ["widgets.v0.9.0", "widgets.v1.0.0"]}, True),
    ({"skip_range": ">=0.1.0 <2.0.0"}, True),
    ({"skip_range": ">=1.0.1 <2.0.0"}, False),
    ({"skip_range": "everything"}, False),
    ({}, False),
])
def test_bundles_are_compared_along_their_edges(edge, is_upgrade, tmp_path):
    write_bundle(tmp_path, "1.0.0")
    write_bundle(tmp_path, "2.0.0", app="renamed", **edge)
    assert upgrades(tmp_path) == [selector_changed("2.0.0", "1.0.0")] * is_upgrade
    assert f"checked {int(is_upgrade)} upgrade" in hooklint("--upgrades", cwd=tmp_path).stdout
    assert findings(cwd=tmp_path) == []


def test_in_semver_mode_a_bundle_replaces_the_one_below_it_in_its_channel(tmp_path):
    write_bundle(tmp_path, "1.9.0")
    write_bundle(tmp_path, "1.9.5", channels="preview", app="other")
    write_bundle(tmp_path, "1.10.0", app="renamed")
    (tmp_path / "widgets" / "ci.yaml").write_text("updateGraph: semver-mode\n")
    assert upgrades(tmp_path) == [selector_changed("1.10.0", "1.9.0")]


def test_a_change_that_every_later_range_skips_is_one_finding(tmp_path):
    write_chain(tmp_path, {}, {"app": "second"}, {"app": "second", "skip_range": "<1.2.0"},
                {"app": "third", "skip_range": "<1.3.0"})
    assert upgrades(tmp_path) == [selector_changed("1.1.0", "1.0.0"), selector_changed("1.3.0", "1.2.0")]


def test_bundles_that_replace_each_other_are_still_checked(tmp_path):
    write_bundle(tmp_path, "1.0.0", replaces="widgets.v1.1.0")
    write_bundle(tmp_path, "1.1.0", replaces="widgets.v1.0.0", app="renamed")
    assert upgrades(tmp_path) == [selector_changed("1.1.0", "1.0.0")]


@pytest.mark.parametrize("chain, expected", [
    (["v1beta1*", "v1beta1 v1*", "v1beta1 v1*", "v1*", "v1*"], [("error", "1.3.0", "1.0.0")]),
    (["v1alpha1*", "v1alpha1 v1beta1 v1*", "v1alpha1 v1*"], []),
    (["v1beta1 v1*", "v1beta1 v1*", "v1*"], [("warning", "1.2.0", "1.1.0")]),
], ids=["stored long ago", "never stored", "the past is unknown"])
def test_stored_versions_are_carried_down_the_chain(chain, expected, tmp_path):
    write_chain(tmp_path, *({"versions": versions} for versions in chain))
    assert upgrades(tmp_path) == [("stored-version-dropped", *rest) for rest in expected]


def test_an_operator_that_may_migrate_its_objects_gets_a_warning(tmp_path):
    write_chain(tmp_path, {"versions": "v1beta1*"}, {"versions": "v1beta1 v1*", "rules": [MAY_MIGRATE]}, {})
    assert upgrades(tmp_path) == [("stored-version-dropped", "warning", "1.2.0", "1.1.0")]


def test_a_stored_version_is_one_finding_though_it_is_also_withdrawn(tmp_path):
    write_chain(tmp_path, {"versions": "v1beta1*"}, {"skip_range": "<1.1.0"}, {"skip_range": "<1.2.0"})
    assert [finding["rule"] for finding in findings("--upgrades", cwd=tmp_path)] == ["stored-version-dropped"]


def test_latest_reports_on_the_newest_bundle_and_the_upgrades_to_it(tmp_path):
    broken = {"webhookdefinitions": [{"type": "ConversionWebhook", "deploymentName": "absent"}]}
    write_chain(tmp_path, broken, {"app": "second"}, {"app": "third"})
    assert "olm-deployment-not-found" in {finding["rule"] for finding in findings(cwd=tmp_path)}
    assert findings("--latest", cwd=tmp_path) == []
    assert upgrades(tmp_path, "--latest") == [selector_changed("1.2.0", "1.1.0")]


def test_an_ignore_comment_accepts_a_finding_about_an_upgrade(tmp_path):
    write_chain(tmp_path, {}, {"app": "renamed"})
    csv = tmp_path / "widgets/1.1.0/manifests/widgets.clusterserviceversion.yaml"
    csv.write_text(csv.read_text().replace("selector:", "selector:  # hooklint:ignore upgrade-selector-changed"))
    assert findings("--upgrades", cwd=tmp_path) == []


def test_a_new_bundle_is_compared_with_those_that_the_change_does_not_touch(tmp_path):
    repository = Repository(tmp_path)
    write_chain(repository.root, {}, {"app": "second"})
    repository.commit()
    write_bundle(repository.root, "1.2.0", app="third", replaces="widgets.v1.1.0")
    [finding] = repository.findings("--upgrades", "--since", "HEAD")
    assert finding["locations"][0]["path"].startswith("widgets/1.2.0/")


def test_a_run_over_many_packages_ends_with_a_table(tmp_path):
    write_chain(tmp_path, {}, {"app": "renamed"})
    write_chain(tmp_path, {}, {}, package="gadgets")
    *_, head, row, rest, _ = hooklint("--upgrades", cwd=tmp_path).stdout.splitlines()
    assert dict(zip(head.split("  "), row.split())) == {
        "package": "widgets", "bundles": "2", "not checked": "0", "errors": "1", "warnings": "0"}
    assert rest == "and 1 package with no errors or warnings"
    report = json.loads(hooklint("--upgrades", "--format=json", cwd=tmp_path).stdout)
    assert [(package["name"], package["errors"]) for package in report["packages"]] == [("gadgets", 0), ("widgets", 1)]


def bundle_entry(version, contents):
    properties = [{"type": "olm.bundle.object", "value": {"data": base64.b64encode(json.dumps(one).encode()).decode()}}
                  for one in contents]
    properties.append({"type": "olm.package", "value": {"packageName": "widgets", "version": version}})
    return {"schema": "olm.bundle", "name": f"widgets.v{version}", "package": "widgets", "properties": properties}


def write_file_based(folder, bundles, name="catalog.json"):
    """The channel leads from 1.0.0 to 1.1.0, though the CSVs say nothing of it."""
    channel = [{"name": "widgets.v1.0.0"}, {"name": "widgets.v1.1.0", "replaces": "widgets.v1.0.0"}]
    entries = [{"schema": "olm.package", "name": "widgets"},
               {"schema": "olm.channel", "name": "stable", "package": "widgets", "entries": channel}, *bundles]
    text = yaml.safe_dump_all(entries) if name.endswith("yaml") else "\n".join(json.dumps(e, indent=2) for e in entries)
    (folder / name).write_text(text)
    return text.splitlines()


@pytest.mark.parametrize("name", ["catalog.json", "catalog.yaml"])
def test_a_file_based_catalog_has_its_edges_in_its_channels(name, tmp_path):
    old, new = bundle_entry("1.0.0", objects("1.0.0")), bundle_entry("1.1.0", objects("1.1.0", app="renamed"))
    lines = write_file_based(tmp_path, [new, old], name)
    assert findings(cwd=tmp_path) == []
    [finding] = findings("--upgrades", cwd=tmp_path)
    assert finding["rule"] == "upgrade-selector-changed"
    for place, entry in zip(finding["locations"], (new, old), strict=True):
        assert entry["properties"][0]["value"]["data"] in lines[place["line"] - 1]


def test_an_entry_without_objects_is_named_and_compared_through_its_folder(tmp_path):
    write_file_based(tmp_path, [bundle_entry("1.0.0", []), bundle_entry("1.1.0", [])])
    write_bundle(tmp_path, "1.0.0")
    write_bundle(tmp_path, "1.1.0", app="renamed")
    assert upgrades(tmp_path) == [selector_changed("1.1.0", "1.0.0")]
    assert "2 bundles not checked" in hooklint(cwd=tmp_path).stdout
    assert hooklint("--strict", cwd=tmp_path).returncode == 2


def test_a_broken_entry_does_not_hide_the_others(tmp_path):
    broken = bundle_entry("1.0.0", objects("1.0.0"))
    broken["properties"][0]["value"]["data"] = "!"
    unowned = objects("1.1.0")[:1]
    lines = write_file_based(tmp_path, [broken, bundle_entry("1.1.0", unowned)])
    done = hooklint(cwd=tmp_path)
    line = next(number for number, text in enumerate(lines, 1) if '"!"' in text)
    assert done.returncode == 2 and f"catalog.json:{line}: the data" in done.stderr
    assert "error[olm-owned-crd]" in done.stdout


def test_a_secret_in_a_catalog_is_never_shown(tmp_path):
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "Not A Name"},
              "stringData": {"password": "correct-horse-battery"}}
    entry = bundle_entry("1.0.0", [*objects("1.0.0"), {**secret, "apiVersion": "v2"}])
    write_file_based(tmp_path, [entry])
    for report in ("text", "json", "sarif", "html"):
        output = hooklint("--format", report, cwd=tmp_path).stdout
        assert "Not A Name" in output
        assert "correct-horse" not in output and entry["properties"][2]["value"]["data"][-40:] not in output
