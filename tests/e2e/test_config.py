""".hooklint.yaml and its schema, ignores, baselines and `hooklint init`."""

import json
import re

import jsonschema
import pytest
import yaml

from support.programs import ROOT
from support.repository import places

SCHEMA = jsonschema.Draft7Validator(json.loads((ROOT / "schemas" / "config.schema.json").read_text()))
SERVICE, SERVER, WEBHOOK = (f"deploy/{name}.yaml" for name in ("service", "server", "webhook"))
RULE = "target-port-not-found"


@pytest.fixture
def broken(plain):
    plain.edit(SERVICE, "webhook-server", "wrong")
    return plain


def test_the_schema_is_one_and_knows_every_rule():
    SCHEMA.check_schema(SCHEMA.schema)
    SCHEMA.validate({"version": 1, "rules": {page.stem: "note" for page in (ROOT / "rules").glob("*.md")}})


def test_the_example_in_the_manual_holds_for_the_schema_and_the_binary(chart):
    example = re.search(r"```yaml\n(.*?)```", (ROOT / "docs" / "configuration.md").read_text(), re.DOTALL)[1]
    SCHEMA.validate(yaml.safe_load(example))
    chart.write(".hooklint.yaml", example)
    chart.write("charts/widgets/openshift.yaml", "{}\n")
    chart.write(".hooklint-baseline.json", '{"version": 1, "findings": []}')
    assert chart.rules() == ["unused-ignore"]


@pytest.mark.parametrize(
    "text, hint",
    [
        ("namespce: a", "namespace"),
        ("bundles: [{path: deploy, value: [a]}]", "values"),
        ("bundles: [{name: a}]", "path"),
        ("bundles: deploy", "mapping"),
        ("provided: [{name: a}]", "kind"),
        ("provided: [{kind: Secret, name: a, namespac: b}]", "namespace"),
        (f"ignore: [{{rule: {RULE}}}]", "reason"),
        (f"ignore: [{{rule: {RULE}, reason: a, pat: b}}]", "path"),
        (f"rules: {{{RULE}: fatal}}", "warning"),
        ("rules: [a]", "mapping"),
        ("fail-on: always", "never"),
        ("discover: maybe", "false"),
        ("namespace: [a]", "string"),
        ("exclude: {a: b}", "list"),
        ("kubernetes-version: newest", "1.34"),
    ],
)
def test_the_schema_and_the_binary_refuse_the_same_mistakes(plain, text, hint):
    plain.configure(text + "\n")
    assert not SCHEMA.is_valid(yaml.safe_load(plain.read(".hooklint.yaml")))
    done = plain.hooklint()
    assert done.returncode == 2 and ".hooklint.yaml:2" in done.stderr and hint in done.stderr, done.stderr


@pytest.mark.parametrize(
    "text, hint",
    [
        ("namespace: a", "version"),
        ("version: 2", "version"),
        ("version: 1\nrules: {service-not-fond: note}", "service-not-found"),
        ("version: 1\nignore: [{rule: service-not-fond, reason: a}]", "service-not-found"),
        ("version: 1\nrules: [", ".hooklint.yaml:"),
        ("version: 1\nnamespace: a\nnamespace: b", "twice"),
        ("version: 1\nbundles: [path: gone]", "gone"),
        ("version: 1\nbaseline: gone.json", "gone.json"),
    ],
)
def test_a_bad_configuration_fails_the_run_with_a_hint(plain, text, hint):
    plain.write(".hooklint.yaml", text + "\n")
    done = plain.hooklint()
    assert done.returncode == 2 and hint in done.stderr, done.stderr
    assert plain.hooklint("--no-config").returncode == 0


def test_levels_and_the_threshold_decide_the_exit_code_and_flags_win(broken):
    broken.configure(f"rules: {{{RULE}: warning}}\nfail-on: error\n")
    assert [finding["level"] for finding in broken.findings()] == ["warning"]
    assert broken.hooklint().returncode == 0
    assert broken.hooklint("--fail-on", "warning").returncode == 1
    broken.configure(f"rules: {{{RULE}: off}}\n")
    assert broken.rules() == []
    assert broken.rules("--enable", RULE) == [RULE]


def test_the_namespace_is_that_of_objects_without_one(plain):
    plain.edit(SERVICE, "  namespace: widgets\n", "")
    plain.configure("namespace: other\n")
    assert plain.rules() == ["service-not-found"]
    assert plain.rules("--namespace", "widgets") == []


def test_every_target_version_is_checked_and_1_20_is_not_1_2(plain):
    plain.write("deploy/job.yaml", "apiVersion: batch/v1beta1\nkind: CronJob\nmetadata: {name: a}\n")
    plain.configure("kubernetes-version: 1.20\n")
    assert plain.rules() == []
    plain.configure("kubernetes-version: [1.20, 1.25]\n")
    assert plain.rules() == ["api-removed"]


def test_what_the_cluster_provides_is_not_missing(plain):
    (plain.root / SERVICE).unlink()
    plain.configure("provided: [{kind: Service, name: widgets-webhook, namespace: other}]\n")
    assert plain.rules() == ["service-not-found"]
    plain.configure("provided: [{kind: Service, name: widgets-webhook, namespace: widgets}]\n")
    assert plain.rules() == []
    plain.configure("provided: [{kind: Service}]\n")
    assert plain.rules() == []


def test_paths_count_from_the_file_wherever_the_run_starts(plain):
    plain.write("deploy/old/job.yaml", "apiVersion: batch/v1beta1\nkind: CronJob\nmetadata: {name: a}\n")
    assert plain.rules(cwd="deploy") == ["api-removed"]
    for text in ("exclude: [deploy/old]", "ignore: [{rule: api-removed, path: deploy/old, reason: kept}]"):
        plain.configure(text + "\n")
        assert plain.rules() == plain.rules(cwd="deploy") == []


def test_without_discovery_only_the_listed_bundles_are_checked(plain):
    plain.write("more/job.yaml", "apiVersion: batch/v1beta1\nkind: CronJob\nmetadata: {name: a}\n")
    plain.write("other.yml", f"version: 1\ndiscover: false\nbundles: [{{name: half, path: [{WEBHOOK}, {SERVER}]}}]\n")
    [finding] = plain.findings("--config", "other.yml")
    assert (finding["rule"], finding["bundles"]) == ("service-not-found", ["half"])


@pytest.mark.parametrize(
    "scope", ["path: deploy", "path: '**/service.yaml'", "object: Service/widgets-*", f"path: {SERVER}"]
)
def test_a_configured_ignore_hides_a_finding_from_every_report(broken, scope):
    broken.configure(f"ignore: [{{rule: {RULE}, reason: known, {scope}}}]\n")
    done = broken.hooklint()
    assert done.returncode == 0 and "1 finding ignored" in done.stdout
    assert RULE not in json.dumps(json.loads(broken.hooklint("--format", "sarif").stdout)["runs"][0]["results"])


@pytest.mark.parametrize("scope", ["path: deploy/other.yaml", "path: dep", "object: Service/other"])
def test_a_configured_ignore_that_matches_nothing_is_reported(broken, scope):
    broken.configure(f"ignore:\n- {{rule: {RULE}, reason: known, {scope}}}\n")
    assert {finding["rule"]: places(finding)[0][0] for finding in broken.findings()} == {
        RULE: SERVICE,
        "unused-ignore": ".hooklint.yaml",
    }


def test_a_configured_ignore_is_not_judged_by_a_run_on_a_part(plain):
    plain.configure(f"ignore: [{{rule: {RULE}, reason: known, path: elsewhere}}]\n")
    assert plain.rules("deploy") == []


@pytest.mark.parametrize(
    "old, new",
    [
        ("wrong\n", f"wrong # hooklint:ignore {RULE} injected\n"),
        ("      targetPort", f"      # hooklint:ignore ca-missing,{RULE} injected\n      targetPort"),
        ("apiVersion", f"# hooklint:ignore {RULE} injected\napiVersion"),
        ("metadata:\n", f"metadata:\n  annotations: {{hooklint/ignore: {RULE}}}\n"),
    ],
    ids=["same line", "line above", "document", "annotation"],
)
def test_an_ignore_in_a_manifest_works_and_is_reported_once_stale(broken, old, new):
    broken.edit(SERVICE, old, new)
    assert RULE not in broken.rules()
    broken.edit(SERVICE, "wrong", "webhook-server")
    stale = {(finding["rule"], places(finding)[0]) for finding in broken.findings()}
    assert stale == {("unused-ignore", broken.place(SERVICE, "hooklint"))}


@pytest.mark.parametrize(
    "old, new",
    [
        ("app: widgets", f"app: widgets # hooklint:ignore {RULE} another line"),
        ("wrong", "wrong # hooklint:ignore ca-missing another rule"),
        ("wrong", "wrong # hooklint:ignore no-such-rule a typo"),
    ],
)
def test_an_ignore_covers_only_its_line_and_its_rule(broken, old, new):
    broken.edit(SERVICE, old, new)
    assert sorted(broken.rules()) == [RULE, "unused-ignore"]


def test_a_baseline_hides_old_findings_on_moved_lines_and_shows_new_ones(broken):
    assert broken.hooklint("--write-baseline", "old.json").returncode == 0
    broken.write(SERVICE, "# Two more\n# lines.\n" + broken.read(SERVICE))
    assert broken.rules("--baseline", "old.json") == []
    broken.configure("baseline: old.json\n")
    assert broken.rules(cwd="deploy") == []
    broken.edit(SERVER, "Issuer, name: self-signed", "Issuer, name: self-signd")
    assert broken.rules() == ["issuer-not-found"]


def test_a_baseline_is_written_afresh_with_the_findings_that_it_hid(broken):
    broken.configure("baseline: old.json\n")
    for _ in ("first", "again"):
        assert broken.hooklint("--write-baseline", "old.json").returncode == 0
        assert RULE in broken.read("old.json")


@pytest.mark.parametrize("text", ["", "[]", '{"version": 3, "findings": []}', '{"version": 1, "findings": [{'])
def test_a_damaged_baseline_fails_the_run(plain, text):
    plain.write("old.json", text)
    done = plain.hooklint("--baseline", "old.json")
    assert done.returncode == 2 and "old.json" in done.stderr


def test_init_writes_a_valid_configuration_that_checks_the_same(chart, operator, broken):
    chart.edit("charts/widgets/templates/webhook.yaml", "$ca.Cert", '(genCA "other" 3650).Cert')
    before = sorted(chart.rules())
    assert chart.hooklint("init").returncode == 0
    config = yaml.safe_load(chart.read(".hooklint.yaml"))
    SCHEMA.validate(config)
    assert {"charts/widgets", "config/default"} < {bundle["path"] for bundle in config["bundles"]}
    assert sorted(chart.rules()) == before == ["ca-mismatch", RULE]


@pytest.mark.parametrize("baseline, arguments", [
    (".hooklint-baseline.json", []), ("lint-baseline.json", []), ("ci/known.json", ["--baseline", "ci/known.json"])])
def test_init_keeps_an_existing_baseline(chart, operator, broken, baseline, arguments):
    chart.edit("charts/widgets/templates/webhook.yaml", "$ca.Cert", '(genCA "other" 3650).Cert')
    chart.write_all({".secrets.baseline": '{"version": "1.5.0", "results": {}}', "ci/README": ""})
    chart.hooklint("--write-baseline", baseline)
    before = chart.read(baseline)
    assert f"uses your baseline {baseline}" in chart.hooklint("init", *arguments).stdout
    SCHEMA.validate(yaml.safe_load(chart.read(".hooklint.yaml")))
    assert (chart.read(baseline), chart.rules()) == (before, [])


def test_init_does_not_choose_between_baselines(plain, broken):
    for name in ("a-baseline.json", "b-baseline.json"):
        plain.hooklint("--write-baseline", name)
    assert "a-baseline.json, b-baseline.json" in plain.hooklint("init").stdout
    assert plain.rules() == [RULE]


def test_init_writes_paths_from_the_folder_of_the_new_file(chart, broken):
    chart.write("ci/values.yaml", "{}")
    chart.hooklint("--write-baseline", "known.json")
    chart.hooklint("init", "-o", "ci/lint.yaml", "--baseline", "known.json", "-f", "ci/values.yaml")
    config = yaml.safe_load(chart.read("ci/lint.yaml"))
    assert (config["baseline"], config["bundles"][0]["values"]) == ("../known.json", ["values.yaml"])
    assert chart.hooklint("--config", "ci/lint.yaml").returncode == 0


@pytest.mark.parametrize("before", ["", "repos:\n  - repo: meta\n    hooks: [id: identity]\n  # - id: hooklint\n"])
def test_init_prints_a_pre_commit_hook_that_fits_the_users_file(plain, before):
    plain.write(".pre-commit-config.yaml", before)
    snippet = plain.hooklint("init").stdout.split("\n\n")[-1]
    assert yaml.safe_load(before + snippet)["repos"][-1] == {"repo": "URL", "rev": "REV", "hooks": [{"id": "hooklint"}]}
    assert plain.read(".pre-commit-config.yaml") == before


def test_init_does_not_offer_a_hook_that_is_in_use(plain):
    plain.write(".pre-commit-config.yaml", "repos:\n- repo: URL\n  hooks:\n  - id: hooklint-system\n")
    assert plain.hooklint("init").stdout == "wrote .hooklint.yaml with 0 bundles\n"


def test_init_keeps_an_existing_configuration(plain):
    plain.configure("namespace: mine\n")
    assert plain.hooklint("init").returncode == 2
    assert "mine" in plain.read(".hooklint.yaml")
