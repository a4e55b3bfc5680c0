"""Writes the generated parts of the rule pages and of their index. testdata/README.md says which case is shown."""

import re
from difflib import SequenceMatcher
from itertools import zip_longest
from os.path import relpath

from support.cases import Input, Run, cases_of
from support.cli import findings, hooklint
from support.excerpts import excerpt
from support.programs import ROOT

PAGES = {page.stem: page for page in sorted(ROOT.glob("rules/*.md"))}
SHORT = 30
EXAMPLE_SECTION = re.compile(r"^## Example\n.*?(?=\n## |\Z)", re.M | re.S)


def front_matter(rule):
    return dict(line.split(": ", 1) for line in PAGES[rule].read_text().split("---\n")[1].splitlines())


def example_case(rule):
    """The first case that has a `fix`, or else the first at the level of the page."""
    cases = [case for case in cases_of(rule) if case["level"] != "quiet"]
    assert cases, f"testdata/{rule}/cases.yaml has no case in which the rule fires"
    level = front_matter(rule)["level"]
    return min(cases, key=lambda case: ("fix" not in case, case["level"] != level))


def corrected(case):
    if case.get("fix", "undo") != "undo":
        return {**case, "then": case["fix"]}
    fault = "edit" if "edit" in case else "drop"
    return {field: value for field, value in case.items() if field != fault}


def _lines(document):
    """A certificate is new in each run, so its mark is shown: `%OTHER_CA%` as `<other CA>`."""
    def described(mark):
        words = mark[1].replace("LEAF", "CERTIFICATE").split("_")
        return "<" + " ".join(word if word == "CA" else word.lower() for word in words) + ">"
    return re.sub(r"%([A-Z][A-Z1_]+)%", described, document.text).splitlines() if document else []


def _differences(before, after):
    return [change for change in SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
            if change[0] != "equal"]


def _changed_documents(before, after):
    """Pairs of documents. One that is added or removed is paired with None."""
    keys = [[(document.path, document.text) for document in documents] for documents in (before, after)]
    pairs = []
    for _, start, end, new_start, new_end in _differences(*keys):
        for old, new in zip_longest(before[start:end], after[new_start:new_end]):
            pairs += [(old, None), (None, new)] if old and new and old.path != new.path else [(old, new)]
    return pairs


def _correction(old, new):
    """The excerpt of a corrected document. What was removed leaves a comment in its place."""
    before, lines, remarks = _lines(old), _lines(new), {}
    if not new:
        return [f"# removed: the {re.search(r'^kind: (.*)', old.text, re.M)[1]}"]
    if not old:
        return ["# added:", *excerpt(lines, {})]
    added = 0
    for change, start, end, new_start, new_end in _differences(before, _lines(new)):
        if change == "delete":
            first = before[start] + " ..." * (end - start > 1)
            lines.insert(new_start + added, re.sub(r"^ *", r"\g<0># removed: ", first))
            remarks[new_start + added] = ""
            added += 1
        remarks |= {index + added: "added" if change == "insert" else "changed" for index in range(new_start, new_end)}
    return excerpt(lines, remarks)


def _block(excerpts):
    """`excerpts` holds the path and the lines of each document."""
    lines, last_path = [], None
    for path, shown in excerpts:
        lines += ["---"] if path == last_path else [""] * bool(lines) + [f"# {path}"]
        lines += shown
        last_path = path
    return "```yaml\n" + "\n".join(lines) + "\n```"


class Example:
    """A rule's example, run as it fails and as it is corrected."""

    def __init__(self, rule, folder):
        self.rule, self.case = rule, example_case(rule)
        self._run, fixed = Run(self.case, folder / "failing"), Run(corrected(self.case), folder / "corrected")
        self.findings = findings(*self._run.arguments, notes=True, **self._run.options)
        self.findings_once_corrected = findings(*fixed.arguments, notes=True, **fixed.options)
        self._changes = _changed_documents(Input(self.case).documents, Input(corrected(self.case)).documents)

    def _failing_excerpts(self):
        """The document of the finding, and what fits of the previous release, the fix and the other places."""
        folder = self._run.options["cwd"].resolve()
        reported = [((folder / place["path"]).resolve(), place["line"])
                    for finding in self.findings for place in finding["locations"]]
        places = {}
        for place, (document, _) in {**self._run.old_lines, **self._run.lines}.items():
            places.setdefault(id(document), (document, []))[1].append(place)
        candidates = []
        for document, own in places.values():
            changed = [index for old, new in self._changes if old == document and own[0] in self._run.lines
                       for _, start, end, _, _ in _differences(_lines(old), _lines(new))
                       for index in range(start, min(end, start + 3))]
            quoted = {index: f"line {place[1]}" for index, place in enumerate(own) if place in reported}
            if changed or quoted:
                rank = min((reported.index(place) for place in own if place in reported), default=len(reported))
                shown = excerpt(_lines(document), dict.fromkeys(changed, "") | quoted)
                candidates.append(((rank > 0, own[0] in self._run.lines, not changed, rank), own[0], shown))
        chosen, room = [], SHORT
        for _, place, shown in sorted(candidates):
            if len(shown) < room or not chosen:
                chosen.append((place, shown))
                room -= len(shown) + 1
        return [(relpath(file, folder), shown) for (file, _), shown in sorted(chosen)]

    def _session(self):
        folder = self._run.options["cwd"]
        words = [word if isinstance(word, str) else relpath(word, folder) for word in self._run.arguments]
        arguments = ["--notes"] * (self.case["level"] == "note") + words
        done = hooklint(*arguments, **self._run.options)
        return f"```console\n$ hooklint {' '.join(arguments)}\n{done.stdout}{done.stderr}```"

    def section(self):
        corrections = [((new or old).path, _correction(old, new)) for old, new in self._changes]
        return "\n\n".join([
            "## Example", "This input has the problem. `# ...` stands for lines that are not shown.",
            _block(self._failing_excerpts()), self._session(), "After this change, hooklint reports nothing:",
            _block(corrections)]) + "\n"


def with_example(text, section):
    """A page that has no example yet gets it before its sources."""
    if EXAMPLE_SECTION.search(text):
        return EXAMPLE_SECTION.sub(lambda _: section, text)
    start, heading, sources = text.partition("\n## Source\n")
    return f"{start}\n{section}{heading}{sources}"


def with_rule_tables(index):
    """Fills in the table at the end of each section, whose heading names a topic."""
    def section(found):
        rows = [f"| [{rule}](../rules/{rule}.md) | {page['level']} | {page['summary']} |\n"
                for rule in PAGES if (page := front_matter(rule))["topic"] == found["topic"].lower()]
        return f"{found['start']}| rule | level | what it finds |\n|---|---|---|\n{''.join(rows)}"
    return re.sub(r"^(?P<start>## (?P<topic>\w+)\n\n(?:.+\n)+\n)(?:\|.*\n)+", section, index, flags=re.M)
