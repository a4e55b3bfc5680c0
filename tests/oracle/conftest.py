"""One cluster for each way of routing, started when a test first needs it."""

import pytest

from oracle.sandbox import Sandbox


@pytest.fixture(scope="package")
def try_in_cluster(tmp_path_factory):
    sandboxes, outcomes = {}, {}

    def run(trial):
        if trial.routing not in sandboxes:
            sandboxes[trial.routing] = Sandbox(tmp_path_factory.mktemp("cluster"), trial.routing)
        key = repr(trial)
        if key not in outcomes:
            outcomes[key] = sandboxes[trial.routing].run(trial)
        return outcomes[key]

    yield run
    for sandbox in sandboxes.values():
        sandbox.close()


@pytest.fixture
def show(capsys):
    """Prints a line that is seen even when the test passes."""
    def show_line(line):
        with capsys.disabled():
            print(f"\n{line}")

    return show_line
