"""Runs the binary in a harsh place: under resource limits, without root's rights, or with a system call sabotaged."""

import ctypes
import os
import resource
import shutil
import subprocess
from pathlib import Path

from support.cli import SANITIZERS
from support.programs import HOOKLINT, missing

SANITIZED = bool(os.environ.get("HOOKLINT_SANITIZED"))
_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH = 24, 1, 2


def confined(*arguments, memory_mib=256, cpu_seconds=10, file_bytes=None, env=None, **options):
    """A run that passes its cap on CPU time dies of a signal; one that passes its cap on memory says so."""
    prctl = ctypes.CDLL(None).prctl

    def confine():
        limits = {resource.RLIMIT_CPU: cpu_seconds * (10 if SANITIZED else 1), resource.RLIMIT_CORE: 0}
        if not SANITIZED:  # a sanitizer reserves terabytes of address space
            limits[resource.RLIMIT_AS] = memory_mib << 20
        if file_bytes is not None:
            limits[resource.RLIMIT_FSIZE] = file_bytes
        for name, limit in limits.items():
            resource.setrlimit(name, (limit, limit))
        for capability in (_CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH):  # so that permissions bind root too
            prctl(_PR_CAPBSET_DROP, capability, 0, 0, 0)

    sanitizers = {**SANITIZERS, "ASAN_OPTIONS": SANITIZERS["ASAN_OPTIONS"] + ":verify_asan_link_order=0"}
    done = subprocess.run(
        [HOOKLINT, "--jobs", "1", *map(str, arguments)],
        env={**os.environ, **sanitizers, **(env or {})},
        preexec_fn=confine,
        timeout=600,
        check=False,
        **{"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
    )
    done.stdout, done.stderr = (done.stdout or b"").decode(), done.stderr.decode()
    return done


def build_saboteur(folder):
    """The library of saboteur.c, for LD_PRELOAD."""
    compiler = shutil.which("cc") or shutil.which("clang") or missing("cc")
    library = folder / "saboteur.so"
    subprocess.run([compiler, "-shared", "-fPIC", "-o", library, Path(__file__).with_name("saboteur.c")], check=True)
    return str(library)
