"""A hostile file cannot forge output or draw out a secret, and a hostile file system loses nothing."""

import base64
import json
import os
import re
import shlex
import signal
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from support.cli import findings, hooklint
from support.confined import build_saboteur, confined
from support.faulty import FAULTY, RULES, WORKING, dump, objects, replace_once, rules

FORMATS = ["text", "json", "sarif", "github", "gitlab", "junit", "html", "markdown"]
FIXABLE = replace_once(WORKING, "          name: widgets-webhook\n", "          name: widgets-webhok\n")
LOG = (
    'Internal error occurred: failed calling webhook "{name}": failed to call webhook: '
    'Post "https://{service}.widgets.svc:443/validate?timeout=10s": context deadline exceeded\n'
)
PLAIN_LOG = LOG.format(name="validate.widgets.example.com", service="widgets-webhook")


@pytest.fixture(name="folder")
def folder_with_an_install(tmp_path):
    (tmp_path / "install.yaml").write_text(FAULTY)
    return tmp_path


@pytest.fixture(scope="module", name="sabotage")
def sabotage_environment(tmp_path_factory):
    library = build_saboteur(tmp_path_factory.mktemp("saboteur"))
    return lambda mishap: {"LD_PRELOAD": library, "SABOTAGE": mishap}


def assert_failed_on(done, name, cause):
    """The run failed, said on what and why, and still checked install.yaml."""
    assert done.returncode == 2, done.stderr
    assert re.search(f"{name}.*{cause}", done.stderr), done.stderr
    assert "target-port-mismatch" in done.stdout


# The file system


def test_a_search_is_not_caught_by_loops(folder):
    (folder / "deep").mkdir()
    (folder / "deep/up").symlink_to("..")
    (folder / "self").symlink_to("self")
    assert rules(json.loads(confined("--format", "json", cwd=folder).stdout)["findings"]) == RULES


@pytest.mark.parametrize("make", [os.mkfifo, lambda path: path.symlink_to("/dev/zero")], ids=["pipe", "device"])
def test_a_search_does_not_wait_for_a_pipe_or_read_a_device(make, folder):
    make(folder / "odd.yaml")
    assert_failed_on(confined(cwd=folder), "odd.yaml", "not a regular file")


@pytest.mark.parametrize(
    "make, cause",
    [
        (lambda path: None, "No such file"),
        (lambda path: path.symlink_to(path.name), "symbolic links"),
        (lambda path: path.symlink_to("/dev/zero"), "not a regular file"),
        (os.mkfifo, "nothing wrote to it"),
    ],
    ids=["missing", "loop", "device", "pipe"],
)
def test_a_named_path_that_cannot_be_read_fails_the_run(make, cause, folder):
    make(folder / "odd.yaml")
    assert_failed_on(confined("odd.yaml", "install.yaml", cwd=folder), "odd.yaml", cause)


def test_a_named_pipe_with_a_writer_is_read(folder):
    with subprocess.Popen(["cat", "install.yaml"], cwd=folder, stdout=subprocess.PIPE) as writer:
        pipe = writer.stdout.fileno()
        done = confined("--format", "json", f"/dev/fd/{pipe}", pass_fds=[pipe])
    assert rules(json.loads(done.stdout)["findings"]) == RULES


@pytest.mark.parametrize("locked", ["locked/a.yaml", "locked"])
def test_what_may_not_be_read_fails_the_run(locked, folder):
    (folder / "locked").mkdir()
    (folder / "locked/a.yaml").write_text("kind: Service\n")
    (folder / locked).chmod(0)
    done = confined(cwd=folder)
    (folder / locked).chmod(0o700)
    assert_failed_on(done, locked, "Permission denied")


def test_a_file_that_vanishes_during_the_run_fails_it(folder, sabotage):
    (folder / "vanishing.yaml").write_text("kind: Service\n")
    assert_failed_on(confined(cwd=folder, env=sabotage("vanish")), "vanishing.yaml", "No such file")


def test_a_closed_pipe_fails_the_run_without_a_signal(folder):
    reader, writer = os.pipe()
    os.close(reader)
    done = confined(cwd=folder, stdout=writer)
    os.close(writer)
    assert done.returncode == 2


def test_a_full_disk_fails_the_run(folder):
    with open("/dev/full", "wb") as full:
        done = confined(cwd=folder, stdout=full)
    assert done.returncode == 2 and "No space left" in done.stderr


WRITERS = {
    "fix": (["--fix"], "install.yaml"),
    "output": (["-o", "report.txt"], "report.txt"),
    "format": (["--format", "sarif=report.txt"], "report.txt"),
    "baseline": (["--write-baseline", "report.txt"], "report.txt"),
}


@pytest.fixture(name="files")
def files_to_overwrite(tmp_path):
    files = {"install.yaml": FIXABLE, "report.txt": "yesterday's report\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return files


@pytest.mark.parametrize("writer", WRITERS)
def test_a_write_that_runs_out_of_room_leaves_the_old_file(writer, files, tmp_path):
    arguments, target = WRITERS[writer]
    done = confined(*arguments, cwd=tmp_path, file_bytes=50)
    assert done.returncode == 2 and re.search(f"{target}.*too large", done.stderr)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize("moment", ["kill-while-writing", "kill-before-renaming"])
@pytest.mark.parametrize("writer", WRITERS)
def test_a_kill_leaves_the_old_file_and_the_next_run_succeeds(writer, moment, files, tmp_path, sabotage):
    arguments, target = WRITERS[writer]
    assert confined(*arguments, cwd=tmp_path, env=sabotage(moment)).returncode == -signal.SIGKILL
    assert {name: (tmp_path / name).read_text() for name in files} == files
    assert confined(*arguments, cwd=tmp_path).returncode in (0, 1)
    assert (tmp_path / target).read_text() != files[target]


# Forged output

FORGERIES = {
    "terminal": "x\x1b[2J\x1b]0;title\x07\x9b31m\x08\x7f\u202e",
    "workflow": "x\n::error::forged\r::stop-commands::x\n  ::warning::forged ##[error]forged%0A::error::forged",
    "markup": "x\"'><script>forged()</script><forged a='1'/>]]><!--&forged;\ufffe",
    "markdown": "x`[forged](https://example.com) ![forged](a) {0} \\",
    "shell": "x;forged $(forged) `forged` '\"|forged",
    "printf": "x%s%n%999999999d",
}
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e]")


class Tags(HTMLParser):
    """The elements and attributes of a page, without their text."""

    def __init__(self, page):
        super().__init__()
        self.seen = set()
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.seen |= {tag} | {f"{tag} {name}" for name, _ in attrs}


def write_forgery(folder, forgery):
    """Puts the text into names, keys, comments and file names."""
    folder.mkdir(exist_ok=True)
    named = objects()
    for item in named:
        if item["kind"] == "ValidatingWebhookConfiguration":
            item["metadata"]["name"] = item["webhooks"][0]["clientConfig"]["service"]["name"] = forgery
            item["webhooks"][0][forgery] = 1
    (folder / f"{forgery.replace('/', '')}.yaml").write_text(dump(named))
    (folder / "::error::forged.yaml").write_text(f"apiVersion: v1\nkind: ConfigMap\ndata: a: b # {forgery}\n")


def assert_inert(output, own_commands=False):
    assert not CONTROLS.search(output) and "##[" not in output
    commands = [line for line in output.splitlines() if line.lstrip().startswith("::") and ":::" not in line]
    assert not [line for line in commands if not (own_commands and re.match("::(error|warning|notice) file=", line))]


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("forgery", FORGERIES)
def test_names_stay_text_in_every_format(forgery, name, tmp_path):
    write_forgery(tmp_path / "forged", FORGERIES[forgery])
    done = hooklint("--format", name, cwd=tmp_path / "forged")
    assert done.returncode == 1 and "service-not-found" in done.stdout
    assert_inert(done.stdout + done.stderr, own_commands=name == "github")
    if name in ("json", "sarif", "gitlab"):
        json.loads(done.stdout)
    elif name == "junit":
        assert not list(ElementTree.fromstring(done.stdout).iter("forged"))
    elif name == "html":
        write_forgery(tmp_path / "harmless", "X")
        assert Tags(done.stdout).seen <= Tags(hooklint("--format", name, cwd=tmp_path / "harmless").stdout).seen
        assert "<script>forged" not in done.stdout


def test_json_keeps_a_strange_name_exactly(tmp_path):
    write_forgery(tmp_path, FORGERIES["terminal"])
    shown = {place["object"] for finding in findings(cwd=tmp_path) for place in finding["locations"]}
    assert f"ValidatingWebhookConfiguration/{FORGERIES['terminal']}" in shown


def test_a_name_makes_no_link_in_a_sarif_message(tmp_path):
    write_forgery(tmp_path, FORGERIES["markdown"])
    results = json.loads(hooklint("--format", "sarif", cwd=tmp_path).stdout)["runs"][0]["results"]
    messages = "\n".join(result["message"]["text"] for result in results)
    assert "forged" in messages and "[forged](" not in messages


OTHER_COMMANDS = [
    ["graph"],
    ["graph", "--format", "mermaid"],
    ["graph", "--format", "dot"],
    ["bundles"],
    ["bundles", "--format", "json"],
    ["why", "-", "."],
    ["why", "-", ".", "--format", "json"],
]


@pytest.mark.parametrize("command", OTHER_COMMANDS, ids=" ".join)
@pytest.mark.parametrize("forgery", ["terminal", "workflow"])
def test_names_stay_text_in_the_other_commands(forgery, command, tmp_path):
    write_forgery(tmp_path, FORGERIES[forgery])
    done = hooklint(*command, cwd=tmp_path, stdin=PLAIN_LOG.rstrip() + FORGERIES[forgery])
    assert done.returncode != 2 and done.stdout
    assert_inert(done.stdout + done.stderr)


@pytest.mark.parametrize("forgery", ["terminal", "workflow"])
def test_names_stay_text_in_the_errors_of_a_run(forgery, folder):
    text = FORGERIES[forgery]
    (folder / "config.yaml").write_text(dump([{"version": 1, text: 1}]))
    for arguments in ([text], ["--config", "config.yaml"], ["--disable", text], ["explain", text]):
        done = hooklint(*arguments, cwd=folder)
        assert done.returncode == 2
        assert_inert(done.stdout + done.stderr)


def test_a_path_that_is_not_utf8_gives_valid_reports(tmp_path):
    (tmp_path / os.fsdecode(b"caf\xe9.yaml")).write_text(FAULTY)
    assert rules(findings(cwd=tmp_path)) == RULES
    ElementTree.fromstring(hooklint("--format", "junit", cwd=tmp_path).stdout)


@pytest.mark.parametrize("name", ["a;forged", "a$(forged)", "a`forged`", "a'|forged'", "a&forged", "--forged"])
def test_the_commands_that_why_suggests_run_nothing_from_a_name(name, tmp_path):
    (tmp_path / "install.yaml").write_text(dump(objects(WORKING.replace("widgets-webhook\n", f"{name}\n"))))
    logs = [[LOG.format(name=name, service="a")], [LOG.format(name="a.b.c", service=name)], [PLAIN_LOG, "."]]
    outputs = "".join(hooklint("why", "-", *paths, cwd=tmp_path, stdin=log).stdout for log, *paths in logs)
    commands = re.findall(r"^\W*(kubectl .*)", outputs, re.MULTILINE)
    assert commands
    for command in commands:
        unquoted = re.sub("'[^']*'", "''", command.replace("\\'", ""))
        assert "forged" not in unquoted and "--forged" not in shlex.split(command), command


# Secrets

VALUE = "hunter2hunter2"
ENCODED = base64.b64encode(VALUE.encode()).decode()
DAMAGED = base64.b64encode(f"{VALUE}\n-----BEGIN CERTIFICATE-----".encode()).decode()
SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: widgets-tls, namespace: widgets}\n"
ONE_LINE = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}, "data": {"a": ENCODED}}
UNTYPED = {key: ONE_LINE[key] for key in ("metadata", "data")}
APPLIED = {"name": "a", "annotations": {"kubectl.kubernetes.io/last-applied-configuration": f'{{"a":"{VALUE}"}}'}}
SERVES_A_WRITTEN_SECRET = replace_once(WORKING, "widgets-tls\n  dnsNames", "widgets-ca\n  dnsNames")
LEAKS = {
    "duplicate key": f"{SECRET}stringData:\n  a: {VALUE}\n  a: {VALUE}x\n",
    "duplicate data": f"{SECRET}data: {{a: {ENCODED}}}\ndata: {{b: {ENCODED}}}\n",
    "value as a key": f"{SECRET}stringData: {{{VALUE}, {VALUE}: a}}\n",
    "syntax error": f"{SECRET}stringData:\n  a: {VALUE}: b\n",
    "unclosed quote": f"{SECRET}data:\n  a: '{ENCODED}\n",
    "read as an alias": f"{SECRET}stringData:\n  a: *{VALUE}\n",
    "kind last": f"apiVersion: v1\ndata:\n\ta: {ENCODED}\nkind:   Secret  # last\n",
    "template": f"{SECRET}data:\n  a: {ENCODED} {{{{ .a }}}}: b\n",
    "flattened": " ".join(f"{SECRET}data:\n  a: {ENCODED}".split()),
    "forgotten separator": f"data: {{a: {ENCODED}}}\n{SECRET}data: {{a: b}}\n" + SECRET.replace("Secret", "ConfigMap"),
    "stray separator": f"{SECRET}data:\n---\n  a: {ENCODED}: b\n",
    "bad certificate": f"{SECRET}type: kubernetes.io/tls\ndata: {{tls.key: {ENCODED}, tls.crt: {DAMAGED}}}\n",
    "bad plain certificate": f"{SECRET}stringData:\n  tls.crt: '-----BEGIN {VALUE}-----'\n",
    "too deep": f"{SECRET}data: {'[' * 250}{ENCODED}, {'[' * 20}\n",
    "defined twice on one line": f"{json.dumps(ONE_LINE)}\n---\n{json.dumps(ONE_LINE)}\n",
    "list on one line": json.dumps({"kind": "List", "items": [ONE_LINE, ONE_LINE]}),
    "typed list": json.dumps({"kind": "SecretList", "apiVersion": "v1", "items": [UNTYPED, UNTYPED]}),
    "no version": json.dumps({"kind": "Secret", **UNTYPED}),
    "last applied": json.dumps({"kind": "List", "items": [{**ONE_LINE, "metadata": APPLIED}] * 2}),
    "anchored": 2 * f"---\napiVersion: v1\nkind: Secret\nmetadata: {{name: a, x: &a {VALUE}}}\nstringData: {{a: *a}}\n",
    "anchored in a neighbour": "kind: List\nitems:\n"
    + f"- {{apiVersion: v1, kind: ConfigMap, metadata: {{name: a}}, data: {{a: &a {VALUE}}}}}\n"
    + "- {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}\n"
    + "- {apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: *a}}\n",
    "not portable": f"{SECRET}stringData: {{a: {VALUE}, b: yes}}\n",
}


@pytest.mark.parametrize("leak", LEAKS)
def test_no_secret_value_reaches_any_output(leak, tmp_path):
    (tmp_path / "install.yaml").write_text(SERVES_A_WRITTEN_SECRET if "certificate" in leak else WORKING)
    (tmp_path / "secret.yaml").write_text(LEAKS[leak])
    paths = ["install.yaml", "secret.yaml", "--enable", "yaml-not-portable"]
    done = hooklint(*paths, "--notes", *[f"--format={name}={name}.out" for name in FORMATS], cwd=tmp_path)
    assert "secret.yaml" in (tmp_path / "text.out").read_text(), "the case must draw a finding to the Secret"
    runs = [done, hooklint("graph", *paths[:2], cwd=tmp_path), hooklint("--diff", *paths, cwd=tmp_path)]
    runs.append(hooklint("why", "-", *paths[:2], cwd=tmp_path, stdin=PLAIN_LOG))
    outputs = [run.stdout + run.stderr for run in runs] + [path.read_text() for path in tmp_path.glob("*.out")]
    for output in outputs:
        assert VALUE[:7] not in output and ENCODED[:8] not in output


def test_a_diff_shows_no_secret_among_its_context(tmp_path):
    secret = f"---\nstringData: {{a: {VALUE}}}\n{SECRET.replace('widgets-tls', 'other')}"
    webhook = objects(WORKING)[-1]
    webhook["webhooks"][0]["clientConfig"]["service"]["name"] = "widgets-webhok"
    text = dump(objects(WORKING)[:-1]) + "---\n" + dump([webhook], default_flow_style=True, width=9999) + secret
    (tmp_path / "install.yaml").write_text(text)
    done = hooklint("--diff", cwd=tmp_path)
    assert "@@" in done.stdout and VALUE not in done.stdout + done.stderr


@pytest.mark.parametrize(
    "neighbour",
    [f"env: [{{name: DB_PASSWORD, value: {VALUE}}}]", f"args: [--token={VALUE}]", f"args: ['db://a:{VALUE}@b']"],
)
def test_a_credential_beside_a_finding_is_hidden(neighbour):
    container = f"        - {{name: a, {neighbour}, volumeMounts: [{{name: absent, mountPath: /a}}]}}\n"
    done = hooklint("-", stdin=replace_once(WORKING, "      volumes:\n", container + "      volumes:\n"))
    assert "volume-not-found" in done.stdout and "<hidden>" in done.stdout and VALUE not in done.stdout
