"""The rule pages agree with the binary. HOOKLINT_UPDATE=1 rewrites their examples and their index."""

import html
import json
import re

import pytest

from support.cases import Run
from support.cli import findings, hooklint
from support.manual import assert_up_to_date
from support.programs import ROOT
from support.rule_pages import (EXAMPLE_SECTION, PAGES, SHORT, Example, example_case, front_matter, with_example,
                                with_rule_tables)


@pytest.fixture(scope="module", params=PAGES)
def example(request, tmp_path_factory):
    return Example(request.param, tmp_path_factory.mktemp(request.param))


def blocks_on_page(rule):
    """The failing input, the output and the corrected input."""
    return re.findall(r"^```\w+\n(.*?)^```$", EXAMPLE_SECTION.search(PAGES[rule].read_text())[0], re.M | re.S)


def test_page_shows_what_hooklint_prints(example):
    page = PAGES[example.rule]
    assert_up_to_date(page, with_example(page.read_text(), example.section()))


def test_corrected_example_has_no_finding(example):
    assert [finding["message"] for finding in example.findings_once_corrected] == [], "the case needs a `fix`"


def test_page_has_the_level_that_the_rule_reports(example):
    level = front_matter(example.rule)["level"]
    # A rule that is off reports warnings once it is enabled, as SARIF announces.
    expected = (example.rule, "warning" if level == "off" else level)
    assert [(finding["rule"], finding["level"]) for finding in example.findings] == [expected]
    assert ("--enable" in example.case.get("args", "")) == (level == "off")


@pytest.mark.parametrize("rule", [rule for rule in PAGES if front_matter(rule)["level"] == "off"])
def test_rule_that_is_off_reports_nothing_until_it_is_enabled(rule, tmp_path):
    case = example_case(rule)
    run = Run({**case, "args": case["args"].replace(f"--enable {rule}", "")}, tmp_path)
    assert findings(*run.arguments, notes=True, **run.options) == []


def test_examples_are_short():
    lengths = {rule: max(block.count("\n") for block in blocks_on_page(rule)[::2]) for rule in PAGES}
    assert {rule: length for rule, length in lengths.items() if length > SHORT} == {}


def test_numbered_lines_of_an_example_are_those_that_the_output_quotes():
    for rule in PAGES:
        failing, output, _ = blocks_on_page(rule)
        quoted = re.findall(r"^ *(\d+) \| (.*?)(?: ?<hidden>)?(?:\.\.\.)?$", output, re.M)
        numbered = re.findall(r"^(.*)  # line (\d+)$", failing, re.M)
        assert numbered, rule
        for text, number in numbered:
            assert any(number == other and part.removeprefix("...") in text for other, part in quoted), (rule, text)


def test_pages_hold_no_generated_certificate_and_no_table():
    """cmark, which renders the pages for `explain` and the HTML report, has no tables."""
    assert [rule for rule, page in PAGES.items() if re.search(r"[A-Za-z0-9+]{60}|\n\|", page.read_text())] == []


def test_index_lists_every_rule_under_its_topic():
    index = ROOT / "docs" / "rules.md"
    assert_up_to_date(index, with_rule_tables(index.read_text()))
    assert sorted(re.findall(r"^\| \[(\S+)\]", index.read_text(), re.M)) == sorted(PAGES), "a topic has no section"


@pytest.fixture
def headless(tmp_path):
    run = Run(example_case("service-headless"), tmp_path)
    return lambda *options: hooklint(*options, *run.arguments, **run.options).stdout


def test_explain_shows_the_example():
    shown = hooklint("explain", "service-headless").stdout
    for block in blocks_on_page("service-headless"):
        assert re.sub(r"^(?=.)", " " * 6, block, flags=re.M) in shown


def test_html_report_shows_the_example_of_a_rule_with_findings(headless):
    page = html.unescape(headless("--format", "html"))
    assert [block in page for block in blocks_on_page("service-headless")] == [True] * 3
    assert page.count(">Example<") == 1


def test_sarif_has_examples_only_for_the_rules_with_findings(headless):
    helps = {rule["id"]: rule["help"]
             for rule in json.loads(headless("--format", "sarif"))["runs"][0]["tool"]["driver"]["rules"]}
    for form in ("text", "markdown"):
        assert [rule for rule in helps if "# line " in helps[rule][form]] == ["service-headless"]
    assert "\n## Source\n" in helps["secret-not-found"]["markdown"]
