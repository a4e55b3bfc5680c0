"""What hooklint starts stays off the network, and an interruption leaves nothing behind."""

import os
import platform
import select
import shutil
import signal
import subprocess
import sys

import pytest

from support.cli import SANITIZERS
from support.confined import build_saboteur, confined
from support.faulty import WORKING
from support.programs import HOOKLINT, missing

SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]
PATIENCE_SECONDS = 120


class Build:
    """A run with a stand-in for kustomize. That fills its temporary folder, says that it has started, and waits for a
    program of its own, which reads the pipe `release`. Both hold the pipe `alive` open."""

    def __init__(self, repository, overlays=1):
        self.repository, self.overlays = repository, overlays
        self.temporary, alive, self.release = (repository.home / name for name in ("tmp", "alive", "release"))
        self.temporary.mkdir()
        os.mkfifo(alive)
        os.mkfifo(self.release)
        self.alive = os.open(alive, os.O_RDONLY | os.O_NONBLOCK)
        for number in range(overlays):
            repository.write(f"{number}/kustomization.yaml", "resources: [install.yaml]\n")
            repository.write(f"{number}/install.yaml", WORKING)
        repository.with_system_programs().wrap("kustomize", f"""
            for folder in "$TMPDIR"/*; do mkdir -p "$folder/a/b"; ln -sn {repository.root} "$folder/a/b/link"; done
            exec 3>{alive}
            (printf . >&3; cat {self.release}) &
            wait""")

    def start(self, ignored=None):
        def set_signals():
            for number in SIGNALS:
                signal.signal(number, signal.SIG_IGN if number == ignored else signal.SIG_DFL)

        env = {**os.environ, **SANITIZERS, **self.repository.env, "TMPDIR": str(self.temporary)}
        process = subprocess.Popen([HOOKLINT, "--jobs", "4"], cwd=self.repository.root, env=env, preexec_fn=set_signals,
                                   stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        for _ in range(self.overlays):
            assert self.next_byte() == b"."
        assert list(self.temporary.iterdir())
        return process

    def next_byte(self):
        """Empty once every renderer has ended."""
        assert select.select([self.alive], [], [], PATIENCE_SECONDS)[0]
        return os.read(self.alive, 1)

    def assert_nothing_is_left(self):
        assert self.next_byte() == b"" and not list(self.temporary.iterdir())
        assert self.repository.read("0/install.yaml") == WORKING
        os.close(self.alive)


@pytest.mark.parametrize("overlays", [1, 3])
@pytest.mark.parametrize("number", SIGNALS, ids=lambda number: number.name)
def test_a_signal_ends_the_renderers_and_removes_their_folders(number, overlays, repository):
    build = Build(repository, overlays)
    process = build.start()
    process.send_signal(number)
    assert (process.communicate(timeout=PATIENCE_SECONDS)[0], process.returncode) == ("", -number)
    build.assert_nothing_is_left()


def test_a_signal_that_was_ignored_at_the_start_stays_ignored(repository):
    build = Build(repository)
    process = build.start(ignored=signal.SIGHUP)
    process.send_signal(signal.SIGHUP)
    build.release.write_text(WORKING)
    assert "no problems" in process.communicate(timeout=PATIENCE_SECONDS)[0] and process.returncode == 0
    build.assert_nothing_is_left()


@pytest.fixture(scope="module", name="saboteur")
def saboteur_library(tmp_path_factory):
    return build_saboteur(tmp_path_factory.mktemp("saboteur"))


def test_a_signal_during_a_write_leaves_the_old_file_and_no_draft(saboteur, tmp_path):
    files = {"install.yaml": WORKING, "report.txt": "yesterday's report\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    done = confined("-o", "report.txt", cwd=tmp_path, env={"LD_PRELOAD": saboteur, "SABOTAGE": "term-before-renaming"})
    assert done.returncode == -signal.SIGTERM
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


@pytest.fixture(name="overlay")
def repository_with_a_kustomization(repository):
    repository.write("kustomization.yaml", "resources: [install.yaml]\n")
    repository.write("install.yaml", WORKING)
    return repository.with_system_programs()


def output_in_a_renderer(overlay, command):
    overlay.wrap("kustomize", f"{command} >{overlay.home}/output; cat {overlay.root}/install.yaml")
    done = overlay.hooklint()
    assert (done.returncode, done.stderr) == (0, "")
    return (overlay.home / "output").read_text().strip()


@pytest.mark.parametrize("family, is_denied", [("AF_INET", True), ("AF_INET6", True), ("AF_UNIX", False)])
def test_a_renderer_cannot_make_an_internet_socket(family, is_denied, overlay):
    script = f"import socket\ntry: socket.socket(socket.{family})\nexcept PermissionError: print(\"denied\")"
    assert (output_in_a_renderer(overlay, f"{sys.executable} -c '{script}'") == "denied") == is_denied


# Makes a socket with each of the two system calls of i386, and exits with the number of those that were denied.
PROGRAM_32 = r"""
static int call(int number, int a, int b)
{
    __asm__ volatile("int $0x80" : "+a"(number) : "b"(a), "c"(b), "d"(0) : "memory");
    return number;
}
void _start(void)
{
    static int inet_stream[] = {2, 1, 0};
    call(1, (call(359, 2, 1) == -13) + (call(102, 1, (int)inet_stream) == -13), 0);
}
"""


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the program is for i386")
def test_a_32_bit_renderer_runs_and_cannot_make_a_socket_either(overlay):
    program = overlay.home / "program"
    compiler = shutil.which("cc") or missing("cc")
    subprocess.run([compiler, "-m32", "-nostdlib", "-static", "-fno-pic", "-fno-stack-protector", "-xc", "-", "-o",
                    program], input=PROGRAM_32, text=True, check=True)
    if subprocess.run(str(program), shell=True, check=False).returncode != 0:
        pytest.skip("this kernel does not run 32-bit programs")
    assert output_in_a_renderer(overlay, f"({program}; echo $?)") == "2"


def test_a_filter_that_the_system_refuses_is_a_notice(overlay, saboteur):
    overlay.wrap("kustomize", f"cat {overlay.root}/install.yaml")
    done = confined(cwd=overlay.root, env={**overlay.env, "LD_PRELOAD": saboteur, "SABOTAGE": "no-seccomp"})
    assert done.returncode == 0 and "not blocked from the network" in done.stderr
