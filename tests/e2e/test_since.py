"""--since reports what a branch brings, at the lines that it changes."""

import os
import random
import shutil

import pytest

from support.charts import SERVICE as SERVICE_TEMPLATE, VALUES, WEBHOOK, with_cert_manager
from support.layouts import LAYOUTS, REMOVED, as_chart, as_files, as_kustomization, install
from support.repository import places

DANGLING = [("name: widgets-webhook\n", "name: widgets-hook\n")]


def branch(repository):
    repository.commit()
    repository.git("checkout", "--quiet", "-b", "change")
    return repository


def removed(name):
    return REMOVED.replace("old", name)


def new_rules(repository, *arguments, **options):
    return repository.rules("--since", "main", *arguments, **options)


@pytest.mark.parametrize("is_committed", [True, False], ids=["committed", "in the work tree"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_the_new_fault_of_a_bundle_is_reported(renderers, layout, is_committed):
    branch(renderers.write_all(layout("deploy", install() + "---\n" + REMOVED)))
    renderers.write_all(layout("deploy", install(typos=DANGLING) + "---\n" + REMOVED))
    if is_committed:
        renderers.commit()
    report = renderers.report("--since", "main", status=1)
    assert [finding["rule"] for finding in report["findings"]] == ["service-not-found"]
    assert report["summary"]["preexisting"] == 1


def test_what_the_other_branch_did_meanwhile_does_not_count(plain):
    plain.write("old.yaml", REMOVED)
    branch(plain).git("checkout", "--quiet", "main")
    plain.git("rm", "--quiet", "old.yaml")
    plain.commit()
    plain.git("checkout", "--quiet", "change")
    plain.append("deploy/server.yaml", "# a remark\n")
    assert new_rules(plain) == []


def test_a_renamed_service_is_the_first_place_and_the_fingerprint_stays(plain):
    renamed = branch(plain).edit("deploy/service.yaml", "name: widgets-webhook", "name: widgets-admission")
    (finding,), (whole,) = plain.findings("--since", "main"), plain.findings()
    assert places(finding)[0] == renamed != places(whole)[0]
    assert sorted(places(finding)) == sorted(places(whole)) and finding["fingerprint"] == whole["fingerprint"]
    assert f"file=deploy/service.yaml,line={renamed[1]}," in plain.hooklint("--since=main", "--format=github").stdout


def test_a_changed_value_is_the_first_place(chart):
    with_cert_manager(chart).append(VALUES, "port: 443\n")
    chart.edit(SERVICE_TEMPLATE, "port: 443", "port: {{ .Values.port }}")
    changed = branch(chart).edit(VALUES, "\nport: 443", "\nport: 8443")
    (finding,) = chart.findings("--since", "main")
    assert finding["rule"] == "service-port-not-found" and places(finding)[0] == (VALUES, changed[1] + 1)
    assert WEBHOOK in chart.hooklint("--since", "main").stdout


def test_a_deleted_target_and_an_untracked_file_are_part_of_the_change(plain):
    (branch(plain).root / "deploy/service.yaml").unlink()
    plain.write("more/new.yaml", REMOVED)
    assert sorted(new_rules(plain)) == ["api-removed", "service-not-found"]


def test_a_moved_fault_is_old_and_a_copied_one_is_new(repository):
    branch(repository.write_all({"a/old.yaml": REMOVED, "b/kept.yaml": removed("kept")}))
    repository.git("mv", "a", "z")
    assert new_rules(repository) == []
    repository.write("a/copy.yaml", removed("kept"))
    assert [places(finding)[0][0] for finding in repository.findings("--since", "main")] == ["a/copy.yaml"]


def test_a_removed_ignore_comment_brings_its_finding(repository):
    branch(repository.write_all({"old.yaml": REMOVED.replace("v1beta1", "v1beta1 # hooklint:ignore api-removed")}))
    assert repository.rules() == []
    repository.write("old.yaml", REMOVED)
    assert new_rules(repository) == ["api-removed"]


def test_only_touched_bundles_are_rendered_and_the_base_comes_from_the_cache(renderers):
    renderers.write_all(as_chart("widgets", install()), as_chart("gadgets", install("gadgets")),
                        as_kustomization("gizmos", install("gizmos")))
    assert branch(renderers).rules("--no-variations") == []
    renderers.renders()
    renderers.append("widgets/templates/install.yaml", "---\n" + REMOVED)
    os.utime(renderers.root / "gadgets/Chart.yaml", (1, 1))
    assert new_rules(renderers, "--no-variations") == ["api-removed"]
    assert [line.split()[-2] for line in renderers.renders()] == ["widgets"]


def test_a_template_that_is_new_is_not_in_the_base(renderers):
    branch(renderers.write_all(as_chart("widgets", install()))).write("widgets/templates/old.yaml", REMOVED)
    assert new_rules(renderers) == ["api-removed"]


def test_values_that_the_configuration_now_gives_are_part_of_the_change(renderers):
    renderers.write_all(as_chart("widgets", install() + "{{ if .Values.old }}\n---\n" + REMOVED + "{{ end }}\n"))
    branch(renderers).configure("bundles: [{path: widgets, set: [old=true]}]\n")
    assert new_rules(renderers) == ["api-removed"]


def test_a_named_file_that_git_ignores_is_new(plain):
    branch(plain.write_all({".gitignore": "dist/\n", "dist/install.yaml": REMOVED}))
    assert new_rules(plain) == [] and new_rules(plain, "dist/install.yaml") == ["api-removed"]


def test_it_works_from_a_folder_below_the_root(plain):
    line = branch(plain).edit("deploy/service.yaml", "name: widgets-webhook", "name: widgets-admission")[1]
    (finding,) = plain.findings("--since", "main", cwd="deploy")
    assert places(finding)[0] == ("service.yaml", line)


def test_a_link_is_followed_as_the_base_had_it(renderers):
    renderers.write_all(as_chart("widgets", install()), {".shared/a.yaml": REMOVED, ".shared/b.yaml": removed("b")})
    link = renderers.root / "widgets/templates/shared.yaml"
    link.symlink_to("../../.shared/a.yaml")
    branch(renderers).append(".shared/a.yaml", "# a remark\n")
    assert new_rules(renderers) == []
    renderers.write(".shared/a.yaml", removed("renamed"))
    assert new_rules(renderers) == ["api-removed"]
    renderers.git("checkout", "--", ".shared")
    link.unlink()
    link.symlink_to("../../.shared/b.yaml")
    assert new_rules(renderers) == ["api-removed"]


@pytest.mark.parametrize("seed", range(12))
def test_it_reports_the_difference_of_two_whole_runs(repository, seed):
    rng = random.Random(seed)
    paths = ["a.yaml", "b.yaml", "b.yaml/c.yaml", "d/e.yaml", "d/f/g h.yaml", "d/f/\u00e9:*.yaml", "i/j/k.yaml"]

    def lay_out():
        for path in repository.root.glob("[a-z]*"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        names, chosen = set(rng.sample(range(12), 6)), set(rng.sample(paths, 4))
        chosen = sorted(chosen - {"b.yaml"} if "b.yaml/c.yaml" in chosen else chosen)
        files = {path: "" for path in chosen}
        for name in names:
            files[rng.choice(chosen)] += "---\n" + removed(f"n{name}")
        repository.write_all(files)
        return names

    before = lay_out()
    branch(repository)
    after = lay_out()
    if seed % 2:
        repository.commit()
    found = [finding["locations"][0]["object"] for finding in repository.findings("--since", "main")]
    assert sorted(found) == sorted(f"PodDisruptionBudget/n{name}" for name in after - before)


@pytest.mark.parametrize("option", ["--since", "--upgrade-from"])
def test_the_tree_and_the_index_are_left_alone(renderers, option):
    branch(renderers.write_all(as_chart("widgets", install()), as_files("deploy", install("gadgets"))))
    renderers.append("widgets/templates/install.yaml", "---\n" + REMOVED)
    os.utime(renderers.root / "deploy/service.yaml", (1, 1))
    git_files = [path for path in (renderers.root / ".git").rglob("*") if path.is_file()]
    before = renderers.snapshot(), [path.read_bytes() for path in git_files]
    assert renderers.rules(option, "main") == ["api-removed"]
    assert (renderers.snapshot(), [path.read_bytes() for path in git_files]) == before


def test_a_shallow_clone_is_told_how_to_fetch_enough(plain):
    branch(plain).write("old.yaml", REMOVED)
    plain.commit()
    plain.git("clone", "--quiet", "--depth=1", f"file://{plain.root}", "../shallow")
    for fetch in ([], ["--depth=1", "origin", "main:refs/remotes/origin/main"]):
        plain.git("-C", "../shallow", "fetch", "--quiet", *fetch)
        done = plain.hooklint("--since", "origin/main", cwd="../shallow")
        assert done.returncode == 2 and "shallow" in done.stderr and "fetch-depth: 0" in done.stderr
        remedy = done.stderr.split("`")[1]
        shutil.copytree(plain.root.parent / "shallow", plain.root.parent / "deepened")
        plain.check("/bin/sh", "-c", f"cd ../deepened && {remedy}")
        assert plain.rules("--since", "origin/main", cwd="../deepened") == ["api-removed"]
        shutil.rmtree(plain.root.parent / "deepened")


@pytest.mark.parametrize("arguments, says", [
    (["--since", "nowhere"], "no commit, branch or tag"),
    (["--since=--output=written"], "no commit, branch or tag"),
    (["--since", "main", "-"], "standard input is not part of the repository"),
    (["--since", "main", "../home"], "../home is not part of the repository"),
    (["--since", "main", "--changed"], "cannot be used together"),
])
def test_what_cannot_be_compared_is_an_error(plain, arguments, says):
    done = branch(plain).hooklint(*arguments)
    assert done.returncode == 2 and says in done.stderr and "no problems" not in done.stdout
    assert not (plain.root / "written").exists()
