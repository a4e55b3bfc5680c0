"""A run that finds nothing changed prints its last report again. Any change at all must end that."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

from support.charts import CHART, SERVICE, VALUES, break_port, with_cert_manager
from support.layouts import as_kustomization, install
from support.repository import Repository

IGNORED = "generated/install.yaml"
OLD_API = "apiVersion: batch/v1beta1\nkind: CronJob\nmetadata: {name: old}\n"
SETTLING_SECONDS = 3.1


def edit_in_place(chart):
    """With the same size and time of modification."""
    before = (chart.root / SERVICE).stat()
    chart.edit(SERVICE, "webhook-servr", "webhook-servx")
    os.utime(chart.root / SERVICE, ns=(before.st_atime_ns, before.st_mtime_ns))


CHANGES = {
    "nothing": lambda chart: None,
    "a template": edit_in_place,
    "the values": lambda chart: chart.edit(VALUES, "webhook:\n  enabled: true", "webhook:\n  enabled: false"),
    "a new template": lambda chart: chart.write(f"{CHART}/templates/old.yaml", OLD_API),
    "a new folder": lambda chart: chart.write("deploy/jobs/old.yaml", OLD_API),
    "a deleted file": lambda chart: (chart.root / SERVICE).unlink(),
    "a configuration": lambda chart: chart.configure("fail-on: never\n"),
    "what git ignores": lambda chart: chart.write(".gitignore", "other/\n"),
    "what git tracks": lambda chart: chart.git("add", "--force", IGNORED),
    "the renderer": lambda chart: chart.wrap("helm", "exit 139"),
    "the environment": lambda chart: chart.env.update(PATH="/nonexistent"),
}


def prepare(folder):
    folder.mkdir()
    chart = with_cert_manager(Repository(folder).copy("chart-repository").provide("helm"))
    break_port(chart)
    chart.provide("kustomize").write_all(as_kustomization("gears", install("gears")))
    chart.write_all({".gitignore": "generated/\n", IGNORED: OLD_API}).commit()
    # The folder above is searched for files too, so it must not change.
    chart.cache.mkdir()
    return chart


def run(chart, *arguments):
    done = chart.hooklint(*arguments)
    return done.returncode, done.stdout, done.stderr


def forget_renders(chart):
    """A run that is not repeated then has to start Helm."""
    for entry in chart.cache.iterdir():
        if not entry.name.startswith("0" * 48):
            entry.unlink()
    chart.renders()


def outcome(chart, change):
    """Whether the second run repeats the first."""
    first = run(chart)
    forget_renders(chart)
    assert run(chart) == first and chart.renders() == []
    change(chart)
    second = run(chart)
    assert second == run(chart, "--no-cache")
    return second == first


def test_the_report_is_repeated_until_something_changes(tmp_path):
    charts = [prepare(tmp_path / str(number)) for number in range(len(CHANGES))]
    time.sleep(SETTLING_SECONDS)
    with ThreadPoolExecutor(2) as pool:
        repeats = dict(zip(CHANGES, pool.map(outcome, charts, CHANGES.values())))
    assert [name for name, is_same in repeats.items() if is_same] == ["nothing"]


def test_other_options_and_a_run_during_which_a_file_changed_are_not_repeated(tmp_path):
    chart = prepare(tmp_path / "first")
    time.sleep(SETTLING_SECONDS)
    assert (run(chart)[0], run(chart, "--fail-on", "never")[0]) == (1, 0)
    chart.wrap("helm", f'{(chart.bin / "helm").read_text().splitlines()[-1][5:]}; '
                       f'echo >>{chart.root / "README.md"}')
    time.sleep(SETTLING_SECONDS)
    run(chart)
    forget_renders(chart)
    assert run(chart)[0] == 1 and chart.renders()
