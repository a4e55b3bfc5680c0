"""The errors that the rule pages quote, and what `hooklint why` makes of a log."""

import json
import re

from support.cli import hooklint
from support.programs import ROOT

FAILURES_OF_OBJECTS = {"csv-failed", "csv-pending", "failed-mount", "forbidden", "install-failed", "not-issued",
                       "not-started", "rejected", "stored-version"}


def page_errors():
    """Each pattern, after its rule and the failure that its block names, which may be empty."""
    return [(page.stem, failure, pattern) for page in sorted(ROOT.glob("rules/*.md"))
            for failure, lines in re.findall(r"^```error ?(\S*)\n(.*?)^```", page.read_text(), re.M | re.S)
            for pattern in lines.splitlines()]


def is_of_call(failure):
    return failure and failure not in FAILURES_OF_OBJECTS


def errors(log, *arguments, **options):
    done = hooklint("why", "-", *arguments, "--format", "json", stdin=log, **options)
    return json.loads(done.stdout)["errors"] if done.returncode != 2 else []
