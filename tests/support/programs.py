"""Finds the binary under test and the real programs that tests drive."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
HOOKLINT = Path(os.environ.get("HOOKLINT", ROOT / "build" / "hooklint")).resolve()
_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
PROGRAMS = Path(os.environ.get("HOOKLINT_TEST_PROGRAMS", _CACHE / "hooklint-test-programs"))


def missing(what):
    """Skips the test by name, except in CI, which skips nothing."""
    if os.environ.get("HOOKLINT_NO_SKIPS"):
        pytest.fail(f"{what} is missing")
    pytest.skip(f"{what} is missing")


def require(name, folder="default"):
    """A program from one of the folders of scripts/install-test-programs. PATH stands in for the default one."""
    installed = PROGRAMS / folder / "bin" / name
    if installed.exists():
        return installed
    on_path = shutil.which(name) if folder == "default" else None
    if not on_path:
        missing(name if folder == "default" else f"{name} ({folder})")
    return Path(on_path)
