"""Times commands, and finds their peak memory."""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Command:
    arguments: Sequence[str | Path]
    environment: Mapping[str, str] = field(default_factory=dict)
    exit_codes: Sequence[int] = (0, 1)

    def check(self, exit_code: int) -> None:
        """A run that failed would only look fast."""
        if exit_code not in self.exit_codes:
            raise SystemExit(f"exit code {exit_code} from: {' '.join(map(str, self.arguments)):.300}")

    def output(self) -> bytes:
        done = subprocess.run(self.arguments, env={**os.environ, **self.environment}, stdout=subprocess.PIPE)
        self.check(done.returncode)
        return done.stdout

    def seconds(self) -> float:
        """Wall time, from the spawn to the exit."""
        arguments, environment = list(map(str, self.arguments)), {**os.environ, **self.environment}
        silence = [(os.POSIX_SPAWN_OPEN, descriptor, os.devnull, os.O_RDWR, 0) for descriptor in (0, 1, 2)]
        start = time.perf_counter()
        _, status = os.waitpid(os.posix_spawnp(arguments[0], arguments, environment, file_actions=silence), 0)
        elapsed = time.perf_counter() - start
        self.check(os.waitstatus_to_exitcode(status))
        return elapsed

    def peak_megabytes(self) -> float:
        """Through GNU time, which is small: a child's peak starts at the size of the process that forked it."""
        gnu_time = shutil.which("time")
        if not gnu_time:
            raise SystemExit("measuring memory needs GNU time (the package `time`)")
        with tempfile.NamedTemporaryFile() as report:
            arguments = [gnu_time, "--quiet", "--format", "%M", "--output", report.name, *self.arguments]
            Command(arguments, self.environment, self.exit_codes).seconds()
            return int(report.read()) * 1024 / 1e6


def median_seconds(commands: Mapping[str, Command], repeats: int) -> dict[str, float]:
    """The commands take turns, so a change in the machine's load falls on all. The first round only warms caches."""
    rounds = [{name: command.seconds() for name, command in commands.items()} for _ in range(repeats + 1)]
    return {name: statistics.median(each[name] for each in rounds[1:]) for name in commands}
