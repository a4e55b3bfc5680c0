"""Findings depend on what the objects say, not on their order, files, syntax or names, nor on how they are read."""

import json
import random
import re

import pytest

from support.cli import findings, hooklint
from support.faulty import WORKING, dump, objects, replace_once, verdicts

DEFECTS = [
    ("          name: widgets-webhook\n", "          name: widgets-webhok\n"),
    ("targetPort: 9443", "targetPort: https"),
    ("- port: 443", "- port: 8443"),
    ("  selector:\n    app: widgets", "  selector:\n    app: widgets-old"),
    ("    name: widgets-selfsigned\n", "    name: widgets-selfsignd\n"),
    ("- widgets-webhook.widgets.svc", "- widgets-webhook.default.svc"),
    ("            secretName: widgets-tls", "            secretName: widgets-tl"),
    ("mountPath: /certs", "mountPath: /tls"),
    ("serviceAccountName: widgets-controller", "serviceAccountName: widgets-controler"),
    ("resources: [widgets]", "resources: [widget]"),
    ("storage: false", "storage: true"),
    ("sideEffects: None", "sideEffect: None"),
    ("widgets-serving-cert\nwebhooks", "widgets-cert\nwebhooks"),
]

pytestmark = pytest.mark.parametrize("seed", range(12))


class Case:
    """Two installs side by side, each with a few defects that the seed picks."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.objects = objects(self.install()) + objects(self.install().replace("idget", "adget").replace("wad", "gad"))
        self.findings = lint(dump(self.objects))
        assert self.findings

    def install(self):
        text = WORKING
        for old, new in self.random.sample(DEFECTS, self.random.randint(1, 4)):
            text = replace_once(text, old, new)
        return text

    def shuffled(self):
        return self.random.sample(self.objects, len(self.objects))

    def with_keys_shuffled(self, value):
        if isinstance(value, dict):
            return {key: self.with_keys_shuffled(value[key]) for key in self.random.sample(list(value), len(value))}
        return [self.with_keys_shuffled(item) for item in value] if isinstance(value, list) else value

    def write_files(self, folder):
        files = {}
        for item in self.shuffled():
            files.setdefault(self.random.choice(["a.yaml", "b.yml", "c/d.yaml", "c/e/f.json"]), []).append(item)
        for name, items in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text("\n".join(map(json.dumps, items)) if name.endswith("json") else dump(items))


@pytest.fixture(name="case")
def seeded_case(seed):
    return Case(seed)


def lint(text):
    return findings("-", stdin=text, notes=True)


def gist(found):
    """A finding that several objects share is worded for the first, so this leaves out the words and the order."""
    return sorted(
        (finding["rule"], finding["level"], sorted({place["object"] for place in finding["locations"]}))
        for finding in found
    )


def fingerprints(found):
    return sorted(finding["fingerprint"] for finding in found)


def test_documents_may_be_reordered(case):
    assert gist(lint(dump(case.shuffled()))) == gist(case.findings)


def test_documents_may_be_split_over_files(case, tmp_path):
    case.write_files(tmp_path)
    assert gist(findings(cwd=tmp_path, notes=True)) == gist(case.findings)


def test_keys_may_be_reordered(case):
    assert verdicts(lint(dump(case.with_keys_shuffled(case.objects)))) == verdicts(case.findings)


def test_documents_may_be_wrapped_in_a_list(case):
    found = lint(dump([{"apiVersion": "v1", "items": case.objects, "kind": "List"}]))
    assert (verdicts(found), fingerprints(found)) == (verdicts(case.findings), fingerprints(case.findings))


def test_documents_may_be_json(case):
    found = lint("\n".join(json.dumps(item, indent=case.random.choice([None, 2])) for item in case.objects))
    assert (verdicts(found), fingerprints(found)) == (verdicts(case.findings), fingerprints(case.findings))


def test_names_may_be_changed_consistently(case):
    stem = "".join(case.random.choices("bcdfjkqxz", k=case.random.randint(4, 8))) + "t"

    def renamed(text):
        return re.sub("[wW]idget", lambda old: stem.title() if old[0].istitle() else stem, text)

    expected = sorted((rule, level, renamed(message)) for rule, level, message in verdicts(case.findings))
    assert verdicts(lint(renamed(dump(case.objects)))) == expected


def test_the_fast_path_changes_no_byte_of_the_output(case):
    words = ["a: b", "# c", "it's", '"d"', "é", "\n", "\n\n  ", "\t", "- ", "{e}", "\\", "word " * 12]
    for item in case.objects:
        for version in item.get("spec", {}).get("versions", []):
            version["schema"]["openAPIV3Schema"]["description"] = "".join(case.random.choices(words, k=6))
    lines = dump(case.objects, width=case.random.randint(30, 90), allow_unicode=True).splitlines(keepends=True)
    in_schemas = [number + 1 for number, line in enumerate(lines) if "properties:" in line]
    damaged = list(lines)
    damaged[case.random.choice(in_schemas)] += case.random.choice([" " * 12 + "[\n", " " * 8 + "type: twice\n"])
    for text in ("".join(lines), "".join(damaged)):
        arguments = ["-", "--format", "json", "--enable", "yaml-not-portable"]
        assert hooklint(*arguments, stdin=text).stdout == hooklint(*arguments, "--no-fast-path", stdin=text).stdout


def test_the_number_of_threads_changes_no_byte_of_the_output(seed, tmp_path):
    folders = [f"install-{number}" for number in range(4)]
    for number, folder in enumerate(folders):
        Case(seed * 4 + number).write_files(tmp_path / folder)
    for paths in (["."], ["--each", *folders]):
        runs = [hooklint("--format", "json", "--jobs", jobs, *paths, cwd=tmp_path) for jobs in (1, 2, 7)]
        assert len({(done.returncode, done.stdout, done.stderr) for done in runs}) == 1 and runs[0].returncode == 1
