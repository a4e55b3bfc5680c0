"""Manifests are decoded as kubectl decodes them; configurations, baselines and logs open in more encodings."""

import codecs
import json
import subprocess

import pytest

from support.cli import findings, hooklint
from support.faulty import FAULTY, RULES, WORKING, objects, replace_once, rules
from support.programs import HOOKLINT, require

MARK = "\ufeff"
CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n  namespace: widgets\ndata:\n  x@y: a\n"
AS_JSON = json.dumps(objects(CONFIG_MAP)[0])


def with_bytes(text, content):
    return text.encode().replace(b"@", content)


STRAY = {
    "latin-1": b"\xe9",
    "windows quotes": b"\x93\x94",
    "beside utf-8": b"\xc3\xa9\xe9",
    "cut short": b"\xe2\x82",
    "long and cut short": b"\xf0\x9f\x98",
    "surrogate": b"\xed\xa0\x80",
    "past unicode": b"\xf4\x90\x80\x80",
}
READ = {
    **{name: with_bytes(CONFIG_MAP, content) for name, content in STRAY.items()},
    **{name: (MARK + CONFIG_MAP.replace("@", "é😀")).encode(name) for name in ("utf-8", "utf-16-le", "utf-16-be")},
    "half a surrogate pair": (MARK + CONFIG_MAP.replace("@", "\ud800")).encode("utf-16-le", "surrogatepass"),
    "json with a mark and a stray byte": with_bytes(MARK + AS_JSON, b"\xe9"),
}
REFUSED = {
    **{name: CONFIG_MAP.encode(name) for name in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")},
    **{f"{name} with a mark": (MARK + CONFIG_MAP).encode(name) for name in ("utf-32-le", "utf-32-be")},
    "json in utf-32": AS_JSON.encode("utf-32"),
    "a utf-8 mark and a stray byte": with_bytes(MARK + CONFIG_MAP, b"\xe9"),
}
ANY_ENCODING = {
    **{name: lambda text, name=name: text.encode(name) for name in (
        "utf-8-sig", "latin-1", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")},
    "latin-1 after a utf-8 mark": lambda text: codecs.BOM_UTF8 + text.encode("latin-1"),
    "utf-16 and one more byte": lambda text: text.encode("utf-16") + b"\n",
}


def kubectl_reads(content):
    command = [require("kubectl"), "label", "--local", "--filename=-", "a=b", "--output=json"]
    done = subprocess.run(command, input=content, env={"KUBECONFIG": "/dev/null"}, capture_output=True, check=False)
    return json.loads(done.stdout) if done.returncode == 0 else None


@pytest.mark.parametrize("form", READ)
def test_a_manifest_has_the_characters_that_kubectl_reads(form):
    assert findings("-", stdin=READ[form]) == []
    [key] = kubectl_reads(READ[form])["data"]
    encoding = form if form.startswith("utf-16") else "utf-16-le" if form.startswith("half") else "utf-8"
    if form.startswith("json"):
        twice = READ[form].replace(b'"a"', f'"a", "{key}": "b"'.encode())
    else:
        twice = READ[form] + f"  {key}: b\n".encode(encoding)
    [finding] = findings("-", stdin=twice)
    assert finding["rule"] == "duplicate-key" and key in finding["message"]


@pytest.mark.parametrize("form", REFUSED)
def test_kubectl_refuses_what_hooklint_refuses(form):
    assert kubectl_reads(REFUSED[form]) is None


@pytest.mark.parametrize("paths", [["settings.yaml"], ["."], ["-"]], ids=["named", "found", "piped"])
@pytest.mark.parametrize("form", REFUSED)
def test_an_encoding_that_kubectl_refuses_is_a_syntax_error(form, paths, tmp_path):
    (tmp_path / "settings.yaml").write_bytes(REFUSED[form])
    [finding] = findings(*paths, cwd=tmp_path, stdin=REFUSED[form])
    assert finding["rule"] == "syntax-error" and "save it as UTF-8" in finding["message"]


def test_what_a_refused_file_defines_is_not_missing(tmp_path):
    first, rest = WORKING.split("apiVersion: apps/v1")
    (tmp_path / "first.yaml").write_bytes(first.encode("utf-32"))
    (tmp_path / "rest.yaml").write_text("apiVersion: apps/v1" + rest)
    assert rules(findings(cwd=tmp_path)) == ["syntax-error"]


def test_a_refused_file_shows_no_secret():
    secret = "{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {key: correct-horse}}\n"
    done = hooklint("-", stdin=secret.encode("utf-32"))
    assert done.returncode == 1 and "correct-horse" not in done.stdout


def test_a_search_skips_a_file_in_such_an_encoding_that_is_not_a_manifest(tmp_path):
    (tmp_path / "install.yaml").write_text(WORKING)
    (tmp_path / "words.json").write_bytes('{"hello": "bonjour"}'.encode("utf-32"))
    assert findings(cwd=tmp_path) == []


@pytest.mark.parametrize("encoding", ANY_ENCODING)
def test_a_configuration_opens_in_any_encoding(encoding, tmp_path):
    (tmp_path / "café.yaml").write_text(FAULTY)
    ignore = f"version: 1\nignore:\n  - {{rule: {RULES[0]}, path: café.yaml, reason: déjà vu}}\n"
    (tmp_path / ".hooklint.yaml").write_bytes(ANY_ENCODING[encoding](ignore))
    assert rules(findings(cwd=tmp_path)) == RULES[1:]


@pytest.mark.parametrize("encoding", ANY_ENCODING)
def test_a_baseline_opens_in_any_encoding(encoding, tmp_path):
    (tmp_path / "café.yaml").write_text(FAULTY)
    baseline = tmp_path / "baseline"
    hooklint("--write-baseline", baseline, cwd=tmp_path)
    baseline.write_bytes(ANY_ENCODING[encoding](baseline.read_text()))
    assert findings("--baseline", baseline, cwd=tmp_path) == []


@pytest.mark.parametrize("encoding", ANY_ENCODING)
def test_a_log_opens_in_any_encoding(encoding):
    line = 'admission webhook "v.example.com" denied the request: déjà vu'
    done = hooklint("why", "-", "--format", "json", stdin=ANY_ENCODING[encoding](line + "\n"))
    assert [error["text"] for error in json.loads(done.stdout)["errors"]] == [line]


def with_stray_bytes(service):
    """An install with stray bytes before, on and after the line that a fix changes, and a real U+FFFD."""
    text = replace_once(WORKING, "          name: widgets-webhook\n", f"          name: {service} # @\n# \ufffd é @@\n")
    return b"# \x93\xe2\x82\n" + with_bytes(text, b"\xe9") + b"# \xff"


FIXED = with_stray_bytes("widgets-webhook")


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"], ids=["LF", "CRLF", "CR"])
def test_a_fix_keeps_stray_bytes(line_end, repository):
    repository.write("install.yaml", with_stray_bytes("widgets-webhok").replace(b"\n", line_end))
    assert repository.hooklint("--fix").returncode == 0
    assert (repository.root / "install.yaml").read_bytes() == FIXED.replace(b"\n", line_end)


def test_git_applies_the_diff_of_a_file_with_stray_bytes(repository):
    repository.write("install.yaml", with_stray_bytes("widgets-webhok"))
    repository.run(HOOKLINT, "--diff", "--output", "fix.patch")
    repository.git("apply", "fix.patch")
    assert (repository.root / "install.yaml").read_bytes() == FIXED
