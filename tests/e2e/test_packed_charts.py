"""Charts as `helm package` leaves them, and charts that a kustomization inflates."""

import io
import shutil
import tarfile

import pytest

from support.charts import CHART, SERVICE, break_port, each_helm, make_port_a_value, with_cert_manager
from support.repository import places

ARCHIVE = "widgets-1.0.0.tgz"
CHART_YAML = b"apiVersion: v2\nname: widgets\nversion: 1.0.0\n"


def pack(chart):
    chart.check("helm", "package", CHART)
    shutil.rmtree(chart.root / CHART)


def write_archive(repository, files):
    with tarfile.open(repository.root / ARCHIVE, "w:gz", compresslevel=1) as archive:
        for name, content in {"widgets/Chart.yaml": CHART_YAML, **files}.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))


@each_helm
@pytest.mark.parametrize("arguments", [[], [ARCHIVE]], ids=["found", "named"])
def test_a_fault_is_shown_at_its_line_inside_the_archive(chart, folder, arguments):
    _, line = break_port(with_cert_manager(chart).provide("helm", folder))
    pack(chart)
    before = chart.snapshot()
    [finding] = chart.findings(*arguments)
    assert places(finding)[0] == (SERVICE.replace(CHART, ARCHIVE), line) and not finding["fixable"]
    assert chart.snapshot() == before


def test_it_is_varied_and_cached_like_a_folder(chart):
    make_port_a_value(with_cert_manager(chart))
    pack(chart)
    [finding] = chart.findings()
    assert finding["variation"] == "service.port=8443" and finding["command"].endswith(ARCHIVE)
    chart.renders()
    assert (chart.findings(), chart.renders()) == ([finding], [])


@pytest.mark.parametrize("files, cause", [
    (lambda: {"widgets/../../outside.yaml": b"a: b"}, "points outside the chart"),
    (lambda: {"/outside.yaml": b"a: b"}, "points outside the chart"),
    (lambda: {"widgets/Chart.yaml/inner": b""}, "a file and a folder with the same name"),
    (lambda: {"widgets/large": bytes(101 << 20)}, "limit of 100 MiB"),
    (lambda: {f"widgets/{number}": b"" for number in range(10000)}, "limit of 10000 entries"),
], ids=["parent", "absolute", "file and folder", "size", "entries"])
def test_an_archive_past_a_limit_is_refused_before_helm_starts(renderers, files, cause):
    write_archive(renderers, files())
    done = renderers.hooklint(ARCHIVE)
    assert done.returncode == 2 and ARCHIVE in done.stdout + done.stderr and cause in done.stdout + done.stderr
    assert renderers.renders() == []


def test_a_damaged_archive_is_named_and_the_rest_is_checked(chart):
    with_cert_manager(chart).check("helm", "package", CHART)
    chart.write(ARCHIVE, (chart.root / ARCHIVE).read_bytes()[:-200])
    break_port(chart)
    done = chart.hooklint(ARCHIVE, CHART)
    assert done.returncode == 2 and "corrupt" in done.stdout + done.stderr and "target-port-not-found" in done.stdout


def test_an_archive_that_is_not_a_chart_is_no_bundle(chart):
    with tarfile.open(chart.root / "sources.tgz", "w:gz") as archive:
        archive.add(chart.root / "README.md", "sources/README.md")
    assert [bundle["name"] for bundle in with_cert_manager(chart).bundles("--strict")] == [CHART]


def inflate(repository, entry):
    repository.write("kustomization.yaml", f"namespace: shop\nhelmCharts:\n  - {entry}\n")
    return with_cert_manager(repository).provide("kustomize")


def test_a_kustomization_inflates_a_chart_on_disk_with_its_values(chart):
    chart.edit(SERVICE, "webhook-server", '{{ .Values.portName | default "webhook-server" }}')
    inflate(chart, "{name: widgets, releaseName: blue, namespace: shop, valuesInline: {portName: https}}")
    before = chart.snapshot()
    [finding] = chart.findings()
    assert finding["rule"] == "target-port-not-found" and "blue-webhook" in finding["message"]
    assert chart.snapshot() == before


def test_a_chart_that_kustomize_would_pull_is_not_fetched(chart, listener):
    inflate(chart, f"{{name: gears, repo: '{listener.url}', version: 1.0.0}}")
    done = chart.hooklint("--strict")
    assert done.returncode != 0 and "gears" in done.stdout and not listener.was_called()
