"""The Markdown summary, as GitHub's own parser reads it."""

import json
import subprocess
from xml.etree import ElementTree

import pytest

from support.cli import findings, hooklint
from support.faulty import FAULTY, WORKING
from support.programs import require

COMMENT_LIMIT = 65536
OWN_TAGS = {"body", "h2", "h3", "p", "ul", "li", "strong", "code"}
MARKUP = [
    "**MARK** _a_ ~~b~~ $c$", "<img src=MARK> <!--", "[MARK](https://example.com) ![a](b) [^1]", "MARK &amp; \\",
    "@MARK #1 :smile: www.example.com a@example.com", "| MARK | b |", "`MARK` **a**", "``MARK```<b>`", "MARK`",
    "`" * 90 + "<b>MARK" + "`" * 3, "MARK\n\n# a\r- [ ] b\n```\n/close",
]


def render(markdown):
    words = "-e autolink -e table -e strikethrough -e tasklist -e footnotes".split()
    html = subprocess.run([require("cmark-gfm"), "--unsafe", *words], input=markdown, capture_output=True, text=True,
                          check=True).stdout
    return ElementTree.fromstring(f"<body>{html}</body>")


def summary(cwd, *arguments, **options):
    return hooklint("--format", "markdown", *arguments, cwd=cwd, **options).stdout


def section(page, heading):
    """The text of each item under it."""
    parts = list(page)
    [items] = [after for before, after in zip(parts, parts[1:]) if before.text == heading]
    return ["".join(item.itertext()) for item in items]


def removed_api(name, version="batch/v1beta1", kind="CronJob"):
    return f"---\napiVersion: {version}\nkind: {kind}\nmetadata: {{name: {json.dumps(name)}}}\n"


def test_each_finding_has_its_places_and_advice_and_errors_come_first(tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / "deploy").mkdir()
    (tmp_path / "deploy/all.yaml").write_text(FAULTY)
    found = sorted(findings(cwd=tmp_path), key=lambda finding: finding["level"] != "error")
    items = section(render(summary(tmp_path / "deploy")), "Findings")
    assert len(items) == len(found) > 1
    for item, finding in zip(items, found):
        assert item.startswith(f"{finding['level']} {finding['rule']}: {finding['message']}")
        assert all(f"At deploy/all.yaml:{place['line']}" in item for place in finding["locations"][:4])
        assert f"To fix it: {finding['advice']}" in item


def test_a_clean_run_is_a_heading_and_a_line(tmp_path):
    page = render(summary(tmp_path, "-", stdin=WORKING))
    assert [part.tag for part in page] == ["h2", "p"] and page[0].text == "hooklint: no problems"


def test_what_was_not_checked_is_listed_and_not_called_clean(plain):
    plain.write_all({"chart/Chart.yaml": "apiVersion: v2\nname: a\nversion: 1.0.0\n",
                     "chart/templates/a.yaml": WORKING})
    page = render(plain.run("hooklint", "--format", "markdown", ".", "absent.yaml").stdout)
    assert page[0].text == "hooklint: nothing found, and the run is incomplete"
    error, chart, skipped = section(page, "Not checked")
    assert "absent.yaml" in error and "chart" in chart and "helm" in chart
    assert skipped.startswith("The path chart")


@pytest.mark.parametrize("text", MARKUP)
def test_names_and_paths_stay_text(text, tmp_path):
    name = text.replace("/", "")
    (tmp_path / f"{name}.yaml").write_text(FAULTY.replace("name: widgets-webhook\n", f"name: {json.dumps(text)}\n", 1)
                                           + removed_api(text))
    page = render(summary(tmp_path, "--", ".", name))
    assert {element.tag for element in page.iter()} <= OWN_TAGS
    assert [heading.text for heading in page.iter("h3")] == ["Findings", "Not checked"]
    spans = [span.text for span in page.iter("code") if "MARK" in span.text]
    assert len(spans) >= 3 and len(spans) == sum("MARK" in piece for piece in page.itertext())
    assert "\n" in text or "````" in text or any(text in span for span in spans)


@pytest.mark.parametrize("filler", ["a", "é`", "\x01"])
def test_a_long_report_fits_a_comment_and_counts_what_it_leaves_out(filler, tmp_path):
    folder = tmp_path.joinpath(*[filler * 80] * 6)
    folder.mkdir(parents=True)
    (folder / "jobs.yaml").write_text("".join(removed_api(f"{number}{filler * 400}") for number in range(300)))
    text = summary(tmp_path, ".", *(f"{folder}/absent{number}" for number in range(100)))
    page = render(text)
    assert len(text.encode()) < COMMENT_LIMIT and {element.tag for element in page.iter()} <= OWN_TAGS
    for heading, total in ("Findings", len(findings(cwd=tmp_path))), ("Not checked", 100):
        *shown, rest = section(page, heading)
        assert shown and rest.startswith(f"And {total - len(shown)} more.")
