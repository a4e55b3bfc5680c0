"""--addon-version, and the table that it reads."""

import csv

import pytest

from support.cli import findings, hooklint
from support.programs import ROOT
from support.versions import OLD_SECRET, external_secret_crd, manifest, verdicts, write

REMOVED = ["--addon-version", "external-secrets=0.17"]
SERVED = ["--addon-version", "external-secrets=0.10"]
LINES = (ROOT / "schemas/addon-apis.tsv").read_text().splitlines()
ROWS = {f"{row['group']}/{row['version']}/{row['kind']}": row
        for row in csv.DictReader((line for line in LINES if not line.startswith("#")), delimiter="\t")}


@pytest.mark.parametrize("version, levels", [
    ("0.9", []), ("0.16.2", []), ("0.17", ["error"]), ("v0.17.0-rc1", ["error"]), ("1.0", ["error"]),
])
def test_releases_are_compared_as_numbers_in_the_flag_and_the_file(version, levels, tmp_path):
    write(tmp_path, {"a.yaml": OLD_SECRET})
    expected = [(level, "a.yaml", 1) for level in levels]
    assert verdicts(tmp_path, f"--addon-version=external-secrets={version}") == expected
    write(tmp_path, {".hooklint.yaml": f"version: 1\naddon-version: {{external-secrets: {version}}}\n"})
    assert verdicts(tmp_path) == expected


def test_the_flag_replaces_only_its_own_add_on_in_the_file(tmp_path):
    write(tmp_path, {"a.yaml": OLD_SECRET, "b.yaml": manifest("metallb.io/v1beta1", "AddressPool"),
                     ".hooklint.yaml": "version: 1\naddon-version: {external-secrets: 0.20, metallb: 0.15}\n"})
    assert verdicts(tmp_path, *SERVED) == [("error", "b.yaml", 1)]


@pytest.mark.parametrize("values, says", [
    (["flx=2.6"], 'did you mean "flux"?'),
    (["widgets=1.0"], "the add-ons are cert-manager, cilium, "),
    (["flux"], "takes NAME=VERSION"),
    (["=2.6"], "takes NAME=VERSION"),
    *(([f"flux={version}"], f'not "{version}"') for version in ("2", "latest", "2.x", "2.4-2.6", "99999999999.1")),
    (["flux=2.5", "flux=2.6"], "two targets"),
])
def test_a_bad_flag_is_explained(values, says):
    done = hooklint("-", "--no-config", *(f"--addon-version={value}" for value in values), stdin=OLD_SECRET)
    assert done.returncode == 2 and says in done.stderr


@pytest.mark.parametrize("value, says", [
    ("{flx: 2.6}", 'did you mean "flux"?'), ("{flux: new}", "expected one version"),
    ("{flux: [2.5, 2.6]}", "expected one version"), ("[flux=2.6]", "expected a mapping"),
])
def test_a_bad_setting_is_explained_at_its_line(value, says, tmp_path):
    write(tmp_path, {".hooklint.yaml": f"version: 1\naddon-version: {value}\n"})
    done = hooklint("-", stdin=OLD_SECRET, cwd=tmp_path)
    assert done.returncode == 2 and ".hooklint.yaml:2:" in done.stderr and says in done.stderr


def test_the_crd_that_a_bundle_installs_outranks_the_named_release(tmp_path):
    write(tmp_path, {"a.yaml": f"{OLD_SECRET}---\n{external_secret_crd('v1beta1')}"})
    assert verdicts(tmp_path, *REMOVED) == []
    write(tmp_path, {"a.yaml": f"{OLD_SECRET}---\n{external_secret_crd('v1')}"})
    assert verdicts(tmp_path, *SERVED) == [("error", "a.yaml", 1)]


def test_the_named_release_outranks_the_crd_of_another_bundle(tmp_path):
    write(tmp_path, {"a.yaml": OLD_SECRET, "crd.yaml": external_secret_crd("v1beta1"),
                     ".hooklint.yaml": "version: 1\nbundles: [{path: a.yaml}, {path: crd.yaml}]\n"})
    assert verdicts(tmp_path) == []
    assert verdicts(tmp_path, *REMOVED) == [("error", "a.yaml", 1)]


def test_the_named_release_outranks_the_crd_in_a_dump(tmp_path):
    live = "metadata: {uid: 0a1b, resourceVersion: '7', creationTimestamp: '2026-01-01T00:00:00Z', "
    write(tmp_path, {"a.yaml": f"{OLD_SECRET}---\n{external_secret_crd('v1beta1')}".replace("metadata: {", live)})
    assert verdicts(tmp_path, "a.yaml") == []
    assert verdicts(tmp_path, "a.yaml", *REMOVED) == [("note", "a.yaml", 1)]


def test_the_rules_of_a_policy_are_judged_at_the_named_release():
    rule = "{apiGroups: [external-secrets.io], apiVersions: [v1beta1], resources: [externalsecrets]}"
    policy = manifest("policies.kyverno.io/v1", "ValidatingPolicy",
                      f"spec: {{matchConstraints: {{resourceRules: [{rule}]}}}}\n")
    assert not findings("-", *SERVED, stdin=policy)
    assert [finding["rule"] for finding in findings("-", *REMOVED, stdin=policy)] == ["rule-never-matches"]


def test_each_row_has_its_releases_in_order_and_a_replacement_that_is_served():
    for name, row in ROWS.items():
        releases = [tuple(map(int, row[column].split("."))) for column in ("introduced", "deprecated", "removed")
                    if row[column] != "-"]
        assert releases == sorted(releases), name
        assert row["replacement"] == "-" or ROWS[row["replacement"]]["removed"] == "-", name
        assert row["drop_in"] == "-" or row["replacement"].split("/")[::2] == name.split("/")[::2], name
