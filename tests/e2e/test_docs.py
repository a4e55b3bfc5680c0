"""The docs show real output, and their links lead somewhere. HOOKLINT_UPDATE=1 rewrites the output that they show."""

import os
import re
import shutil
import subprocess
from urllib.parse import unquote

import pytest

from support.cli import SANITIZERS
from support.manual import assert_sessions_are_real
from support.programs import HOOKLINT, PROGRAMS, ROOT, missing

MANUAL = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
EXAMPLE = re.compile(r"^(?P<fence>`{3,})console\n(?P<session>\$ hooklint\b.*?)^(?P=fence)$", re.MULTILINE | re.DOTALL)
FENCED = re.compile(r"^ *(`{3,}).*?^ *\1$", re.MULTILINE | re.DOTALL)


def name_of(page):
    return str(page.relative_to(ROOT))


@pytest.fixture
def replay(tmp_path):
    """Runs a session's commands at the root of a copy of the project, since an example may write files."""
    left_out = shutil.ignore_patterns(".*_cache", ".git", "__pycache__", "build", "build-*")
    root = shutil.copytree(ROOT, tmp_path / "root", ignore=left_out)
    (root / ".git").mkdir()
    (tmp_path / "hooklint").symlink_to(HOOKLINT)
    path = os.pathsep.join([str(tmp_path), str(PROGRAMS / "default" / "bin"), os.environ["PATH"]])
    environment = {"PATH": path, "HOME": str(tmp_path), **SANITIZERS}

    def run(command):
        done = subprocess.run(["bash", "-c", command], cwd=root, env=environment, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", timeout=300)
        for renderer in ("helm", "kustomize"):
            if renderer in done.stdout and "PATH" in done.stdout and not shutil.which(renderer, path=path):
                missing(renderer)
        assert done.returncode in (0, 1, 2), done.stdout
        return done.stdout

    return run


# Each guide has a repository of its own, in test_guides.py.
@pytest.mark.parametrize("name", [name_of(page) for page in MANUAL
                                  if EXAMPLE.search(page.read_text()) and not page.name.startswith("guide-")])
def test_examples_show_what_hooklint_prints(name, replay):
    assert_sessions_are_real(name, EXAMPLE, replay)


def test_the_readme_has_an_example():
    assert EXAMPLE.search((ROOT / "README.md").read_text())


def prose(page):
    return FENCED.sub("", page.read_text())


def anchors(page):
    """As GitHub makes them of headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = unquote(link).partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or target.suffix != ".md" or anchor in anchors(target))


def test_relative_links_resolve():
    links = [(page, link) for page in [*MANUAL, *sorted(ROOT.glob("rules/*.md"))]
             for link in re.findall(r"\]\(([^\s):]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))]
    assert links
    assert [f"{name_of(page)}: {link}" for page, link in links if not resolves(page, link)] == []
