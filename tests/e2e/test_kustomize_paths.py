"""Paths in a kustomization are read as kustomize reads them, and findings land in the file that it read."""

import pytest

from support.faulty import WORKING, replace_once
from support.repository import places

BROKEN = replace_once(WORKING, "targetPort: 9443", "targetPort: wrong")
SETTINGS = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n"


@pytest.fixture
def app(repository):
    repository.provide("kustomize").write("app/install.yaml", WORKING)
    return repository


def kustomize(app, text):
    app.write("app/kustomization.yaml", text)


def test_an_equals_sign_is_part_of_a_path_except_in_the_files_of_a_generator(app):
    app.write("app/env=prod/settings.yaml", SETTINGS)
    app.write("app/login.txt", "a")
    generator = "secretGenerator: [{name: a, files: [b=login.txt]}]"
    kustomize(app, f"resources: [install.yaml, env=prod/settings.yaml]\n{generator}")
    assert app.rules("app") == []


def test_a_generated_file_after_a_key_is_neither_remote_nor_a_fault(app):
    app.write(".gitignore", ".made/\n")
    kustomize(app, "resources: [install.yaml]\nsecretGenerator: [{name: a, files: [tls.crt=.made/tls.crt]}]")
    report = app.report("app", status=2)
    assert report["findings"] == []
    assert report["bundles"][0]["reason"] == "app/.made/tls.crt does not exist, and git ignores it"


def test_the_way_up_from_a_linked_folder_starts_at_its_real_place(app):
    app.write("real/base/install.yaml", BROKEN)
    app.write("real/base/kustomization.yaml", "resources: [install.yaml]\n")
    app.write("real/overlay/kustomization.yaml", "resources: [../base]\n")
    (app.root / "app/overlay").symlink_to("../real/overlay")
    kustomize(app, "resources: [overlay]\n")
    [finding] = app.findings("app")
    assert places(finding)[0] == app.place("real/base/install.yaml", "wrong")


@pytest.mark.parametrize(
    "entry, is_remote",
    [
        ("resources: [install.yaml, github.com/a/b/c?ref=v1]", True),
        ("components: ['git@example.com:a/b.git']", True),
        ("transformers: ['git::ssh://example.com/a/b']", True),
        ("configMapGenerator: [{name: a, files: ['key=https://example.com/a']}]", True),
        ("resources: [install.yaml, example.com/a.yaml]", False),
        ("resources: [install.yaml, v1.2/a.yaml]", False),
        ("patches: [{path: github.com/a/b.yaml}]", False),
    ],
)
def test_only_what_kustomize_would_fetch_is_remote(app, entry, is_remote):
    kustomize(app, entry)
    done = app.hooklint("app")
    assert ("which is remote" in done.stdout, "there is no" in done.stdout) == (is_remote, not is_remote)


def test_a_file_with_a_long_odd_name_is_found_again(app):
    path = "a folder, with [many] words in its rather long name/" * 3 + "install.yaml"
    app.write(f"app/{path}", BROKEN)
    kustomize(app, f"resources: ['{path}']")
    [finding] = app.findings("app")
    assert places(finding)[0] == app.place(f"app/{path}", "wrong")


def test_a_patch_of_a_sibling_base_is_not_blamed(app):
    app.write("one/install.yaml", BROKEN)
    app.write("one/kustomization.yaml", "resources: [install.yaml]\n")
    app.write("two/settings.yaml", SETTINGS)
    patch = "'- {op: replace, path: /spec/ports/0/targetPort, value: wrong}'"
    app.write("two/kustomization.yaml", "resources: [settings.yaml]\n")
    app.append("two/kustomization.yaml", f"patches: [{{target: {{kind: Service}}, patch: {patch}}}]")
    kustomize(app, "resources: [../one, ../two]")
    [finding] = app.findings("app")
    assert places(finding)[0] == app.place("one/install.yaml", "wrong")
