"""Flags, exit codes and the commands that only print, as docs/command-line.md describes them."""

import json
import re

import pytest

from support.cli import findings, hooklint
from support.faulty import FAULTY, WORKING, dump, objects, replace_once, rules
from support.programs import ROOT

MANUAL = (ROOT / "docs/command-line.md").read_text()
RULES = sorted(page.stem for page in ROOT.glob("rules/*.md"))
WORST_IS = {
    "error": replace_once(WORKING, "- port: 443", "- port: 444"),
    "warning": replace_once(WORKING, "resources: [widgets]", "resources: [widget]"),
    "note": replace_once(WORKING, re.search(r"  conversion:\n(    .*\n)+", WORKING)[0], ""),
}
OLD_CRON_JOB = "apiVersion: batch/v1beta1\nkind: CronJob\nmetadata: {name: nightly, namespace: widgets}\n"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_a_clean_run_says_in_one_line_what_it_checked():
    done = hooklint("--kubernetes-version", "1.34", "-", stdin=WORKING)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == "no problems in 10 objects and 2 webhooks, checked for Kubernetes 1.34\n"


@pytest.mark.parametrize("flags, failing", [
    ([], ["error", "warning"]),
    (["--fail-on", "error"], ["error"]),
    (["--fail-on=warning"], ["error", "warning"]),
    (["--fail-on", "note"], ["error", "warning", "note"]),
    (["--fail-on", "never"], []),
])
def test_fail_on_sets_the_level_that_exits_1(flags, failing):
    codes = {level: hooklint(*flags, "-", stdin=text).returncode for level, text in WORST_IS.items()}
    assert codes == {level: int(level in failing) for level in WORST_IS}


def test_notes_are_counted_and_shown_on_request():
    quiet = hooklint("-", stdin=WORST_IS["note"]).stdout
    assert "1 note" in quiet and "note[" not in quiet
    assert "note[crd-schemas-differ]" in hooklint("--notes", "-", stdin=WORST_IS["note"]).stdout


def test_a_note_that_fails_the_run_is_shown():
    assert "note[crd-schemas-differ]" in hooklint("--fail-on", "note", "-", stdin=WORST_IS["note"]).stdout


@pytest.mark.parametrize("flags, named", [
    (["--bogus"], "--bogus"),
    (["--namespcae", "a"], "--namespace"),
    (["--namespace"], "--namespace"),
    (["--namespace", "Not_A_Name"], "Not_A_Name"),
    (["--notes=yes"], "--notes"),
    (["--format", "sarfi"], "sarif"),
    (["--format", "json", "--format", "sarif"], "--format"),
    (["--fail-on", "fatal"], "fatal"),
    (["--fail-on", "error=x"], "error=x"),
    (["--color=sometimes"], "sometimes"),
    (["--color=always=x"], "--color"),
    (["--color", "always=x"], "--color"),
    (["--format", "json="], "NAME=FILE"),
    (["--set", "replicas"], "KEY=VALUE"),
    (["--set", "=1"], "KEY=VALUE"),
    (["--enable", "yaml-not-portable=x"], "yaml-not-portable=x"),
    (["--now", "2025-02-03junk"], "--now"),
    (["--jobs", "2x"], "--jobs"),
    (["--render-timeout", "2m"], "--render-timeout"),
    *((["--kubernetes-version", version], version) for version in (
        "1.28-junk", "1.28.x", "1.28.", "1.36-1.28", "1.28-36", "1.28-1.36.x", "1.28+1.36", "1.28.2.1",
        "1.28-", "1.28-1.30-1.32", "1.28-1.360", "1.28-4.16",
        "1.28.2x", "1.28.2-", "1.28.2,1.30", "1.28.2-eks 1.30")),
    *((["--openshift-version", version], version) for version in ("4.16-junk", "4.16.z", "4.16-4.12", "4.12-1.30")),
    (["--kubernetes-version", "4.16"], "4.16"),
    (["--openshift-version", "1.30"], "1.30"),
    (["--now", "2025-02-30"], "--now"),
    (["--jobs", "0"], "--jobs"),
    (["--jobs", "many"], "--jobs"),
    (["--disable", "service-not-fuond"], "service-not-found"),
    (["--config", "absent.yaml"], "absent.yaml"),
], ids=lambda value: " ".join(value) if isinstance(value, list) else "")
def test_a_bad_flag_exits_2_and_is_explained(flags, named, tmp_path):
    done = hooklint("-", *flags, stdin=WORKING, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert named in done.stderr


@pytest.mark.parametrize("flags", [[], ["--baseline"]])
def test_an_unreadable_path_exits_2_and_the_others_are_still_checked(flags, tmp_path):
    write(tmp_path / "there.yaml", WORST_IS["error"])
    done = hooklint("--fail-on", "never", *flags, "absent.yaml", "there.yaml", cwd=tmp_path)
    assert done.returncode == 2
    assert "absent.yaml" in done.stderr and "error[service-port-not-found]" in done.stdout


@pytest.mark.parametrize("path, text", [(".", ""), ("-", ""), ("-", "# a comment\n"), ("-", "replicas: 1\n")])
def test_checking_nothing_is_not_a_clean_run(path, text, tmp_path):
    done = hooklint(path, stdin=text, cwd=tmp_path)
    assert done.returncode == 2 and done.stderr and "no problems" not in done.stdout


def test_no_path_means_the_working_directory(tmp_path):
    write(tmp_path / "deploy/all.yaml", FAULTY)
    alone = hooklint(cwd=tmp_path)
    assert alone.returncode == 1 and alone.stdout == hooklint(".", cwd=tmp_path).stdout


@pytest.mark.parametrize("folder, arguments", [("rules", ["./rules"]), ("--notes", ["--", "--notes"])])
def test_a_folder_may_be_named_like_a_command_or_a_flag(folder, arguments, tmp_path):
    write(tmp_path / folder / "all.yaml", WORST_IS["error"])
    assert rules(findings(*arguments, cwd=tmp_path)) == ["service-port-not-found"]


def test_paths_and_standard_input_are_one_bundle_unless_each(tmp_path):
    service = dump([each for each in objects(WORKING) if each["kind"] == "Service"])
    write(tmp_path / "service.yaml", service)
    write(tmp_path / "rest.yaml", dump([each for each in objects(WORKING) if each["kind"] != "Service"]))
    assert findings("rest.yaml", "service.yaml", cwd=tmp_path) == []
    assert findings("rest.yaml", "-", stdin=service, cwd=tmp_path) == []
    assert rules(findings("--each", "rest.yaml", "service.yaml", cwd=tmp_path)) == ["service-not-found"]


def test_each_keeps_copies_of_an_install_apart(tmp_path):
    paths = [write(tmp_path / name / "all.yaml", text) for name, text in (("a", WORKING), ("b", WORST_IS["error"]))]
    report = json.loads(hooklint("--each", "--format", "json", *paths, cwd=tmp_path).stdout)
    assert [bundle["objects"] for bundle in report["bundles"]] == [10, 10]
    assert [found["locations"][0]["path"].endswith("b/all.yaml") for found in report["findings"]] == [True]


def test_namespace_is_given_to_objects_that_name_none():
    text = re.sub(r"^  namespace: widgets\n", "", WORKING, flags=re.MULTILINE)
    assert findings("-n", "widgets", "-", stdin=text) == []
    assert "service-not-found" in rules(findings("--namespace", "other", "-", stdin=text))
    inferred = hooklint("-", stdin=text)
    assert inferred.returncode == 0 and 'namespace "widgets" inferred' in inferred.stdout


@pytest.mark.parametrize("flags, expected", [
    (["--kubernetes-version", "1.20"], []),
    (["--kubernetes-version", "v1.24.3"], ["api-deprecated"]),
    (["--kubernetes-version", "1.25"], ["api-removed"]),
    (["--kubernetes-version", "1.20", "--kubernetes-version", "1.25"], ["api-removed"]),
    (["--openshift-version", "4.11"], ["api-deprecated"]),
    (["--openshift-version", "4.12"], ["api-removed"]),
    ([], ["api-removed"]),
])
def test_the_target_decides_what_is_deprecated_or_removed(flags, expected):
    assert rules(findings(*flags, "-", stdin=OLD_CRON_JOB)) == expected


@pytest.mark.parametrize("flag, version, target", [
    *(("--kubernetes-version", version, "1.30") for version in (
        "v1.30.2", "1.30.2-eks-1", "v1.30.4+k3s1", "1.30.1-gke.100", "1.30+", "1.30.0-rc.1", "v1.30.0-0",
        "v1.30.5+vmware.2-fips.1")),
    *(("--openshift-version", version, "1.29") for version in ("4.16.3", "v4.16", "4.16.0-0.okd-2024-05-12-142035")),
])
def test_a_version_is_read_as_clusters_print_it(flag, version, target):
    assert f"Kubernetes {target}" in hooklint(flag, version, "-", stdin=WORKING).stdout


@pytest.mark.parametrize("line", ["kubernetes-version: 1.29.x", "openshift-version: 4.16-eus"])
def test_a_configuration_may_have_text_after_its_version(line, tmp_path):
    write(tmp_path / ".hooklint.yaml", f"version: 1\n{line}\n")
    assert "Kubernetes 1.29" in hooklint("-", stdin=WORKING, cwd=tmp_path).stdout


def test_a_target_newer_than_the_tables_says_so():
    assert re.search(r"^notice: .*1\.99", hooklint("--kubernetes-version", "1.99", "-", stdin=WORKING).stdout, re.M)


def test_rules_are_switched_off_and_on():
    switched_off = findings("--disable", "service-not-found", "--disable", "issuer-not-found", "-", stdin=FAULTY)
    assert rules(switched_off) == ["rule-never-matches", "target-port-mismatch"]
    octal = replace_once(WORKING, "replicas: 1", "replicas: 010")
    assert findings("-", stdin=octal) == []
    assert rules(findings("--enable", "yaml-not-portable", "-", stdin=octal)) == ["yaml-not-portable"]


def test_colour_only_adds_escapes_and_is_off_in_a_pipe():
    plain, never, always = (hooklint(*flags, "-", stdin=FAULTY).stdout
                            for flags in ([], ["--color", "never"], ["--color", "always"]))
    assert "\x1b[" in always
    assert plain == never == re.sub(r"\x1b\[[0-9;]*m", "", always)


def test_output_goes_to_the_file_and_keeps_the_exit_code(tmp_path):
    done = hooklint("--format", "json", "-o", "report.json", "-", stdin=FAULTY, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert (tmp_path / "report.json").read_text() == hooklint("--format", "json", "-", stdin=FAULTY).stdout


@pytest.mark.parametrize("arguments", [["-o", "{}"], ["--format", "json={}"], ["--write-baseline", "{}"],
                                       ["bundles", "-o", "{}"], ["graph", "-o", "{}"]])
@pytest.mark.parametrize("path", ["deploy/service.yaml", "link.txt", "charts/widgets/values.yaml"])
def test_no_output_is_written_over_an_input(plain, chart, arguments, path):
    (plain.root / "link.txt").symlink_to("deploy/service.yaml")
    before = plain.read(path)
    done = chart.hooklint(*(argument.format(path) for argument in arguments))
    assert done.returncode == 2 and "is an input of this run" in done.stderr
    assert plain.read(path) == before


def test_no_output_is_written_over_standard_input(plain):
    before = plain.read("deploy/service.yaml")
    assert plain.run("/bin/sh", "-c", "hooklint - -o deploy/service.yaml <deploy/service.yaml").returncode == 2
    assert plain.read("deploy/service.yaml") == before


def test_two_reports_do_not_share_a_file(plain):
    done = plain.hooklint("--format", "json=report", "--format", "sarif=./report")
    assert done.returncode == 2 and "two reports" in done.stderr
    assert plain.hooklint("--format", "json=/dev/null", "-o", "/dev/null").returncode == 0


def test_a_dash_as_the_file_of_a_format_is_standard_output(plain):
    assert json.loads(plain.hooklint("--format", "json=-").stdout)["findings"] == []


def test_a_report_may_replace_the_last_one(plain):
    for _ in ("first", "again"):
        assert plain.hooklint("--format", "json", "-o", "report.json").returncode == 0


def test_a_report_that_cannot_be_written_exits_2(tmp_path):
    done = hooklint("--output", "absent/report.txt", "-", stdin=WORKING, cwd=tmp_path)
    assert done.returncode == 2 and "absent/report.txt" in done.stderr


def test_version_is_that_of_the_project():
    version = re.search(r"project\(hooklint VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
    assert hooklint("--version").stdout == f"hooklint {version}\n"


def options_in(text):
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text))


def test_help_and_the_manual_list_the_same_options_and_commands():
    done = hooklint("--help")
    assert done.returncode == 0 and done.stdout == hooklint("-h").stdout
    assert options_in(done.stdout) == options_in(" ".join(re.findall(r"^\| (`-.*?) \|", MANUAL, re.MULTILINE)))
    commands = re.findall(r"^hooklint ([a-z]+)", MANUAL.split("```")[1], re.MULTILINE)
    assert sorted(re.findall(r"^  ([a-z]+)", done.stdout, re.MULTILINE)) == sorted(commands)


def test_rules_lists_every_page():
    assert set(RULES) <= set(hooklint("rules").stdout.split())
    listed = json.loads(hooklint("rules", "--format", "json").stdout)
    assert sorted(rule["id"] for rule in listed["rules"]) == RULES


def test_explain_renders_the_page_of_every_rule():
    for rule in RULES:
        done = hooklint("explain", rule)
        assert done.returncode == 0 and rule in done.stdout and "how to fix" in done.stdout.lower(), rule
        assert not re.search(r"^(```|## |summary:)", done.stdout, re.MULTILINE), rule


def test_explain_needs_a_rule_and_suggests_one():
    assert hooklint("explain").returncode == 2
    done = hooklint("explain", "service-not-fund")
    assert done.returncode == 2 and "service-not-found" in done.stderr
