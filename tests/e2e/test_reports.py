"""Each format holds the same findings, in the form that its reader demands."""

import json
import re
from itertools import islice
from urllib.parse import unquote
from xml.etree import ElementTree

import jsonschema
import pytest

from support.cases import Input, cases_of
from support.cli import findings, hooklint
from support.faulty import FAULTY, RULES, WORKING, dump, objects, replace_once, rules
from support.programs import ROOT, require

FORMATS = ["text", "json", "sarif", "github", "gitlab", "junit", "html", "markdown"]
SCHEMA = json.loads((ROOT / "schemas/report.schema.json").read_text())
PATH = "deploy/café, 100%.yaml"


@pytest.fixture
def deploy(tmp_path):
    """A folder below the root of a repository, since CI systems want paths from the root."""
    (tmp_path / ".git").mkdir()
    (tmp_path / "deploy").mkdir()
    (tmp_path / PATH).write_text(FAULTY)
    return tmp_path / "deploy"


@pytest.fixture
def found(deploy):
    found = findings(cwd=deploy)
    assert rules(found) == RULES
    return found


def report(name, cwd, *arguments, **options):
    return hooklint("--format", name, *arguments, cwd=cwd, **options).stdout


def valid_json(cwd, *arguments, **options):
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    parsed = json.loads(report("json", cwd, *arguments, **options))
    jsonschema.Draft7Validator(SCHEMA).validate(parsed)
    return parsed


def sarif_run(cwd, *arguments, **options):
    log = json.loads(report("sarif", cwd, *arguments, **options))
    assert log["version"] == "2.1.0" and log["$schema"]
    (run,) = log["runs"]
    return run


def marked(text, line, column, end_column):
    return text.splitlines()[line - 1][column - 1:end_column - 1]


def test_text_shows_both_ends_of_a_broken_link():
    text = replace_once(WORKING, "          name: widgets-webhook\n", "          name: widgets-webhok\n")
    shown = hooklint("-", stdin=text).stdout
    assert shown.startswith("error[service-not-found]: ")
    for arrow, mark, name in ("-->", "^", "widgets-webhok"), (":::", "-", "widgets-webhook"):
        place = re.search(rf"{arrow} <stdin>:(\d+):(\d+)\n.*\n *\1 \| (.*)\n *\| ( *{re.escape(mark)}+)", shown)
        line, column = int(place[1]), int(place[2])
        assert place[3] == text.splitlines()[line - 1] and place[3][column - 1:] == name
        assert place[4] == " " * (column - 1) + mark * len(name)
    assert "= in the cluster: " in shown and "= help: hooklint explain service-not-found\n" in shown


def test_json_follows_its_schema_and_counts_its_findings(deploy):
    parsed = valid_json(deploy)
    levels = [finding["level"] for finding in parsed["findings"]]
    assert len(levels) == len(RULES)
    for level in "error", "warning", "note":
        assert parsed["summary"][f"{level}s"] == levels.count(level)


def test_json_follows_its_schema_when_the_run_is_incomplete(deploy):
    (deploy / "chart/templates").mkdir(parents=True)
    (deploy / "chart/Chart.yaml").write_text("apiVersion: v2\nname: chart\nversion: 1.0.0\n")
    (deploy / "chart/templates/all.yaml").write_text(WORKING)
    parsed = valid_json(deploy, "--kubernetes-version", "1.99", ".", "absent.yaml", env={"PATH": str(deploy)})
    assert parsed["errors"] and parsed["notices"]
    assert [bundle["kind"] for bundle in parsed["bundles"] if not bundle["checked"]] == ["chart"]


def test_json_follows_its_schema_whatever_the_rule(tmp_path):
    for page in ROOT.glob("rules/*.md"):
        for case in islice(cases_of(page.stem), 1):
            Input(case).write(tmp_path / page.stem)
    parsed = valid_json(tmp_path, "--no-cache", "--each", *sorted(tmp_path.iterdir()))
    assert len(set(rules(parsed["findings"]))) > 50


def test_json_follows_its_schema_for_a_rendered_finding(deploy):
    (deploy / "all.yaml").write_text(FAULTY)
    (deploy / "kustomization.yaml").write_text("resources: [all.yaml]\n")
    parsed = valid_json(deploy, "--no-cache", env={"PATH": str(require("kustomize").parent)})
    assert any("rendered" in finding["locations"][0] for finding in parsed["findings"])


def test_sarif_rules_have_what_github_requires(deploy):
    driver = sarif_run(deploy)["tool"]["driver"]
    assert driver["name"] == "hooklint" and driver["semanticVersion"]
    assert sorted(rule["id"] for rule in driver["rules"]) == sorted(page.stem for page in ROOT.glob("rules/*.md"))
    for rule in driver["rules"]:
        assert 0 < len(rule["shortDescription"]["text"]) <= 1024 and 0 < len(rule["fullDescription"]["text"]) <= 1024
        assert rule["help"]["text"] and "## How to fix it" in rule["help"]["markdown"]
        assert not rule["help"]["markdown"].startswith("---")
        assert rule["defaultConfiguration"]["level"] in ("error", "warning", "note")


def test_sarif_results_link_every_place_by_an_encoded_path_from_the_root(deploy, found):
    run = sarif_run(deploy)
    assert run["invocations"][0]["executionSuccessful"] and len(run["results"]) == len(found)
    for result, finding in zip(run["results"], found):
        assert result["ruleId"] == run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == finding["rule"]
        assert result["level"] == finding["level"]
        assert result["partialFingerprints"] == {"primaryLocationLineHash": finding["fingerprint"]}
        assert len(result["locations"]) == 1
        assert [each["physicalLocation"] for each in result["locations"] + result["relatedLocations"]] == [
            {"artifactLocation": {"uri": "deploy/caf%C3%A9%2C%20100%25.yaml"},
             "region": {"startLine": place["line"], "startColumn": place["column"],
                        "endLine": place["endLine"], "endColumn": place["endColumn"]}}
            for place in finding["locations"]]
        links = re.findall(r"\]\((\d+)\)", result["message"]["text"])
        assert links == [str(each["id"]) for each in result["relatedLocations"]]


def test_sarif_columns_count_code_points(tmp_path):
    text = "{metadata: {name: a, annotations: {b: é😀}}, apiVersion: batch/v1beta1, kind: CronJob}\n"
    run = sarif_run(tmp_path, "-", stdin=text)
    region = run["results"][0]["locations"][0]["physicalLocation"]["region"]
    assert run["columnKind"] == "unicodeCodePoints"
    assert marked(text, region["startLine"], region["startColumn"], region["endColumn"]) == "batch/v1beta1"


def test_a_sarif_fix_removes_its_finding(deploy):
    (result,) = [each for each in sarif_run(deploy)["results"] if each["ruleId"] == "service-not-found"]
    (change,) = result["fixes"][0]["artifactChanges"]
    (replacement,) = change["replacements"]
    region = replacement["deletedRegion"]
    assert marked(FAULTY, region["startLine"], region["startColumn"], region["endColumn"]) == "widgets-webhok"
    assert replacement["insertedContent"]["text"] == "widgets-webhook"


def test_sarif_leaves_out_what_is_ignored_since_github_would_show_it_as_open(tmp_path):
    text = replace_once(FAULTY, "widgets-webhok", "widgets-webhok # hooklint:ignore service-not-found it is elsewhere")
    shown = sorted(result["ruleId"] for result in sarif_run(tmp_path, "-", stdin=text)["results"])
    assert shown == [rule for rule in RULES if rule != "service-not-found"]


def test_sarif_says_when_the_run_failed(deploy):
    (invocation,) = sarif_run(deploy, ".", "absent.yaml")["invocations"]
    assert not invocation["executionSuccessful"]
    assert "absent.yaml" in invocation["toolExecutionNotifications"][0]["message"]["text"]


def fingerprints(cwd, *arguments):
    return sorted((finding["rule"], finding["fingerprint"]) for finding in findings(*arguments, cwd=cwd))


@pytest.mark.parametrize("text", [
    "# moved down\n\n" + FAULTY,
    dump(objects()[::-1], indent=4),
    FAULTY.replace("9444", "9445").replace("webhok", "webook"),
], ids=["lines moved", "documents reordered", "values changed"])
def test_fingerprints_survive_edits(text, deploy):
    before = fingerprints(deploy)
    (deploy.parent / PATH).write_text(text)
    assert len(before) == len(RULES) and fingerprints(deploy) == before


def test_fingerprints_do_not_depend_on_where_hooklint_runs(deploy):
    assert fingerprints(deploy) == fingerprints(deploy.parent) == fingerprints(deploy, deploy.parent / PATH)


def test_no_two_findings_share_a_fingerprint(deploy):
    same_field_twice = replace_once(FAULTY, "  replicas: 1\n", "  replicas: 3\n  replicas: 2\n  replicas: 1\n")
    (deploy / "copy.yaml").write_text(same_field_twice)
    each = fingerprints(deploy, "--each", *deploy.iterdir())
    assert len({fingerprint for _, fingerprint in each}) == len(each) > 2 * len(RULES)


def test_github_gets_one_escaped_command_for_each_finding(deploy, found):
    *commands, summary = report("github", deploy).splitlines()
    assert len(commands) == len(found) and "checked for Kubernetes" in summary
    for command, finding in zip(commands, found):
        level, properties, message = re.fullmatch(r"::(\w+) ([^:]*)::(.*)", command).groups()
        place = finding["locations"][0]
        assert level == finding["level"] and unquote(message).startswith(finding["message"] + "\n")
        assert dict(unquote(pair).split("=") for pair in properties.split(",")) == {
            "file": PATH, "line": str(place["line"]), "endLine": str(place["line"]),
            "col": str(place["column"]), "endColumn": str(place["endColumn"]), "title": finding["rule"]}


def test_gitlab_gets_a_code_quality_entry_for_each_finding(deploy, found):
    entries = json.loads(report("gitlab", deploy))
    assert [entry.pop("description").splitlines()[0] for entry in entries] == [each["message"] for each in found]
    assert entries == [{"check_name": each["rule"], "fingerprint": each["fingerprint"],
                        "severity": {"error": "critical", "warning": "minor"}[each["level"]],
                        "location": {"path": PATH, "lines": {"begin": each["locations"][0]["line"]}}}
                       for each in found]


def test_junit_fails_a_case_for_each_finding_and_passes_a_clean_bundle(deploy, found):
    (deploy.parent / "working.yaml").write_text(WORKING)
    (suite,) = ElementTree.fromstring(report("junit", deploy.parent, "--each", "deploy", "working.yaml", "absent.yaml"))
    failed = [(case.get("classname"), failure.get("message")) for case in suite for failure in case.iter("failure")]
    assert failed == [(each["rule"], each["message"]) for each in found]
    assert [case.get("name") for case in suite if not len(case)] == ["working.yaml"]
    assert [int(suite.get(count)) for count in ("tests", "failures", "errors")] == [len(suite), len(found), 1]


def test_a_clean_run_gives_reports_that_are_empty_and_valid(tmp_path):
    assert valid_json(tmp_path, "-", stdin=WORKING)["findings"] == []
    assert sarif_run(tmp_path, "-", stdin=WORKING)["results"] == []
    assert json.loads(report("gitlab", tmp_path, "-", stdin=WORKING)) == []
    assert "::" not in report("github", tmp_path, "-", stdin=WORKING)


def test_one_run_writes_every_format(deploy):
    done = hooklint(*(f"--format={name}=../report.{name}" for name in FORMATS[1:]), "--format=text", cwd=deploy)
    assert done.returncode == 1 and done.stdout == report("text", deploy)
    for name in FORMATS[1:]:
        assert (deploy.parent / f"report.{name}").read_text() == report(name, deploy), name


@pytest.mark.parametrize("name", FORMATS)
def test_output_depends_on_neither_threads_nor_locale_nor_time_zone(name, deploy):
    for number in range(6):
        (deploy / f"{number}.yaml").write_text(FAULTY.replace("widgets", f"widgets{number}"))
    settings = [("1", "C", "UTC"), ("2", "C.UTF-8", "XXX-13"), ("8", "tr_TR.UTF-8", "XXX+11")]
    (output,) = {report(name, deploy, "--jobs", jobs, "--each", *sorted(deploy.iterdir()),
                        env={"LC_ALL": locale, "TZ": zone}) for jobs, locale, zone in settings}
    assert "widgets5-webhok" in output
