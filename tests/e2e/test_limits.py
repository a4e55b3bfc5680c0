"""Each limit of docs/limits.md refuses clearly, and pathological input stays under caps on memory and CPU time."""

import json
import re
import subprocess

import pytest

from support.confined import SANITIZED, confined
from support.faulty import FAULTY, RULES, WORKING, replace_once, rules
from support.programs import ROOT

LIMITS = {
    name: int(value) for name, value in re.findall(r"LIMIT_(\w+) = (\d+),", (ROOT / "src/base/limits.h").read_text())
}
HEAD = "apiVersion: example.org/v1\nkind: Thing\nmetadata: {name: thing}\n"
JSON_HEAD = '{"apiVersion": "example.org/v1", "kind": "Thing", "metadata": {"name": "thing"}, "spec": '


@pytest.fixture(name="lint")
def lint_under_caps(tmp_path):
    def lint(text, *arguments, name="input.yaml", **caps):
        (tmp_path / name).write_text(text)
        done = confined("--format", "json", *arguments, name, cwd=tmp_path, **caps)
        (tmp_path / name).unlink()
        assert done.returncode in (0, 1), (done.returncode, done.stderr)
        return json.loads(done.stdout)

    return lint


def refusal(report):
    (message,) = [finding["message"] for finding in report["findings"] if finding["rule"] == "limit-exceeded"]
    return message


def numbered(pattern, count):
    return "".join(pattern.replace("@", str(number)) for number in range(count))


def webhooks(count, service):
    hook = "- {name: h@.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: %s}}\n"
    head = "apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingWebhookConfiguration\nmetadata: {name: a}\n"
    return head + "webhooks:\n" + numbered(hook % f"{{name: {service}, namespace: a}}", count)


def test_the_manual_states_every_limit():
    manual = (ROOT / "docs/limits.md").read_text()
    assert LIMITS and not [name for name, value in LIMITS.items() if f"| {value:,} " not in manual]


def test_a_file_over_the_size_limit_is_refused_unread_and_the_others_are_checked(tmp_path):
    (tmp_path / "install.yaml").write_text(FAULTY)
    with open(tmp_path / "huge.yaml", "wb") as huge:
        huge.truncate((LIMITS["FILE_MIB"] << 20) + 1)
    done = confined("huge.yaml", "install.yaml", cwd=tmp_path, memory_mib=64)
    assert done.returncode == 2 and "huge.yaml" in done.stderr and f"{LIMITS['FILE_MIB']} MiB" in done.stderr
    assert "target-port-mismatch" in done.stdout


def test_endless_standard_input_is_refused():
    with subprocess.Popen(["yes", "a: b"], stdout=subprocess.PIPE) as endless:
        done = confined("-", stdin=endless.stdout)
    assert done.returncode == 2 and f"{LIMITS['FILE_MIB']} MiB" in done.stderr


DEEP = {
    "flow lists": lambda depth: HEAD + "spec: " + "[" * depth + "]" * depth,
    "flow mappings": lambda depth: HEAD + "spec: " + "{a: " * depth + "}" * depth,
    "block lists": lambda depth: HEAD + "spec:\n" + "- " * depth + "a",
    "json": lambda depth: JSON_HEAD + "[" * depth + "]" * depth + "}",
}


@pytest.mark.parametrize("form", DEEP)
def test_nesting_is_read_up_to_the_limit_and_refused_past_it(form, lint):
    assert not lint(DEEP[form](LIMITS["DEPTH"] - 1))["findings"]
    for depth in (LIMITS["DEPTH"], 1_000_000):
        assert f"more than {LIMITS['DEPTH']} levels" in refusal(lint(DEEP[form](depth)))


def test_nesting_in_a_schema_or_through_aliases_counts_too(lint):
    schema = "spec:\n openAPIV3Schema:\n" + "".join(" " * level + "a:\n" for level in range(2, 300))
    chain = "a0: &a0 []\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(300))
    for body in (schema, chain):
        assert "levels deep" in refusal(lint(HEAD + body))


def test_a_document_that_is_too_deep_does_not_stop_the_next(lint):
    report = lint(DEEP["flow lists"](1000) + "\n---\n" + FAULTY)
    assert "target-port-mismatch" in rules(report["findings"]) and refusal(report)


BOMBS = {
    "lists": "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30)),
    "merges": "a0: &a0 {x: y}\n" + "".join(f"a{n + 1}: &a{n + 1} {{<<: [{f'*a{n}, ' * 9}]}}\n" for n in range(30)),
    "a long string": f"a: &a {'x' * 1_000_000}\nb: [{'*a, ' * 10_000}]",
    "merges in merges": "a: " + "{<<: " * 200 + "{" + numbered("k@: 1, ", 100_000) + "}" * 201,
}


@pytest.mark.parametrize("bomb", BOMBS)
def test_alias_expansion_is_capped(bomb, lint):
    assert f"more than {LIMITS['ALIASED_VALUES_PER_FILE']} values" in refusal(lint(HEAD + BOMBS[bomb]))


def test_heavy_but_honest_use_of_aliases_is_read(lint):
    assert not lint(HEAD + "a: &a {b: c, d: [e, f]}\ng:\n" + "- {<<: *a, h: i}\n" * 10_000)["findings"]


def test_the_number_of_values_is_capped(lint):
    text = JSON_HEAD + "[" + "1," * LIMITS["VALUES_PER_FILE"] + "1]}"
    assert f"more than {LIMITS['VALUES_PER_FILE']} values" in refusal(lint(text, memory_mib=1280, cpu_seconds=20))


@pytest.mark.parametrize("form", ["many", "long"])
def test_tag_directives_are_capped(form, lint):
    directives = numbered("%TAG !t@! tag:a\n", 200_000) if form == "many" else f"%TAG !t0! {'a' * 1_000_000}\n"
    assert "%TAG" in refusal(lint(f"{directives}---\n{HEAD}spec: [{'!t0!a b, ' * 200_000}]"))


@pytest.mark.parametrize("problem", ["---\nkind: [\n", "spec: 1\n"], ids=["syntax errors", "duplicate keys"])
def test_problems_in_one_file_are_capped(problem, lint):
    report = lint(HEAD + problem * 200_000)
    assert f"more than {LIMITS['PROBLEMS_PER_FILE']} " in refusal(report)
    assert len(report["findings"]) <= LIMITS["PROBLEMS_PER_FILE"] + 1


def test_findings_in_one_bundle_are_capped(tmp_path):
    limit = LIMITS["FINDINGS_PER_BUNDLE"]
    (tmp_path / "a.yaml").write_text(webhooks(limit + 5000, "s@"))
    done = confined("a.yaml", cwd=tmp_path, memory_mib=512, cpu_seconds=20)
    assert done.returncode in (1, 2) and str(limit) in done.stdout[-2000:] + done.stdout[:2000] + done.stderr
    assert limit // 2 < done.stdout.count("error[service-not-found]") <= limit


def test_places_of_one_finding_are_capped(lint):
    (finding,) = [item for item in lint(webhooks(5000, "s"))["findings"] if item["rule"] == "service-not-found"]
    assert len(finding["locations"]) == LIMITS["PLACES_PER_FINDING"]


LARGE = {
    "empty documents": lambda: "---\n" * 1_000_000,
    "one long line": lambda: f"{HEAD}spec: {'é' * 5_000_000}\n",
    "a wide mapping": lambda: HEAD + numbered("k@: 1\n", 200_000),
    "many anchors": lambda: HEAD + "spec:\n" + numbered("- &a@ 1\n", 200_000),
    "unclosed defaults": lambda: f"{HEAD}spec: a{'${a:=' * 500_000}\n",
    "notes": lambda: "NOTES:\n---\n" * 300_000,
    "schema keys in a string": lambda: HEAD + "spec: |\n" + " openAPIV3Schema:\n  a: b\n" * 200_000,
    "schemas in schemas": lambda: HEAD
    + "".join(" " * level + "openAPIV3Schema:\n" for level in range(120))
    + (" " * 120 + "- a\n") * 100_000
    + " " * 120
    + "- [a]\n",
}


@pytest.mark.parametrize("shape", LARGE)
def test_large_input_within_the_limits_is_read(shape, lint):
    assert rules(lint(LARGE[shape]() + "---\n" + FAULTY)["findings"]) == RULES


def test_many_findings_in_one_wide_mapping_on_one_line(tmp_path):
    port = f"- {{port: 443, {numbered('k@: 1, ', 100_000)}}}"
    (tmp_path / "a.yaml").write_text(replace_once(WORKING, "- port: 443\n      targetPort: 9443", port))
    done = confined("a.yaml", cwd=tmp_path, memory_mib=512)
    assert done.returncode in (1, 2) and done.stdout.count("[unknown-field]") > 1000


def test_a_huge_name_is_refused_before_every_finding_repeats_it(lint):
    text = replace_once(webhooks(2000, "s@"), "{name: a}", f"{{name: {'a' * 1_000_000}}}")
    assert f"metadata.name is longer than {LIMITS['NAME_BYTES']} bytes" == refusal(lint(text))


@pytest.mark.skipif(SANITIZED, reason="a sanitizer cannot run under a cap on address space")
def test_running_out_of_memory_is_a_clear_failure(tmp_path):
    (tmp_path / "a.json").write_text(JSON_HEAD + "[" + "1," * 3_000_000 + "1]}")
    done = confined("a.json", cwd=tmp_path, memory_mib=64)
    assert (done.returncode, done.stderr) == (2, "hooklint: error: out of memory\n")
