"""What --upgrade-from takes, and which bundle it compares with which."""

import pytest

from support.charts import each_helm
from support.layouts import LAYOUTS, as_chart, as_file, as_files, as_kustomization, crd, install
from support.programs import require
from support.repository import places

CHANGED = ["upgrade-selector-changed"]


def labelled(label, name="widgets"):
    return install(name).replace(f"app: {name}", f"app: {label}")


def release(repository, *groups):
    repository.write_all(*groups).commit()
    repository.git("tag", "v1")
    return repository


def pairs(repository, *arguments, status=0):
    return {bundle["name"]: bundle["upgradeFrom"] for bundle in repository.bundles(*arguments, status=status)}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_tag_is_a_previous_release(renderers, layout):
    release(renderers, layout("deploy", "# the old first line\n" + labelled("before")))
    assert renderers.rules("--upgrade-from", "v1") == []
    renderers.write_all(layout("deploy", labelled("after"))).commit()
    (finding,) = renderers.findings("--upgrade-from", "v1")
    new, old = finding["locations"][:2]
    assert [finding["rule"]] == CHANGED and old["path"] == "v1:" + new["path"]
    assert renderers.git("show", old["path"]).splitlines()[old["line"] - 1] == old["excerpt"]


def test_a_path_wins_over_a_tag_of_its_name(repository):
    release(repository, as_file("deploy", labelled("before"))).write_all(as_file("deploy", labelled("after")))
    assert repository.rules("--upgrade-from", "v1", "deploy") == CHANGED
    assert repository.write_all(as_file("v1", labelled("after"))).rules("--upgrade-from", "v1", "deploy") == []


def test_a_name_that_is_neither_is_an_error(plain):
    done = release(plain).hooklint("--upgrade-from", "v0")
    assert done.returncode == 2 and "no such file or folder, and git has no commit, branch or tag" in done.stderr


@each_helm
def test_a_packed_chart_is_compared_with_charts_only(repository, folder):
    repository.provide("helm", folder).provide("kustomize").write_all(as_chart("widgets", labelled("before")))
    repository.check(require("helm", folder), "package", "widgets", "--destination", "..")
    repository.write_all(as_chart("widgets", labelled("after")), as_kustomization("config", labelled("other")))
    (finding,) = repository.findings("--upgrade-from", "../widgets-1.0.0.tgz")
    assert places(finding)[1][0] == "../widgets-1.0.0.tgz/templates/install.yaml"
    assert pairs(repository, "--upgrade-from", "../widgets-1.0.0.tgz", status=1) == {
        "widgets": "../widgets-1.0.0.tgz", "config": ""}


@pytest.mark.parametrize("old", ["v1", "../old"])
def test_each_way_to_install_is_compared_with_its_own_past(renderers, old):
    def ways(folder, last):
        return [as_chart(f"{folder}/chart", labelled("chart")), as_file(f"{folder}/one", labelled("one")),
                as_file(f"{folder}/two", labelled("two")), as_kustomization(f"{folder}/config", labelled(last))]

    release(renderers, *ways(".", "config"), *ways("../old", "config"))
    assert renderers.rules("--upgrade-from", old) == []
    renderers.write_all(*ways(".", "chart"), as_chart("gadgets", install("gadgets")))
    assert [places(each)[0][0] for each in renderers.findings("--upgrade-from", old)] == ["config/install.yaml"]
    found, prefix = pairs(renderers, "--upgrade-from", old, status=1), "v1:" if old == "v1" else "../old/"
    assert found.pop("gadgets") == "" and len(found) == 4 and found == {name: prefix + name for name in found}
    text = renderers.hooklint("--upgrade-from", old).stdout
    assert f"compared: config with {prefix}config\n" in text and "not compared: gadgets, which has no" in text


@pytest.mark.parametrize("layout", [as_chart, as_kustomization, as_files])
def test_a_bundle_that_moved_is_followed(renderers, layout):
    release(renderers, layout("deploy/widgets", labelled("before"))).git("rm", "-r", "--quiet", "deploy")
    assert renderers.write_all(layout("ops/widgets", labelled("after"))).rules("--upgrade-from", "v1") == CHANGED


def test_a_renamed_file_is_followed_beside_one_that_stays(repository):
    release(repository, as_file("deploy", install()), {"crds/a.yaml": crd(["v1beta1"])}).git("rm", "-q", "crds/a.yaml")
    repository.write("crds/b.yaml", crd(["v1"]))
    assert repository.rules("--upgrade-from", "v1") == ["stored-version-dropped"]


def test_both_releases_of_a_chart_get_the_same_values(renderers):
    release(renderers, as_chart("widgets", labelled('{{ .Values.app | default "widgets" }}')),
            {"widgets/ci/other-values.yaml": "app: other\n"})
    renderers.write_all({"widgets/ci/new-values.yaml": "app: new\n", "mine.yaml": "app: mine\n"})
    assert renderers.rules("--upgrade-from", "v1", "widgets") == []
    assert pairs(renderers, "--upgrade-from", "v1", "widgets", "-f", "mine.yaml") == {"widgets": "v1:widgets"}


def test_a_previous_release_that_does_not_render_is_named_and_fails_strict(renderers):
    release(renderers, as_chart("widgets", "{{ broken")).write_all(as_chart("widgets", install()))
    assert "widgets was not compared with v1:widgets" in renderers.hooklint("--upgrade-from", "v1").stdout
    assert renderers.hooklint("--upgrade-from", "v1", "--strict").returncode == 2


def test_a_moved_tag_is_not_answered_from_the_last_run(renderers):
    release(renderers, as_chart("widgets", labelled("before"))).write_all(as_chart("widgets", labelled("after")))
    renderers.commit()
    assert renderers.rules("--upgrade-from", "v1") == CHANGED
    renderers.git("tag", "--force", "v1")
    assert renderers.rules("--upgrade-from", "v1") == []
