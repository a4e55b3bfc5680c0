"""The build refuses a wrong page, and the walk-through of docs/architecture.md gives a rule that works."""

import os
import re
import shutil
import subprocess

import pytest
import yaml

from support.cases import Run
from support.programs import HOOKLINT, ROOT, require

SECTION = re.search(r"^## Adding a rule\n(.*?)^## Adding", (ROOT / "docs/architecture.md").read_text(), re.M | re.S)[1]
FILES = {path: text for path, _, text in re.findall(r"`(\S+)`:\n\n(`{3,})\w+\n(.*?)^\2$", SECTION, re.M | re.S)}
RULE = "service-public"
PAGE = FILES[f"rules/{RULE}.md"]


def run(*command, **options):
    return subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          timeout=1200, **options)


def configure_with(folder, page, name=RULE):
    """Runs only the part of the build that reads the pages."""
    (folder / "rules").mkdir()
    (folder / "rules" / f"{name}.md").write_text(page)
    (folder / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.21)\nproject(pages NONE)\nset(generated ${PROJECT_BINARY_DIR})\n"
        f'include("{ROOT}/cmake/Rules.cmake")\n')
    return run(require("cmake"), "-S", folder, "-B", folder / "build")


@pytest.mark.parametrize("old, new, message", [
    *((f"{key}: .*\n", "", f"the front matter has no `{key}`") for key in "topic level link proof summary".split()),
    ("level: ", "severity: ", "unknown key `severity`; the keys are: topic, level, link, proof, summary"),
    ("level: ", "level: note\nlevel: ", "`level` is set twice"),
    ("level: ", "level ", "`level warning` is not of the form `key: value`"),
    ("topic: .*", "topic: routes", "unknown topic `routes`; use one of: availability, "),
    ("level: .*", "level: Error", "unknown level `Error`; use one of: error, warning, note, off"),
    ("link: .*", "link: services", "unknown link `services`; use one of: none, object, "),
    ("proof: .*", "proof: tests", "unknown proof `tests`; use one of: api-server, source"),
    ("summary: .*", "summary:", "`summary` is empty"),
    ("summary: .*", "summary:   ", "`summary` is empty"),
    ("summary: .*", 'summary: A "public" Service', "`summary` must not contain a double quote or a backslash"),
    (f"# {RULE}", f"# {RULE}s", f"the title after the front matter must be `# {RULE}`"),
    ("---\n", "", "the page must start with front matter"),
    ("\n---\n", "\n", "the page must start with front matter"),
])
def test_build_refuses_wrong_front_matter(old, new, message, tmp_path):
    done = configure_with(tmp_path, re.sub(old, new, PAGE, count=1))
    assert done.returncode != 0 and f"rules/{RULE}.md: {message}" in done.stdout, done.stdout


def test_build_refuses_a_file_that_is_not_named_like_a_rule(tmp_path):
    done = configure_with(tmp_path, PAGE, "README")
    assert done.returncode != 0 and "rules/README.md: the file name is the rule's id" in done.stdout, done.stdout


def test_build_accepts_windows_line_ends_and_any_punctuation(tmp_path):
    summary = "A Service: public; [see ${this} @that@"
    done = configure_with(tmp_path, re.sub("summary: .*", f"summary: {summary}", PAGE).replace("\n", "\r\n"))
    assert done.returncode == 0, done.stdout
    assert f'"{summary}", STEP_SERVICE' in (tmp_path / "build" / "rule_table.c").read_text()


def reuse_built_objects(project):
    """Replaces each source by the object that the binary under test was linked from, and returns the options that it
    was built with. A release build is not reused: optimising it at link time costs more than a new build."""
    cache = HOOKLINT.parent / "CMakeCache.txt"
    if not cache.exists() or "CMAKE_BUILD_TYPE:STRING=Debug" not in cache.read_text():
        return []
    with (project / "CMakeLists.txt").open("a") as build:
        for source in sorted(project.glob("src/**/*.c")):
            built = HOOKLINT.parent / "CMakeFiles/hooklint_core.dir" / f"{source.relative_to(project)}.o"
            if built.exists():
                source.unlink()
                build.write(f'target_sources(hooklint_core PRIVATE "{built}")\n')
    options = re.findall(r"^(?:CMAKE_C_COMPILER|HOOKLINT_\w+):.*", cache.read_text(), re.M)
    return [f"-D{option}" for option in options]


@pytest.mark.slow
def test_walk_through_gives_a_rule_that_reports_and_shows_in_graph(tmp_path):
    project, build = tmp_path / "project", tmp_path / "build"
    for folder in ("cmake", "rules", "schemas", "src"):
        shutil.copytree(ROOT / folder, project / folder)
    shutil.copy(ROOT / "CMakeLists.txt", project)
    options = [*reuse_built_objects(project), "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_C_FLAGS_DEBUG=-O0"]
    for path, text in FILES.items():
        (project / path).parent.mkdir(parents=True, exist_ok=True)
        (project / path).write_text(text)
    cmake = require("cmake")
    for step in (["-S", project, "-B", build, *options, "-DBUILD_TESTING=OFF", "-DHOOKLINT_WERROR=ON"],
                 ["--build", build, "--parallel", os.cpu_count()]):
        done = run(cmake, *step)
        assert done.returncode == 0, done.stdout

    def output(case, *command):
        written = Run(case, tmp_path / case["level"])
        return run(build / "hooklint", *command, *written.arguments, **written.options).stdout

    firing, quiet = yaml.safe_load(FILES[f"testdata/{RULE}/cases.yaml"])
    assert f"{firing['level']}[{RULE}]" in output(firing)
    marked_step = re.search(r"^```text\n(.*?)^```", SECTION, re.M | re.S)[1]
    graph = output(firing, "graph")
    assert [line for line in marked_step.splitlines() if line.strip() not in graph] == [], graph
    assert RULE in marked_step and RULE not in output(quiet) + output(quiet, "graph")
    assert "How to fix it" in run(build / "hooklint", "explain", RULE).stdout
