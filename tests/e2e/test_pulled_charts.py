"""Charts that `helm pull` left in a --chart-dir supply dependencies and `helmCharts`, and hooklint fetches nothing."""

import functools
import http.server
import json
import shutil
import tarfile
import threading
import time

import pytest

from support.layouts import SERVICE, as_chart, install
from support.repository import places

WITHOUT_SERVICE, ITS_SERVICE = install(without=[SERVICE]), install(only=[SERVICE])
WRONG_SERVICE = ITS_SERVICE.replace("webhook-server", "webhook-servr")
PULLED = ("--chart-dir", "pulled")
SETTLING_SECONDS = 3.1


@pytest.fixture(name="helm", params=["default", "helm-4"], ids=["helm 3", "helm 4"])
def each_helm(request, repository):
    return repository.provide("helm", request.param).provide("kustomize")


def unpacked(repository, folder, version, text, name="parts"):
    repository.write_all(as_chart(folder, text))
    repository.write(f"{folder}/Chart.yaml", f"apiVersion: v2\nname: {name}\nversion: {version}\n")
    repository.write(f"{folder}/values.yaml", "{}\n")


def pack(repository, path, version, text=ITS_SERVICE, name="parts"):
    source = repository.home / "source"
    unpacked(repository, str(source), version, text, name)
    (repository.root / path).parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(repository.root / path, "w:gz") as archive:
        archive.add(source, name)


def depend(repository, *entries, folder="widgets"):
    listed = [{"name": "parts", "version": "1.0.0", "repository": "https://example.com", **entry} for entry in entries]
    repository.write_all(as_chart(folder, WITHOUT_SERVICE))
    repository.append(f"{folder}/Chart.yaml", f"dependencies: {json.dumps(listed)}\n")


def inflate(repository, entry):
    chart = {"name": "parts", "version": "1.0.0", "repo": "https://example.com", "releaseName": "parts", **entry}
    repository.write("app/install.yaml", WITHOUT_SERVICE)
    repository.write("app/kustomization.yaml", f"resources: [install.yaml]\nhelmCharts: [{json.dumps(chart)}]\n")


def use_as_dependency(repository, url="https://example.com", version="1.0.0"):
    depend(repository, {"repository": url, "version": version})


def use_in_kustomization(repository, url="https://example.com", version="1.0.0"):
    inflate(repository, {"repo": url, "version": version})


each_use = pytest.mark.parametrize("use", [use_as_dependency, use_in_kustomization])


def pulls(repository, *arguments):
    return json.loads(repository.hooklint("bundles", "--format", "json", *arguments).stdout)["pulls"]


def archive_used(repository, *arguments):
    """Each archive holds a fault, so the finding tells."""
    [finding] = repository.findings("--no-variations", *arguments)
    return places(finding)[0][0].removesuffix("/templates/install.yaml")


@pytest.fixture(name="server")
def chart_repository(tmp_path):
    folder = tmp_path / "served"
    folder.mkdir()
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@each_use
def test_the_printed_commands_fill_the_folder(helm, server, use):
    served, url = server
    pack(helm, served / "parts-1.4.0.tgz", "1.4.0")
    pack(helm, served / "parts-2.0.0.tgz", "2.0.0", WRONG_SERVICE)
    helm.check("helm", "repo", "index", served)
    use(helm, url, ">=1.0.0 <2")
    folder = "--chart-dir=-it's $(mine)\nand yours"
    assert helm.hooklint("--strict", folder).returncode == 2
    script = helm.hooklint("bundles", folder).stdout.split("\n\n")[-1]
    helm.with_system_programs().check("sh", "-ec", script, env={"no_proxy": "127.0.0.1"})
    assert helm.rules("--strict", folder) == [] and pulls(helm, folder) == []


@each_use
@pytest.mark.parametrize("form", ["archive", "folder"])
def test_a_pulled_chart_is_rendered_and_nothing_is_fetched_or_written(helm, listener, use, form):
    use(helm, listener.url)
    if form == "archive":
        pack(helm, "pulled/parts-1.0.0.tgz", "1.0.0", WRONG_SERVICE)
    else:
        unpacked(helm, "pulled/parts", "1.0.0", WRONG_SERVICE)
    before = helm.snapshot()
    [finding] = helm.findings("--strict", "--fix", *PULLED)
    assert finding["rule"] == "target-port-not-found"
    assert not listener.was_called() and helm.snapshot() == before


@each_use
def test_the_caches_notice_a_chart_that_arrives_or_changes(renderers, use):
    use(renderers)
    (renderers.root / "pulled").mkdir()
    renderers.cache.mkdir()
    time.sleep(SETTLING_SECONDS)
    assert renderers.hooklint("--strict", *PULLED).returncode == 2
    pack(renderers, "pulled/parts-1.0.0.tgz", "1.0.0")
    assert renderers.hooklint("--strict", *PULLED).returncode == 0
    renderers.renders()
    assert renderers.rules("--strict", *PULLED) == [] and renderers.renders() == []
    pack(renderers, "pulled/parts-1.0.0.tgz", "1.0.0", WRONG_SERVICE)
    assert renderers.hooklint("--strict", *PULLED).returncode == 1


VERSIONS = ["0.9.0", "1.2.0", "v1.10.0", "1.11.0-rc.1", "2.0.0+up3"]


@pytest.mark.parametrize("wanted, expected", [
    ("1.2.0", "1.2.0"), ("v1.2.0", "1.2.0"), ("1.10.0", "v1.10.0"), ("^1.0.0", "v1.10.0"), ("~1.2", "1.2.0"),
    (">=1.0.0-0 <2.0.0-0", "1.11.0-rc.1"), ("2.0.0+up3", "2.0.0+up3"), ("*", "2.0.0+up3"), ("0.x || 1.2.x", "1.2.0"),
])
def test_the_version_is_the_one_that_helm_pulls(helm, server, wanted, expected):
    served, url = server
    for version in VERSIONS:
        pack(helm, served / f"parts-{version}.tgz", version, WRONG_SERVICE)
    helm.check("helm", "repo", "index", served)
    depend(helm, {"version": wanted, "repository": url})
    assert archive_used(helm, "--chart-dir", str(served)) == f"{served}/parts-{expected}.tgz"
    helm.with_system_programs().check("sh", "-c", *pulls(helm), env={"no_proxy": "127.0.0.1"})
    assert [path.name for path in (helm.root / ".charts").iterdir()] == [f"parts-{expected}.tgz"]


@pytest.mark.parametrize("file", ["parts-1.0.0_up3.tgz", "latest-build.tgz"])
def test_an_archive_may_be_named_for_its_tag_or_by_its_repository(renderers, file):
    depend(renderers, {"version": "1.0.0+up3"})
    pack(renderers, f"pulled/{file}", "1.0.0+up3", WRONG_SERVICE)
    pack(renderers, "pulled/parts-extra-1.0.0+up3.tgz", "1.0.0+up3", name="parts-extra")
    assert archive_used(renderers, *PULLED) == f"pulled/{file}"


def test_the_lock_file_chooses_within_the_range(renderers):
    depend(renderers, {"version": "1.x"})
    renderers.write("widgets/Chart.lock", "dependencies: [{name: parts, version: 1.1.0}]\n")
    assert "--version 1.1.0 " in pulls(renderers)[0]
    for version in ("1.1.0", "1.2.0"):
        pack(renderers, f"pulled/parts-{version}.tgz", version, WRONG_SERVICE)
    assert archive_used(renderers, *PULLED) == "pulled/parts-1.1.0.tgz"


def test_aliases_may_ask_for_different_versions(helm):
    depend(helm, {"alias": "old"}, {"alias": "older"}, {"alias": "new", "version": "2.0.0"})
    pack(helm, "pulled/parts-1.0.0.tgz", "1.0.0", "# nothing\n")
    assert helm.hooklint("--strict", *PULLED).returncode == 2
    pack(helm, "pulled/parts-2.0.0.tgz", "2.0.0", WRONG_SERVICE)
    assert archive_used(helm, "--strict", *PULLED) == "pulled/parts-2.0.0.tgz"


def test_the_cache_of_helm_comes_after_the_folders(renderers):
    depend(renderers, {"version": "1.x"})
    renderers.env["XDG_CACHE_HOME"] = str(renderers.home / "caches")
    cached = renderers.check("helm", "env", "HELM_REPOSITORY_CACHE").strip() + "/parts-1.5.0.tgz"
    pack(renderers, cached, "1.5.0", WRONG_SERVICE)
    pack(renderers, "pulled/parts-1.0.0.tgz", "1.0.0", WRONG_SERVICE)
    assert archive_used(renderers, "widgets") == cached
    assert archive_used(renderers, "--chart-dir", "absent", *PULLED) == "pulled/parts-1.0.0.tgz"


def test_the_configuration_names_the_folder_and_it_is_not_searched(renderers):
    depend(renderers, {})
    pack(renderers, "pulled/parts-1.0.0.tgz", "1.0.0")
    pack(renderers, "pulled/other-1.0.0.tgz", "1.0.0", WITHOUT_SERVICE, "other")
    renderers.configure("chart-dir: pulled\n")
    assert [bundle["name"] for bundle in renderers.bundles("--strict")] == ["widgets"]
    assert renderers.findings("--strict", cwd="widgets") == []


def test_a_commit_that_changes_a_pulled_chart_is_checked_against_the_old_one(renderers):
    depend(renderers, {"version": "1.x"})
    pack(renderers, "pulled/parts-1.0.0.tgz", "1.0.0")
    renderers.commit()
    pack(renderers, "pulled/parts-1.1.0.tgz", "1.1.0", WRONG_SERVICE)
    renderers.git("add", "--all")
    assert renderers.rules("--changed", *PULLED) == ["target-port-not-found"]
    assert renderers.rules("--since", "HEAD", *PULLED) == ["target-port-not-found"]


@each_use
def test_a_damaged_archive_is_named_and_is_to_be_pulled_again(renderers, use):
    use(renderers)
    renderers.write("pulled/parts-1.0.0.tgz", "<html>")
    done = renderers.hooklint("--strict", *PULLED)
    assert done.returncode == 2 and "pulled/parts-1.0.0.tgz was not used: it is corrupt" in done.stdout + done.stderr
    assert len(pulls(renderers, *PULLED)) == 1


def test_a_file_is_not_a_chart_folder(plain):
    plain.write("pulled", "")
    done = plain.hooklint(*PULLED)
    assert done.returncode == 2 and "cannot read the chart folder pulled" in done.stderr


def test_each_command_is_printed_once_and_needs_no_renderer(repository):
    depend(repository, {}, {"name": "local", "repository": "file://../absent"}, {"name": "own", "repository": ""})
    depend(repository, {}, {"name": "db", "repository": "@stable"}, folder="gears")
    inflate(repository, {"name": "mesh", "repo": "oci://example.com/charts/"})
    (repository.root / "pulled").mkdir()
    assert sorted(pulls(repository, *PULLED)) == [
        "helm pull oci://example.com/charts/mesh --version 1.0.0 --destination pulled",
        "helm pull parts --repo https://example.com --version 1.0.0 --destination pulled",
        "helm pull stable/db --version 1.0.0 --destination pulled",
    ]
    assert "then add --chart-dir .charts:\nmkdir -p .charts && helm pull" in repository.hooklint("bundles").stdout


@pytest.mark.parametrize("url", [
    "https://me:hunter2@example.com/c", "oci://me:hunter2@example.com/c", "https://example.com/c?token=hunter2",
    "https://me:hun/ter2@example.com/c", "https://hunter2@example.com/c", "me:hunter2@example.com/c",
])
def test_a_command_holds_no_credentials(repository, url):
    use_as_dependency(repository, url)
    [command] = pulls(repository)
    assert "ter2" not in command and "example.com/c" in command


@pytest.mark.parametrize("shell", ["sh", "bash"])
@pytest.mark.parametrize("text", ["-x", "a'; echo b '", "$(echo a) `echo b` !! *", "-a\nb\r\x1b[0m%s\\", "\u202eab"])
def test_a_shell_hands_each_text_to_helm_as_it_is(repository, shell, text):
    inflate(repository, {"name": text, "version": text, "repo": text})
    repository.wrap("helm", 'printf "%s|" "$@" >"$HOME/arguments"')
    [command] = pulls(repository)
    assert command.isascii() and command.isprintable() and command in repository.hooklint("bundles").stdout
    repository.with_system_programs().check(shutil.which(shell), "-c", command)
    options = f"--repo|{text}|--version|{text}|--destination|.charts|"
    expected = f"pull|{options}--|{text}|" if text.startswith("-") else f"pull|{text}|{options}"
    assert (repository.home / "arguments").read_bytes().decode() == expected
