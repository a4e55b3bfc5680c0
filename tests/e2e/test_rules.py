"""Every rule against its cases in testdata/: one finding for one cause, at the right lines, and none without one."""

import pytest

from support.cases import TESTDATA, VARIANTS, Input, cases_of
from support.cli import findings
from support.programs import ROOT, require

RULES = sorted(page.stem for page in (ROOT / "rules").glob("*.md"))
CASES = [pytest.param(rule, case, id=f"{rule}: {case['name']}") for rule in RULES for case in cases_of(rule)]
RENDERERS = {"Chart.yaml": "helm", "kustomization.yaml": "kustomize"}


def lint(case, folder):
    """The findings. Each location gains the `document` and the `text` of its line, and whether it `is_old`."""
    current = Input(case)
    lines, old_lines, arguments = current.write(folder / "new"), {}, current.arguments
    if "previous" in case:
        previous = Input(case["previous"])
        old_lines = previous.write(folder / "old")
        arguments = [*arguments, "--upgrade-from", folder / "old" / previous.target]
    names = [path.rpartition("/")[2] for path in case.get("files", {})]
    programs = [require(RENDERERS[name]).parent for name in names if name in RENDERERS]
    environment = {"HOOKLINT_CACHE_DIR": str(folder / "cache"), "PATH": ":".join(map(str, programs))}
    found = findings(*arguments, current.target, notes=True, cwd=folder / "new", env=environment)
    for finding in found:
        for location in finding["locations"]:
            key = ((folder / "new" / location["path"]).resolve(), location["line"])
            location["document"], location["text"] = old_lines.get(key) or lines[key]
            location["is_old"] = key in old_lines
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
def test_what_cases_start_from_is_sound(recipe, tmp_path):
    assert not described(lint(recipe, tmp_path))


def test_every_rule_has_a_case_in_which_it_fires():
    assert [rule for rule in RULES if all(case["level"] == "quiet" for case in cases_of(rule))] == []


def test_every_folder_of_cases_belongs_to_a_rule():
    assert {file.parent.name for file in TESTDATA.glob("*/cases.yaml")} <= set(RULES)
