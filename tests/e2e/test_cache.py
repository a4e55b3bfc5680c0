"""The cache saves a render, and never changes a verdict."""

import os
import random
import shlex
import time

import pytest

from support.charts import CHART, SERVICE, break_port
from support.faulty import WORKING, replace_once
from support.programs import require

PRODUCTION = "config/overlays/production"
TYPO = "          name: widgets-webhok\n"


def test_a_second_run_starts_no_renderer_until_an_input_changes(chart):
    break_port(chart)
    first = chart.hooklint().stdout
    assert chart.renders()
    assert chart.hooklint().stdout == first and chart.renders() == []
    chart.edit(f"{CHART}/templates/_helpers.tpl", ".svc", ".svx")
    chart.edit(SERVICE, "servr", "server")
    assert set(chart.rules()) == {"certificate-name-mismatch"}


def test_no_cache_stores_nothing(chart):
    assert chart.rules("--no-cache") == []
    assert chart.cached() == b""


def test_a_damaged_cache_changes_no_finding(chart):
    break_port(chart)
    first = chart.hooklint().stdout
    for path in chart.cache.rglob("*"):
        if path.is_file():
            path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert chart.hooklint().stdout == first


def test_a_render_that_issued_certificates_is_not_kept_until_they_expire(chart):
    chart.configure("variations: false\n")
    assert chart.rules() == [] and len(chart.renders()) == 2
    yesterday = time.time() - 24 * 3600
    for path in chart.cache.iterdir():
        os.utime(path, (yesterday, yesterday))
    assert chart.rules() == []
    assert ["certManager" in line for line in chart.renders()] == [False]


def test_a_renderer_that_crashed_is_tried_again(chart):
    chart.wrap("helm", "exit 139")
    for _ in ("first", "second"):
        assert chart.hooklint().returncode == 2 and chart.renders()


def test_only_what_changed_is_rendered_again(operator):
    assert operator.rules() == [] and operator.renders()
    assert operator.rules() == [] and operator.renders() == []
    operator.edit(f"{PRODUCTION}/service.yaml", "ClientIP", "None")
    assert operator.rules() == []
    assert len(operator.renders()) == 1
    operator.edit("config/webhook/service.yaml", "webhook-server", "wrong")
    assert [len(finding["bundles"]) for finding in operator.findings()] == [2]


PATCH = "- {op: replace, path: /spec/ports/0/targetPort, value: webhook-server}\n"
TRANSFORMER = "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, target: {kind: Service}, path: %s}"


@pytest.mark.parametrize(
    "entry, files",
    [
        (repr("---\n" + TRANSFORMER % "port.yaml").replace("'", '"'), {}),
        ("plugin.yaml", {"plugin.yaml": TRANSFORMER % "port.yaml"}),
        ("plugins", {"plugins/kustomization.yaml": "resources: [a.yaml]", "plugins/a.yaml": TRANSFORMER % "port.yaml"}),
        (
            "plugins",
            {
                "plugins/kustomization.yaml": "resources: [a.yaml]\npatches: [{target: {name: a}, "
                "patch: '- {op: replace, path: /path, value: port.yaml}'}]",
                "plugins/a.yaml": TRANSFORMER % "other.yaml",
            },
        ),
    ],
    ids=["inline", "in a file", "in a kustomization", "patched in"],
)
def test_a_file_that_a_plugin_reads_is_part_of_the_key(operator, entry, files):
    for path, text in {**files, "port.yaml": PATCH}.items():
        operator.write(f"{PRODUCTION}/{path}", text)
    operator.append(f"{PRODUCTION}/kustomization.yaml", f"transformers: [{entry}]\n")
    assert operator.rules(PRODUCTION) == [] and operator.cached()
    operator.edit(f"{PRODUCTION}/port.yaml", "webhook-server", "wrong")
    assert operator.rules(PRODUCTION) == ["target-port-not-found"]


def test_a_second_kustomization_file_is_part_of_the_key(operator):
    assert operator.rules(PRODUCTION) == []
    operator.write(f"{PRODUCTION}/kustomization.yml", "")
    assert "multiple kustomization files" in operator.hooklint(PRODUCTION).stdout


@pytest.mark.parametrize("make", [lambda path: path.symlink_to("nowhere"), os.mkfifo], ids=["dangling link", "pipe"])
def test_a_failure_comes_and_goes_with_its_cause(chart, make):
    odd = chart.root / CHART / "templates/odd"
    for _ in ("cold", "warm"):
        make(odd)
        assert chart.hooklint(CHART).returncode == 2
        odd.unlink()
        assert chart.rules(CHART) == []


def test_a_render_is_not_stored_if_an_input_changed_meanwhile(chart):
    chart.configure(f"bundles: [{{path: {CHART}, set: [a=b]}}]\n")
    original, helm = chart.read(SERVICE), shlex.quote(str(require("helm")))
    chart.wrap("helm", f'echo "# more" >>{shlex.quote(str(chart.root / SERVICE))}; exec {helm} "$@"')
    assert chart.rules() == [] and chart.read(SERVICE) != original
    assert chart.cached() == b""


def test_broken_output_takes_one_render(chart):
    chart.edit(SERVICE, "      targetPort", "       targetPort")
    assert "syntax-error" in chart.hooklint(CHART, "--set", "a=b").stdout
    assert len(chart.renders()) == 1


def test_a_fix_renders_nothing_twice_even_without_the_cache(chart):
    chart.write("deploy/install.yaml", replace_once(WORKING, "          name: widgets-webhook\n", TYPO))
    chart.hooklint("--fix", "--no-cache")
    renders = chart.renders()
    assert chart.read("deploy/install.yaml") == WORKING and len(set(renders)) == len(renders) > 0


@pytest.mark.parametrize("text, count", [("", 1), ("# {{ .Capabilities.KubeVersion }}\n", 2)])
def test_a_chart_is_rendered_for_each_release_only_if_it_asks_for_it(chart, text, count):
    chart.append(SERVICE, text)
    releases = ["--kubernetes-version=1.30", "--kubernetes-version=1.31"]
    assert chart.rules(CHART, "--set", "a=b", "--no-cache", "--no-variations", *releases) == []
    assert len(chart.renders()) == count


def test_old_entries_are_removed(chart):
    old = chart.cache / ("0" * 64)
    chart.cache.mkdir()
    old.touch()
    os.utime(old, (0, 0))
    assert chart.rules() == [] and not old.exists()


def secret(name, body):
    return f"---\napiVersion: v1\nkind: Secret\nmetadata:\n  name: {name}\n  namespace: widgets\n{body}\n"


def with_container_field(field):
    return lambda text: replace_once(text, "          volumeMounts:\n", f"          {field}\n          volumeMounts:\n")


def edit(old, new):
    return lambda text: replace_once(text, old, new)


def add(more):
    return lambda text: text + more


FAULTS = [
    edit("          name: widgets-webhook\n", "          name: widgets-webhok # a typo\n"),
    edit("targetPort: 9443", "targetPort: https"),
    edit("  selector:\n    app: widgets", "  selector:\n    secrets.example.com/token: a\n    app: widgets"),
    edit("    name: widgets-selfsigned\n", "    name: widgets-selfsignd\n"),
    edit("mountPath: /certs", "mountPath: /tls"),
    edit("sideEffects: None", "sideEffect: None"),
]
ENVIRONMENTS = [
    "env: [{name: DB_PASSWORD, value: MARKER-1}, {name: A, valueFrom: {secretKeyRef: {name: login, key: gone}}}]",
    "env: [{name: SECRETS_WEBHOOK_PORT, value: '9444'}]",
    "env: [{name: DSN, value: 'db://a:MARKER@db'}, {name: A, valueFrom: {secretKeyRef: {name: gone, key: a}}}]",
]
SECRETS = [
    add(secret("login", "stringData:\n  user: MARKER-2 # or MARKER-3\n  pin: '1234'")),
    add(secret("other", "data: {a: TUFSS0VSLTQ=}")),
    add(secret("block", "stringData:\n  # MARKER-5\n  a: |\n    MARKER-6\n     $MARKER")),
    add("---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: widgets}\ndata:\n  a: MARKER-7\n"),
]


def verdicts(findings):
    return sorted((finding["rule"], finding["level"], finding["message"]) for finding in findings)


@pytest.mark.parametrize("renderer", ["helm", "kustomize"])
@pytest.mark.parametrize("seed", range(10))
def test_a_render_gives_the_findings_of_its_piped_output_cold_and_cached(repository, renderer, seed):
    chance, text = random.Random(seed), WORKING
    for change in chance.sample(FAULTS, 2) + chance.sample(SECRETS, 3):
        text = change(text)
    text = with_container_field(chance.choice(ENVIRONMENTS))(text)
    repository.provide(renderer).write("app/templates/install.yaml", text)
    if renderer == "helm":
        repository.write("app/Chart.yaml", "apiVersion: v2\nname: app\nversion: 1.0.0\n")
    else:
        repository.write("app/kustomization.yaml", "resources: [templates/install.yaml]\n")
    rendered = repository.check(require(renderer), "template" if renderer == "helm" else "build", "app")
    piped = repository.findings("-", "-n", "widgets", stdin=rendered, notes=True)
    cold = repository.hooklint("app", "-n", "widgets", "--notes").stdout
    assert repository.renders()
    assert repository.hooklint("app", "-n", "widgets", "--notes").stdout == cold
    assert bool(repository.renders()) == ("SECRETS_WEBHOOK_PORT" in text)
    assert verdicts(repository.findings("app", "-n", "widgets", notes=True)) == verdicts(piped) != []
    assert "MARKER" not in cold and b"MARKER" not in repository.cached() and b"TUFSS0VS" not in repository.cached()


def test_a_key_in_the_place_of_a_certificate_is_reported_from_the_cache_too(chart):
    chart.edit(f"{CHART}/templates/webhook.yaml", "$serving.Cert", "$serving.Key")
    cold = chart.hooklint(CHART, "--set", "a=b")
    assert cold.returncode == 1 and chart.renders()
    assert chart.hooklint(CHART, "--set", "a=b").stdout == cold.stdout and chart.renders() == []
