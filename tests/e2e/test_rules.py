"""Every rule against its cases in testdata/: one finding for one cause, at the right lines, and none without one."""

import pytest

from support.cases import TESTDATA, VARIANTS, Run, cases_of
from support.cli import findings
from support.programs import ROOT

RULES = sorted(page.stem for page in (ROOT / "rules").glob("*.md"))
CASES = [pytest.param(rule, case, id=f"{rule}: {case['name']}") for rule in RULES for case in cases_of(rule)]


def lint(case, folder):
    """The findings. Each location gains the `document` and the `text` of its line, and whether it `is_old`."""
    run = Run(case, folder)
    found = findings(*run.arguments, notes=True, **run.options)
    for finding in found:
        for location in finding["locations"]:
            key = ((folder / "new" / location["path"]).resolve(), location["line"])
            location["document"], location["text"] = run.old_lines.get(key) or run.lines[key]
            location["is_old"] = key in run.old_lines
    return found


def is_at(location, place):
    selector, _, text = place.removeprefix("old ").partition(": ")
    return location["is_old"] == place.startswith("old ") and location["document"].is_a(selector) \
        and text in location["text"]


def described(found):
    return "\n".join(
        f"{finding['level']}[{finding['rule']}]: {finding['message']} {finding['advice']}"
        + "".join(f"\n    {place['object']}: {place['text'].strip()[:80]}" for place in finding["locations"])
        for finding in found)


@pytest.mark.parametrize("rule, case", CASES)
def test_case_gives_exactly_its_finding(rule, case, tmp_path):
    found = lint(case, tmp_path)
    expected = [] if case["level"] == "quiet" else [(rule, case["level"])]
    assert [(finding["rule"], finding["level"]) for finding in found] == expected, described(found)
    for finding in found:
        first, *others = case["at"].splitlines()
        assert is_at(finding["locations"][0], first), described(found)
        for place in others:
            assert any(is_at(location, place) for location in finding["locations"][1:]), described(found)
        assert case.get("says", "") in described(found)


@pytest.mark.parametrize("recipe", [
    *(pytest.param({"base": base.name}, id=base.name) for base in sorted((TESTDATA / "installs").iterdir())),
    *(pytest.param(variant, id=name) for name, variant in VARIANTS.items()),
])
def test_what_cases_start_from_works(recipe, tmp_path):
    assert not described(lint(recipe, tmp_path))


def test_every_rule_has_a_case_in_which_it_fires():
    assert [rule for rule in RULES if all(case["level"] == "quiet" for case in cases_of(rule))] == []


def test_every_rule_has_a_case_in_which_it_stays_quiet():
    assert [rule for rule in RULES if all(case["level"] != "quiet" for case in cases_of(rule))] == []


def test_every_folder_of_cases_belongs_to_a_rule():
    assert {file.parent.name for file in TESTDATA.glob("*/cases.yaml")} <= set(RULES)
