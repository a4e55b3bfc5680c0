"""Files as people save them give the findings of clean ones, and what cannot be read is called by its name."""

import codecs
import json

import pytest

from support.cli import findings, hooklint
from support.faulty import FAULTY, RULES, WORKING, dump, objects, replace_once, rules, verdicts

ACCENTED = FAULTY.replace("# A working install", "# Café “widgets”")
HELM = "".join(f"---\n# Source: widgets/templates/{n}.yaml\n{text}" for n, text in enumerate(FAULTY.split("---\n")))
HOOK = "---\n# Source: widgets/templates/hook.yaml\napiVersion: v1\nkind: Service\nmetadata:\n  name: hook\n"
NOTES = "NOTES:\nThanks for installing: run this:\n\n  kubectl get {pods\n\t* and `enjoy`\n"
RELEASE = "NAME: widgets\nLAST DEPLOYED: Mon Jan  5 10:00:00 2026\nNAMESPACE: widgets\nSTATUS: pending-install\n"
CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n  namespace: widgets\n"

SAME_LINES = {
    "utf-8": ACCENTED.encode(),
    "utf-8 with a mark": ACCENTED.encode("utf-8-sig"),
    "windows-1252": ACCENTED.encode("cp1252"),
    "crlf": FAULTY.replace("\n", "\r\n").encode(),
    "crlf converted twice": FAULTY.replace("\n", "\r\r\n").encode(),
    "cr": FAULTY.replace("\n", "\r").encode(),
    "mixed line ends": FAULTY.replace(":\n", ":\r\n").encode(),
    "powershell": codecs.BOM_UTF16_LE + ACCENTED.replace("\n", "\r\n").encode("utf-16-le"),
    "no final newline": FAULTY.rstrip().encode(),
    "trailing spaces": FAULTY.replace("\n", "  \n").encode(),
    "comment after the separator": FAULTY.replace("---\n", "--- # next\n").encode(),
    "files with marks joined by cat": FAULTY.replace("---\n", "\ufeff---\n").encode(),
    "utf-16-be with a mark": ("\ufeff" + ACCENTED).encode("utf-16-be"),
}
OTHER_LINES = {
    "document ends": FAULTY.replace("---\n", "...\n---\n") + "...\n",
    "empty documents": "---\n---\n" + FAULTY.replace("---\n", "---\n\n---\n# nothing\n---\nnull\n---\n") + "---\n",
    "directive": "%YAML 1.1\n---\n" + FAULTY,
    "indented": "\n".join(line if line == "---" else "  " + line for line in FAULTY.split("\n")),
    "flow style": dump(objects(), default_flow_style=True),
    "explicit tags": dump(objects(), canonical=True),
    "helm pull": "Pulled: example.com/charts/widgets:1.0.0\nDigest: sha256:0123abcd\n" + HELM,
    "helm warnings": "WARNING: Kubernetes configuration file is group-readable. Location: /x: y\n" + HELM,
    "helm notes": HELM + "\n" + NOTES,
    "helm dry run": f"{RELEASE}HOOKS:\n{HOOK}MANIFEST:\n{HELM}\n{NOTES}",
    "json stream": "".join(json.dumps(item, indent="\t") for item in objects()),
    "json lines": "".join(json.dumps(item) + "\r\n" for item in objects()),
    "json between separators": "\n---\n".join(json.dumps(item) for item in objects()),
    "list": dump([{"apiVersion": "v1", "kind": "List", "items": objects()}]),
    "list with its kind last": dump([{"items": objects(), "apiVersion": "v1", "kind": "List"}]),
    "list in a list": json.dumps({"kind": "List", "items": [{"kind": "List", "items": objects()}]}),
}


@pytest.fixture(scope="module", name="clean")
def clean_findings():
    found = findings("-", stdin=FAULTY)
    assert rules(found) == RULES
    return found


def places(found):
    return [[(place["line"], place["column"]) for place in finding["locations"]] for finding in found]


def only(text, **options):
    (finding,) = findings("-", stdin=text, **options)
    return finding


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


@pytest.mark.parametrize("form", SAME_LINES)
def test_encodings_and_line_ends_change_neither_findings_nor_places(form, clean):
    found = findings("-", stdin=SAME_LINES[form])
    assert (verdicts(found), places(found)) == (verdicts(clean), places(clean))


@pytest.mark.parametrize("form", OTHER_LINES)
def test_wrappings_and_chatter_do_not_change_findings(form, clean):
    assert verdicts(findings("-", stdin=OTHER_LINES[form])) == verdicts(clean)


@pytest.mark.parametrize("name", ["INSTALL.YAML", "a.Yml", "my files/déjà vu.yaml", "-n.yaml", "a%sb%n.yaml"])
def test_a_search_finds_files_however_they_are_named(name, clean, tmp_path):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text(FAULTY)
    found = findings(cwd=tmp_path)
    assert verdicts(found) == verdicts(clean)
    assert {place["path"] for finding in found for place in finding["locations"]} == {name}


@pytest.mark.parametrize("locale", ["C", "C.UTF-8", "tr_TR.UTF-8", "de_DE.ISO-8859-1", "nonsense"])
def test_the_locale_does_not_change_the_output(locale, tmp_path):
    (tmp_path / "É.YAML").write_text(ACCENTED)
    assert hooklint(cwd=tmp_path, env={"LC_ALL": locale}).stdout == hooklint(cwd=tmp_path, env={"LC_ALL": ""}).stdout


def test_files_and_standard_input_form_one_bundle(tmp_path):
    first, rest = WORKING.split("apiVersion: apps/v1")
    (tmp_path / "first.txt").write_text(first)
    assert findings("first.txt", cwd=tmp_path)
    assert not findings("first.txt", "-", cwd=tmp_path, stdin="apiVersion: apps/v1" + rest)


def test_items_of_a_typed_list_take_its_kind():
    service = next(item for item in objects(WORKING) if item["kind"] == "Service")
    typed = {"items": [{key: service[key] for key in ("metadata", "spec")}], "kind": "ServiceList", "apiVersion": "v1"}
    assert not findings("-", stdin=dump([typed] + [item for item in objects(WORKING) if item != service]))


def test_the_version_of_a_typed_list_is_one_finding_for_all_its_items():
    text = "kind: CronJobList\napiVersion: batch/v1beta1\nitems: [{metadata: {name: a}}, {metadata: {name: b}}]\n"
    [finding] = findings("-", stdin=text)
    assert (finding["rule"], finding["locations"][0]["line"]) == ("api-removed", 2)


def test_a_cluster_dump_shows_the_defects_and_that_no_ca_arrived():
    live = objects()
    for number, item in enumerate(live):
        item["metadata"].update(uid=f"0-{number}", resourceVersion="7", creationTimestamp="2026-01-05T10:00:00Z")
        item["status"] = {"conditions": [{"type": "Ready", "status": "True"}]}
    found = findings("-", stdin=dump([{"apiVersion": "v1", "items": live, "kind": "List"}]))
    assert set(rules(found)) == {"ca-missing", *RULES}


@pytest.mark.parametrize(
    "labels, expected",
    [
        ("labels: *labels", []),
        ("labels: {<<: *labels, tier: web}", []),
        ("labels: {<<: [*labels, {app: other}]}", []),
        ("labels: {<<: *labels, app: other}", ["selector-no-pods"]),
    ],
)
def test_anchors_and_merge_keys_are_resolved(labels, expected):
    text = replace_once(WORKING, "matchLabels:", "matchLabels: &labels")
    text = replace_once(text, "      labels:\n        app: widgets", "      " + labels)
    assert rules(findings("-", stdin=text)) == expected


@pytest.mark.parametrize("port", ["0x1BB", "0673", "0o673", "4_43", "+443", "443.0", "!!int '443'", "${PORT:=443}"])
def test_numbers_are_read_as_kubernetes_reads_them(port):
    assert not findings("-", stdin=replace_once(WORKING, "port: 443", f"port: {port}"))


@pytest.mark.parametrize("value, kind", [("no", "a boolean"), ("On", "a boolean"), ("1e3", "a number")])
def test_a_plain_scalar_that_is_no_string_is_reported(value, kind):
    finding = only(replace_once(WORKING, "path: /validate", f"path: {value}"))
    assert finding["rule"] == "wrong-type" and f"is {kind}" in finding["message"]
    assert "wrong-type" not in rules(findings("-", stdin=replace_once(WORKING, "path: /validate", f"path: '{value}'")))


def test_json_escapes_are_decoded():
    text = "".join(json.dumps(item) for item in objects(WORKING))
    text = text.replace("/", "\\/").replace('"widgets-webhook"', '"widgets\\u002dwebhook"', 1)
    assert not findings("-", stdin=text)
    assert 'key "😀"' in only('{"apiVersion": "v1", "kind": "A", "spec": {"😀": 1, "\\ud83d\\ude00": 2}}')["message"]


def test_columns_count_characters():
    line = "data: {é😀: a, é😀: b}"
    assert places([only(f"{CONFIG_MAP}{line}\n")]) == [[(6, line.rindex("é") + 1), (6, line.index("é") + 1)]]


def test_a_search_passes_over_what_is_no_manifest(tmp_path):
    others = {"ci.yml": b"on: [push\n", "package.json": b"{,}", "a.yaml": b"- 1\n", "b.yaml": bytes(range(256))}
    others |= {"empty.yaml": b"", "template.yaml": b"apiVersion: v1\nkind: Service\n{{ if .a }}\nmetadata: {}\n"}
    for name, content in {**others, "install.yaml": WORKING.encode()}.items():
        (tmp_path / name).write_bytes(content)
    assert not findings(cwd=tmp_path)
    assert rules(findings("ci.yml", "install.yaml", cwd=tmp_path)) == ["syntax-error"]


@pytest.mark.parametrize("text", ["", "# nothing\n", "a: b\n", "---\n---\n"])
def test_input_without_objects_is_no_clean_run(text):
    done = hooklint("-", stdin=text)
    assert done.returncode == 2 and "no " in done.stderr and "object" in done.stderr


@pytest.mark.parametrize(
    "bad, cause",
    [
        ("\ta: b", "tab"),
        ("  a: b: c", "mapping values are not allowed"),
        ("  a: 'b", "quoted scalar"),
        ("  a: *b", "anchor"),
        ("  a: \x00", "control characters"),
        ("  <<: b", "merged"),
        ("  a:\xa0b: c: d", "no-break space"),
        ("```", "Markdown code fence"),
    ],
)
def test_a_syntax_error_has_its_place_and_cause_and_costs_one_document(bad, cause):
    found = findings("-", stdin=f"{CONFIG_MAP}data:\n{bad}\n---\n{FAULTY}")
    assert rules(found) == sorted(RULES + ["syntax-error"])
    (error,) = [finding for finding in found if finding["rule"] == "syntax-error"]
    assert cause in error["message"] and error["locations"][0]["line"] == 7


def test_a_document_after_a_lone_carriage_return_is_not_dropped_unseen():
    assert "second document" in only(f"{CONFIG_MAP}data: {{}}\r---\r{CONFIG_MAP}")["message"]


def test_a_broken_json_value_costs_one_value():
    found = findings("-", stdin='{"apiVersion": "v1", "kind": "ConfigMap" "data": {}}\n' + OTHER_LINES["json lines"])
    assert rules(found) == sorted(RULES + ["syntax-error"])
    assert any("not valid JSON" in finding["message"] for finding in found)


def test_what_a_broken_document_may_define_is_not_missing():
    assert only(replace_once(WORKING, "- port: 443", "- port: [443"))["rule"] == "syntax-error"


@pytest.mark.parametrize("mode", [[], ["--no-fast-path"]])
@pytest.mark.parametrize("bad, rule", [("a: b: c", "syntax-error"), (f"a: 1\n{' ' * 16}a: 2", "duplicate-key")])
def test_a_fault_inside_a_schema_is_found(bad, rule, mode):
    text = replace_once(WORKING, "teeth:\n                  type: integer", bad)
    assert rules(findings("-", *mode, stdin=text)) == [rule]


def test_an_unrendered_template_is_called_by_its_name():
    text = WORKING.replace("  namespace: widgets\nspec", "  {{- include \"labels\" . | nindent 2 }}\nspec")
    finding = only(text)
    assert finding["rule"] == "unrendered-template" and finding["locations"][0]["line"] == line_of(text, "{{")


@pytest.mark.parametrize("value", ["{SERVICE_IP_PREFIX}.16", "@ADDRESS@", "%ADDRESS%"])
def test_a_file_that_a_script_fills_in_is_a_template(value, tmp_path):
    (tmp_path / "install.yaml").write_text(WORKING)
    (tmp_path / "settings.yaml").write_text(f"{CONFIG_MAP}data:\n  address: {value}\n")
    assert not findings(cwd=tmp_path)
    assert rules(findings("settings.yaml", cwd=tmp_path)) == ["unrendered-template"]


def test_a_manifest_on_one_line_is_called_by_its_name():
    assert only(" ".join(CONFIG_MAP.split()))["rule"] == "flattened-manifest"


def test_a_forgotten_separator_is_one_finding():
    text = replace_once(WORKING, "---\napiVersion: apps/v1", "apiVersion: apps/v1")
    finding = only(text)
    assert finding["rule"] == "missing-separator"
    assert finding["locations"][0]["line"] == line_of(text, "apiVersion: apps")


def test_an_object_defined_twice_shows_both_places():
    finding = only(f"{CONFIG_MAP}---\n{CONFIG_MAP}")
    assert finding["rule"] == "duplicate-object" and places([finding]) == [[(10, 9), (4, 9)]]
