"""Every command of the README and the guides is run. HOOKLINT_UPDATE=1 rewrites the output that the guides show."""

import functools
import http.server
import re
import shlex
import threading

import pytest
from support import gitops
from support.charts import SERVICE, make_port_a_value, with_cert_manager
from support.manual import assert_sessions_are_real, block_with, blocks
from support.programs import ROOT, require

SESSION = re.compile(r"^(?P<fence>`{3,})console\n(?P<session>.*?)^(?P=fence)$", re.MULTILINE | re.DOTALL)
FAILURE = ('Internal error occurred: failed calling webhook "validate.widgets.example.com": failed to call webhook: '
           'Post "https://widgets-webhook.widgets.svc:443/validate?timeout=10s": '
           'no endpoints available for service "widgets-webhook"\n')


def follow(name, repository):
    def run(command):
        done = repository.run("bash", "-c", command)
        assert done.returncode in ((0, 1) if command.startswith("hooklint") else (0,)), done.stdout
        return done.stdout

    repository.with_system_programs()
    assert_sessions_are_real(name, SESSION, run)
    assert "\nexit code 0\n" in (ROOT / name).read_text()


@pytest.fixture
def released_chart(chart):
    """It has a tag and a remote branch, and since then a wrong port name and a value that only one end follows."""
    with_cert_manager(chart).commit()
    chart.git("tag", "v1.4.0")
    chart.git("update-ref", "refs/remotes/origin/main", "HEAD")
    chart.edit(SERVICE, "webhook-server", "webhook-servr")
    make_port_a_value(chart)
    return chart


@pytest.fixture
def chart_server(tmp_path):
    """A Helm repository on loopback."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "pulled")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_the_guide_for_authors_ends_green(released_chart):
    follow("docs/guide-authors.md", released_chart)


def test_the_guide_for_installers_ends_green(renderers, chart_server):
    gitops.pull(renderers.copy("gitops-repository"))
    renderers.check(require("helm"), "repo", "index", "../pulled")
    # The real Helm pulls, from our server in place of the one in the example.
    renderers.wrap("helm", f'[ "$1" = pull ] && set -- "$@" --repo {chart_server}\n'
                           f'exec {shlex.quote(str(require("helm")))} "$@"')
    renderers.write("failure.log", FAILURE)
    follow("docs/guide-installers.md", renderers)


def test_the_readmes_ways_to_use_it_find_the_fault_and_the_last_fixes_it(released_chart):
    released_chart.with_system_programs().write("failure.log", FAILURE.replace("validate.widgets", "widgets"))
    *finders, fixer = block_with("README.md", "sh", "hooklint --fix").splitlines()
    for command in finders:
        done = released_chart.run("bash", "-c", command)
        shown = released_chart.read("hooklint.sarif") if "sarif" in command else done.stdout
        assert done.returncode == 1 and "target-port-not-found" in shown, f"{command}\n{done.stdout}"
    released_chart.run("bash", "-c", fixer)
    assert "target-port-not-found" not in released_chart.rules()


def test_the_readme_has_no_other_commands_than_those_that_something_runs():
    runners = {"cmake --install": "tests/e2e/test_packages.py", "hooklint --fix": "tests/e2e/test_guides.py",
               "> dump.yaml": "tests/oracle/test_dump_command.py", "scripts/demo": ".ci/run"}
    assert [block_with("README.md", "sh", text) for text in runners] == blocks("README.md", "sh")
    assert [path for text, path in runners.items() if text not in (ROOT / path).read_text()] == []
    scripts = [line.split()[0] for line in block_with("README.md", "sh", "scripts/demo").splitlines()]
    assert [script for script in scripts if f") {script}" not in (ROOT / ".ci/run").read_text()] == []
