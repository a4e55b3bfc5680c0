"""Which files form which bundle."""

import contextlib
import json
import os
import pty
import shutil
import subprocess

import pytest

from support.cli import findings, hooklint
from support.programs import HOOKLINT, ROOT

INSTALL = (ROOT / "testdata/installs/cert-manager.yaml").read_text()
DOCUMENTS = INSTALL.split("---\n")
WITHOUT_SERVICE = "---\n".join(document for document in DOCUMENTS if "\nkind: Service\n" not in document)
REMOVED = "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: {name: old}\n"


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def bundles(root):
    listed = json.loads(hooklint("bundles", "--format", "json", cwd=root).stdout)["bundles"]
    return sorted(bundle["name"] for bundle in listed if not bundle["passedOver"])


def rules_and_paths(*arguments, cwd):
    return [(finding["rule"], finding["locations"][0]["path"]) for finding in findings(*arguments, cwd=cwd)]


def test_subfolders_join_their_parent(tmp_path):
    write(tmp_path, {f"part-{number}/object.yaml": text for number, text in enumerate(DOCUMENTS)})
    assert bundles(tmp_path) == ["."]
    assert findings(cwd=tmp_path) == []


@pytest.mark.parametrize("old, new", [("v1.yaml", "v2.yaml"), ("v1/install.yaml", "v2/install.yaml")])
def test_an_alternative_does_not_supply_what_another_lacks(tmp_path, old, new):
    write(tmp_path, {old: INSTALL, new: WITHOUT_SERVICE})
    assert len(bundles(tmp_path)) == 2
    assert rules_and_paths(cwd=tmp_path) == [("service-not-found", new)]


def test_the_pieces_beside_an_all_in_one_file_stay_together(tmp_path):
    write(tmp_path, {"all.yaml": INSTALL, **{f"{number}.yaml": text for number, text in enumerate(DOCUMENTS)}})
    assert bundles(tmp_path) == [".", "all.yaml"]
    assert findings(cwd=tmp_path) == []


def test_named_files_are_one_bundle_even_if_alike(tmp_path):
    write(tmp_path, {"a.yaml": INSTALL, "b.yaml": INSTALL})
    assert {rule for rule, _ in rules_and_paths("a.yaml", "b.yaml", cwd=tmp_path)} == {"duplicate-object"}


@pytest.mark.parametrize("folder", ["examples", "configsamples", "docs/guide"])
def test_examples_are_checked_for_versions_and_not_linked(tmp_path, folder):
    write(tmp_path, {f"{folder}/a.yaml": WITHOUT_SERVICE + "---\n" + REMOVED})
    assert [(finding["rule"], finding["level"]) for finding in findings(cwd=tmp_path)] == [("api-removed", "warning")]


@pytest.mark.parametrize("folder", ["pkg/test_files", "perf-tests", "testdata"])
def test_folders_of_tests_are_checked_only_when_named(tmp_path, folder):
    write(tmp_path, {"install.yaml": INSTALL, f"{folder}/a.yaml": REMOVED})
    assert findings(cwd=tmp_path) == []
    assert rules_and_paths(folder, cwd=tmp_path) == [("api-removed", f"{folder}/a.yaml")]


def test_what_only_the_input_for_operator_sdk_includes_is_an_install(tmp_path):
    write(tmp_path, {
        "base/kustomization.yaml": "resources: [install.yaml]\n",
        "base/install.yaml": INSTALL,
        "overlay/kustomization.yaml": "resources: [../base]\n",
        "scorecard/kustomization.yaml": "resources: []\n",
        "manifests/kustomization.yaml": "resources: [../overlay, ../scorecard]\n",
    })
    assert bundles(tmp_path) == ["overlay"]


def test_a_catalog_is_linted_bundle_by_bundle_whatever_its_files_are_called(tmp_path):
    for version in "1.0.0", "1.1.0":
        shutil.copytree(ROOT / "testdata/installs/olm", tmp_path / "widgets" / version)
    crd = next(path for path in (tmp_path / "widgets/1.0.0/manifests").iterdir()
               if "kind: CustomResourceDefinition" in path.read_text())
    crd.rename(crd.with_suffix(".crd"))
    (tmp_path / "widgets/1.1.0/manifests" / crd.name).unlink()
    assert bundles(tmp_path) == ["widgets/1.0.0", "widgets/1.1.0"]
    assert {bundle for finding in findings(cwd=tmp_path) for bundle in finding["bundles"]} == {"widgets/1.1.0"}


def test_a_long_run_shows_progress_on_a_terminal_and_clears_it(tmp_path):
    write(tmp_path, {
        "bin/helm": "#!/bin/sh\nsleep 0.6\necho '{apiVersion: v1, kind: Service, metadata: {name: a}}'\n",
        "tree/a/Chart.yaml": "name: a\n",
        "tree/b/Chart.yaml": "name: b\n",
    })
    (tmp_path / "bin/helm").chmod(0o755)
    ours, theirs = pty.openpty()
    subprocess.run([HOOKLINT, "--jobs", "1", "--no-cache", "tree"], cwd=tmp_path, stdout=subprocess.DEVNULL,
                   stderr=theirs, env={**os.environ, "PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}, check=True)
    os.close(theirs)
    shown = b""
    # A terminal gives its text in pieces, and then an error in place of the end.
    with contextlib.suppress(OSError), open(ours, "rb", buffering=0) as terminal:
        while piece := terminal.read(4096):
            shown += piece
    assert b"checked 1 of 2" in shown
    assert shown.endswith(b"\r\x1b[K")
