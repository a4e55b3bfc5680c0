"""The hooks of .pre-commit-hooks.yaml, run by the real pre-commit from a real `git commit`."""

import shutil

import pytest

from support.manual import block_with
from support.programs import ROOT, require
from support.repository import Repository

TEMPLATE = "charts/widgets/templates/service.yaml"


@pytest.fixture(scope="module")
def hooks(tmp_path_factory):
    """The working tree as a git repository, so that uncommitted work is tested too."""
    source = Repository(tmp_path_factory.mktemp("hooks"))
    for folder in ("cmake", "rules", "schemas", "scripts", "src"):
        shutil.copytree(ROOT / folder, source.root / folder)
    for file in ("CMakeLists.txt", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / file, source.root)
    source.commit()
    return source


def adopt(repository, hooks, hook="hooklint-system"):
    revision = hooks.git("rev-parse", "HEAD").strip()
    snippet = block_with("README.md", "yaml", "repos:").replace("id: hooklint", f"id: {hook}")
    repository.with_system_programs().write(
        ".pre-commit-config.yaml", snippet.replace("REV", revision).replace("URL", hooks.root.as_uri()))
    assert repository.commit().returncode == 0
    repository.check(require("pre-commit"), "install")
    return repository


def refused(repository):
    """What the hook printed as it refused to commit the working tree."""
    head = repository.git("rev-parse", "HEAD")
    done = repository.commit()
    assert done.returncode == 1 and repository.git("rev-parse", "HEAD") == head, done.stdout
    return done.stdout


def at(place):
    return "{}:{}:".format(*place)


def test_a_break_in_a_chart_is_refused_and_its_repair_accepted(chart, hooks):
    broken = adopt(chart, hooks).edit(TEMPLATE, "webhook-server", "wrong")
    assert at(broken) in refused(chart)
    chart.edit(TEMPLATE, "wrong", "9443")
    assert chart.commit().returncode == 0


def test_a_break_in_an_overlay_is_refused_and_only_that_overlay_is_rendered(operator, hooks):
    broken = adopt(operator, hooks).edit("config/overlays/production/service.yaml", ": manager", ": managr")
    assert at(broken) in refused(operator)
    assert len(operator.renders()) == 1


@pytest.mark.parametrize(
    "kind, path, rule",
    [
        ("plain", "deploy/service.yaml", "service-not-found"),
        ("chart", TEMPLATE, "service-not-found"),
        ("operator", "config/webhook/service.yaml", "render-error"),
    ],
)
def test_deleting_the_file_of_a_service_is_refused(request, hooks, kind, path, rule):
    repository = adopt(request.getfixturevalue(kind), hooks)
    repository.git("rm", path)
    assert f"[{rule}]" in refused(repository)


def test_many_changed_files_lint_their_bundle_once(chart, hooks):
    adopt(chart, hooks).edit(TEMPLATE, "webhook-server", "wrong")
    for number in range(40):
        chart.write(f"charts/widgets/templates/_{number}.tpl", "")
    assert refused(chart).count("error[target-port-not-found]") == 1
    renders = chart.renders()
    assert renders and len(renders) == len(set(renders))


def test_a_commit_that_touches_no_bundle_starts_no_renderer(chart, operator, hooks):
    chart.edit(TEMPLATE, "webhook-server", "wrong")
    adopt(chart, hooks).write("main.go", "package main\n")
    chart.append("README.md", "More words.\n")
    assert chart.commit().returncode == 0
    assert chart.commit("--allow-empty").returncode == 0
    assert chart.renders() == []


def test_what_is_staged_is_judged_and_not_the_working_tree(plain, hooks):
    adopt(plain, hooks).edit("deploy/service.yaml", "webhook-server", "wrong")
    plain.git("add", "--all")
    plain.edit("deploy/service.yaml", "wrong", "webhook-server")
    assert "target-port-not-found" in plain.run("git", "commit", "--message=Change").stdout


@pytest.mark.parametrize("staged", ["", "More words.\n"], ids=["clean tree", "another file staged"])
def test_all_files_lints_everything(chart, operator, hooks, staged):
    breaks = [chart.edit(path, "webhook-server", "wrong") for path in (TEMPLATE, "config/webhook/service.yaml")]
    adopt(chart, hooks).append("README.md", staged)
    chart.git("add", "--all")
    done = chart.run(require("pre-commit"), "run", "--all-files")
    assert done.returncode == 1 and all(at(place) in done.stdout for place in breaks), done.stdout


def test_a_range_of_commits_lints_what_it_touches(chart, plain, hooks):
    chart.edit(TEMPLATE, "webhook-server", "wrong")
    broken = adopt(plain, hooks).edit("deploy/service.yaml", "webhook-server", "wrong")
    plain.commit("--no-verify")
    done = plain.run(require("pre-commit"), "run", "--from-ref", "HEAD~", "--to-ref", "HEAD")
    assert done.returncode == 1 and at(broken) in done.stdout and TEMPLATE not in done.stdout


def test_a_range_without_a_merge_base_lints_what_differs_between_its_ends(chart, plain, hooks):
    chart.edit(TEMPLATE, "webhook-server", "wrong")
    start = adopt(plain, hooks).git("rev-parse", "HEAD").strip()
    plain.git("checkout", "--quiet", "--orphan", "unrelated")
    broken = plain.edit("deploy/service.yaml", "webhook-server", "wrong")
    plain.commit("--no-verify")
    done = plain.run(require("pre-commit"), "run", "--from-ref", start, "--to-ref", "HEAD")
    assert done.returncode == 1 and at(broken) in done.stdout and TEMPLATE not in done.stdout, done.stdout


def test_a_commit_runs_the_hook_once_whichever_git_hooks_are_installed(plain, hooks):
    others = ("prepare-commit-msg", "commit-msg", "post-commit", "post-checkout")
    adopt(plain, hooks).check(require("pre-commit"), "install", *(f"--hook-type={name}" for name in others))
    plain.append("deploy/service.yaml", "# A comment.\n")
    done = plain.commit()
    assert done.returncode == 0 and done.stdout.count("hooklint..") == 1, done.stdout
    assert "hooklint.." not in plain.run("git", "checkout", "-b", "other").stdout


def test_a_push_of_a_break_is_refused(plain, hooks, tmp_path_factory):
    remote = tmp_path_factory.mktemp("remote")
    adopt(plain, hooks).check(require("pre-commit"), "install", "--hook-type=pre-push")
    plain.git("init", "--quiet", "--bare", remote)
    plain.git("push", remote, "HEAD:refs/heads/main")
    broken = plain.edit("deploy/service.yaml", "webhook-server", "wrong")
    plain.commit("--no-verify")
    done = plain.run("git", "push", remote, "HEAD:refs/heads/main")
    assert done.returncode == 1 and at(broken) in done.stdout, done.stdout


def test_a_changed_configuration_lints_everything(plain, hooks):
    plain.edit("deploy/service.yaml", "webhook-server", "wrong")
    plain.configure("rules: {target-port-not-found: 'off'}\n")
    adopt(plain, hooks).configure("")
    assert "target-port-not-found" in refused(plain)


def test_the_building_hook_names_the_packages_that_it_lacks(plain, hooks):
    adopt(plain, hooks, "hooklint").env.update(PKG_CONFIG_LIBDIR=str(plain.home), PKG_CONFIG_PATH="")
    plain.append("deploy/service.yaml", "# A comment.\n")
    output = refused(plain)
    assert "lacks: yaml-0.1" in output and "libyaml-dev" in output and "hooklint-system" in output


def test_on_macos_the_building_hook_looks_in_homebrews_keg_only_folders(plain):
    keg = "homebrew/opt/libarchive/lib/pkgconfig"
    plain.write(f"{keg}/libarchive.pc", "Name: libarchive\nDescription: A stub\nVersion: 3\n")
    plain.wrap("uname", "echo Darwin").wrap("brew", f"echo '{plain.root}/homebrew'").with_system_programs()
    done = plain.run(ROOT / "scripts/build-once", env={"PKG_CONFIG_LIBDIR": str(plain.home), "PKG_CONFIG_PATH": ""})
    assert done.returncode == 2
    assert "lacks: yaml-0.1 libfyaml libcmark libcrypto\n" in done.stdout and "brew install" in done.stdout


@pytest.mark.slow
def test_the_building_hook_builds_once_outside_the_tree_and_lints(plain, hooks):
    (plain.bin / "hooklint").unlink()
    broken = adopt(plain, hooks, "hooklint").edit("deploy/service.yaml", "webhook-server", "wrong")
    before = plain.snapshot()
    first, second = refused(plain), refused(plain)
    assert at(broken) in first and "hooklint: building" in first
    assert at(broken) in second and "hooklint: building" not in second
    assert plain.snapshot() == before
