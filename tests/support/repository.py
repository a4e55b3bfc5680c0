"""A user's git repository, with a home, a cache and a PATH of its own."""

import json
import os
import select
import shlex
import shutil
import socket
import subprocess

from support.cli import SANITIZERS, findings, hooklint
from support.programs import HOOKLINT, ROOT, require

FIXTURES = ROOT / "tests" / "fixtures"


class Repository:
    def __init__(self, folder):
        self.root, self.bin, self.home, self.cache = (folder / name for name in ("widgets", "bin", "home", "cache"))
        self.log = folder / "renders.log"
        for made in (self.root, self.bin, self.home):
            made.mkdir()
        self.log.touch()
        (self.bin / "git").symlink_to(require("git"))
        (self.bin / "hooklint").symlink_to(HOOKLINT)
        (self.home / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n")
        self.env = {
            "PATH": str(self.bin),
            "HOME": str(self.home),
            "HOOKLINT_CACHE_DIR": str(self.cache),
            "PRE_COMMIT_HOME": str(self.home / "pre-commit"),
        }
        self.git("init", "--quiet", "--initial-branch=main")

    def copy(self, fixture):
        shutil.copytree(FIXTURES / fixture, self.root, dirs_exist_ok=True)
        return self

    def provide(self, name, folder="default"):
        """Puts the real renderer on PATH, behind a wrapper that logs each start."""
        return self.wrap(name, f'exec {shlex.quote(str(require(name, folder)))} "$@"')

    def wrap(self, name, script):
        (self.bin / name).write_text(f'#!/bin/sh\necho "{name} $*" >>{shlex.quote(str(self.log))}\n{script}\n')
        (self.bin / name).chmod(0o755)
        return self

    def with_system_programs(self):
        self.env["PATH"] = f"{self.bin}{os.pathsep}{os.environ['PATH']}"
        return self

    def renders(self):
        """The renderers' command lines since the last call."""
        lines = self.log.read_text().splitlines()
        self.log.write_text("")
        return lines

    def read(self, path):
        return (self.root / path).read_text()

    def write(self, path, content):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(content.encode() if isinstance(content, str) else content)

    def write_all(self, *groups):
        for files in groups:
            for path, content in files.items():
                self.write(path, content)
        return self

    def append(self, path, text):
        self.write(path, self.read(path) + text)

    def configure(self, text):
        self.write(".hooklint.yaml", "version: 1\n" + text)

    def place(self, path, text):
        """The path, and the line on which the only occurrence of the text starts."""
        content = self.read(path)
        assert content.count(text) == 1, f"{text!r} is not unique in {path}"
        return path, content[: content.index(text)].count("\n") + 1

    def edit(self, path, old, new):
        place = self.place(path, old)
        self.write(path, self.read(path).replace(old, new))
        return place

    def snapshot(self):
        """Every file and folder outside .git, with its time of change, which shows a file made and removed too."""
        paths = [self.root, *(path for path in self.root.rglob("*") if ".git" not in path.parts)]
        return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in paths}

    def cached(self):
        return b"\n".join(path.read_bytes() for path in self.cache.rglob("*") if path.is_file())

    def run(self, *command, env=None):
        """Runs a program at the root; `stdout` holds both of its streams."""
        # Inside a hook, git's variables would lead to another repository.
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "PRE_COMMIT"))}
        return subprocess.run(
            list(map(str, command)),
            cwd=self.root,
            env={**inherited, **SANITIZERS, **self.env, **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=900,
            check=False,
        )

    def check(self, *command, env=None):
        done = self.run(*command, env=env)
        assert done.returncode == 0, done.stdout
        return done.stdout

    def git(self, *arguments):
        return self.check("git", *arguments)

    def commit(self, *options):
        self.git("add", "--all")
        return self.run("git", "commit", "--message=Change", *options)

    def hooklint(self, *arguments, cwd=".", **options):
        return hooklint(*arguments, cwd=self.root / cwd, env=self.env, **options)

    def findings(self, *arguments, cwd=".", **options):
        return findings(*arguments, cwd=self.root / cwd, env=self.env, **options)

    def rules(self, *arguments, **options):
        return [finding["rule"] for finding in self.findings(*arguments, **options)]

    def report(self, *arguments, status=0):
        done = self.hooklint("--format", "json", *arguments)
        assert done.returncode == status, done.stdout + done.stderr
        return json.loads(done.stdout)

    def bundles(self, *arguments, status=0):
        return self.report(*arguments, status=status)["bundles"]


def places(finding):
    return [(location["path"], location["line"]) for location in finding["locations"]]


class Listener:
    """A port on loopback that stands for a remote host, and notices a connection."""

    def __enter__(self):
        self.socket = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.socket.getsockname()[1]}"
        return self

    def __exit__(self, *_):
        self.socket.close()

    def was_called(self):
        return bool(select.select([self.socket], [], [], 0)[0])
