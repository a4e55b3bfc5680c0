"""The commands that the manual shows."""

import os
import re

from support.programs import ROOT

_COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", (ROOT / name).read_text(), re.MULTILINE | re.DOTALL)


def block_with(name, language, text):
    [block] = [block for block in blocks(name, language) if text in block]
    return block


def assert_up_to_date(page, fresh):
    """HOOKLINT_UPDATE=1 rewrites the page instead of failing."""
    if os.environ.get("HOOKLINT_UPDATE") and fresh != page.read_text():
        page.write_text(fresh)
    assert page.read_text() == fresh, f"{page.name} is out of date; HOOKLINT_UPDATE=1 rewrites it"


def assert_sessions_are_real(name, sessions, run):
    """`run` gives the output of a command."""
    def replay(block):
        session = "".join(f"$ {command}\n{run(command)}" for command in _COMMAND.findall(block["session"]))
        return f"{block['fence']}console\n{session}{block['fence']}"

    page = ROOT / name
    assert_up_to_date(page, sessions.sub(replay, page.read_text()))
