"""Runs the binary as a user would."""

import json
import os
import subprocess

from support.programs import HOOKLINT

# A sanitizer's report must not pass for "exit 1: findings".
SANITIZERS = {name: "exitcode=99:halt_on_error=1" for name in ("ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS")}
# TSan would read the whole haystack at each search, which makes a long file quadratic.
SANITIZERS["TSAN_OPTIONS"] += ":intercept_memmem=0"


def hooklint(*arguments, cwd=None, stdin="", env=None):
    done = subprocess.run(
        [HOOKLINT, *map(str, arguments)],
        cwd=cwd,
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        env={**os.environ, **SANITIZERS, **(env or {})},
        capture_output=True,
        timeout=300,
        check=False,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode(errors="replace")
    assert done.returncode in (0, 1, 2), done.stderr
    return done


def findings(*arguments, notes=False, **options):
    """The findings of a run that did not fail."""
    done = hooklint("--format", "json", *arguments, **options)
    assert done.returncode != 2, done.stderr
    return [finding for finding in json.loads(done.stdout)["findings"] if notes or finding["level"] != "note"]
