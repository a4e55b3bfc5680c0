"""A case is a function that changes a working install. It runs twice: `either(a, b)` gives a, then in the twin b."""

from dataclasses import dataclass
from typing import Callable

from oracle.install import API_SERVICE, CONVERSION, VALIDATING, Install

WEBHOOKS = (VALIDATING, CONVERSION)
EVERY_CALLER = (VALIDATING, CONVERSION, API_SERVICE)
CASES = []


@dataclass(frozen=True)
class Case:
    rule: str
    caller_type: str
    change: Callable

    def __str__(self):
        return f"{self.rule}.{self.change.__name__}.{self.caller_type}"

    def broken(self):
        return self._trial(lambda broken, working: broken)

    def working(self):
        return self._trial(lambda broken, working: working)

    def _trial(self, either):
        install = Install(self.caller_type)
        self.change(install, either)
        return install.trial()


def case(rule, *caller_types):
    def register(change):
        CASES.extend(Case(rule, caller_type, change) for caller_type in caller_types or [VALIDATING])
        return change

    return register
