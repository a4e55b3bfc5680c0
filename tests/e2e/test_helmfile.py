"""The plain releases of a helmfile are checked, and the rest is named. Nothing that the file names is run."""

import pytest
from support.gitops import chart, deny_all, first_place, pull, unchecked

FILE = "helmfile.yaml"
RELEASE = "releases:\n- name: widgets\n  namespace: widgets\n  chart: ./chart\n"


@pytest.fixture
def helmfile(renderers):
    return renderers.write_all(chart(), {"other.yaml": deny_all("other")})


@pytest.mark.parametrize("path", [FILE, "helmfile.yaml.gotmpl"])
@pytest.mark.parametrize("values", ["values:\n  - port: lost", "set:\n  - {name: port, value: lost}"])
def test_a_value_of_a_release_is_the_first_place(helmfile, path, values):
    helmfile.write(path, f"{RELEASE}  {values}\n")
    for arguments in ([], [path]):
        [finding] = helmfile.findings(*arguments)
        assert (finding["rule"], first_place(finding)) == ("target-port-not-found", helmfile.place(path, "lost"))


@pytest.mark.parametrize("address, command", [
    ("url: 'https://charts.example.com'", "helm pull widgets --repo https://charts.example.com --version 1.0.0"),
    ("url: charts.example.com/all, oci: true", "helm pull oci://charts.example.com/all/widgets --version 1.0.0"),
])
def test_a_chart_of_a_repository_comes_from_the_pulled_ones(helmfile, address, command):
    helmfile.write(FILE, f"repositories: [{{name: mine, {address}}}]\n" + RELEASE.replace("./chart", "mine/widgets")
                   + "  version: 1.0.0\n  values: [{port: lost}]\n")
    assert command in helmfile.hooklint("bundles").stdout
    assert helmfile.rules("--no-variations", *pull(helmfile)) == ["target-port-not-found"]


@pytest.mark.parametrize("files", [
    {FILE: "helmfiles: [parts/*.yaml]\n", "parts/a.yaml": None, "parts/b.yaml": ""},
    {"helmfile.d/a.yaml": None, "helmfile.d/b.yaml": ""},
])
def test_the_releases_of_several_files_are_one_cluster(helmfile, files):
    policy = "releases: [{name: platform, namespace: widgets, chart: ../platform}]\n"
    for path, text in files.items():
        helmfile.write(path, RELEASE.replace("./chart", "../chart") if text is None else text or policy)
    helmfile.write("platform/deny.yaml", deny_all())
    assert helmfile.rules() == ["network-policy-blocks"]


@pytest.mark.parametrize("text, reason", [
    (RELEASE + "{{ if .Values.more }}\n- name: more\n{{ end }}\n", "it is a template"),
    (RELEASE + "  version: {{ .Values.version }}\n", "it is a template"),
    (RELEASE.replace("./chart", "'{{ .Values.chart }}'"), "a template names its chart"),
    (RELEASE + "  condition: widgets.enabled\n", "`condition`"),
    (RELEASE + "  values: [a\n", "does not parse"),
    ("helmfiles: ['git::https://git.example.com/all.git@helmfile.yaml']\n", "only helmfile"),
])
def test_what_only_helmfile_can_work_out_is_named(helmfile, text, reason):
    helmfile.write(FILE, text)
    [given] = unchecked(helmfile.report("--no-variations")).values()
    assert reason in given
    assert helmfile.hooklint("--strict", "--no-variations").returncode == 2


@pytest.mark.parametrize("values", ["values: [port.yaml.gotmpl]", "secrets: [port.yaml]", "values: [absent.yaml]"])
def test_values_that_only_helmfile_can_read_are_unknown(helmfile, values):
    helmfile.write_all(chart(port="lost"), {FILE: f"{RELEASE}  {values}\n", "port.yaml": "port: MARKER\n",
                                            "port.yaml.gotmpl": "port: {{ .Values.port }}\n"})
    done = helmfile.hooklint()
    assert done.returncode == 0 and "are unknown" in done.stdout and "MARKER" not in done.stdout


def test_a_release_that_is_not_installed_is_not_checked(helmfile):
    helmfile.write(FILE, RELEASE + "  installed: false\n  values: [{port: lost}]\n")
    assert helmfile.findings("--no-variations") == []


def test_no_program_that_the_file_names_is_run(helmfile):
    for name in ("helmfile", "named"):
        helmfile.wrap(name, "")
    helmfile.write(FILE, "helmBinary: named\nhooks: [{events: [prepare], command: named}]\n" + RELEASE
                   + "  hooks: [{events: [prepare], command: named}]\n  values: [{extra: 'ref+exec://named'}]\n")
    helmfile.report()
    assert {line.split()[0] for line in helmfile.renders()} == {"helm"}
