"""The GitHub action, and the snippets of docs/integrations.md as they stand there."""

import json
import re
from xml.etree import ElementTree

import pytest
import yaml

from support.manual import block_with
from support.programs import ROOT, require

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())


def snippet(text):
    return block_with("docs/integrations.md", r"\w+", text)


def run_action(repository, inputs):
    """The lint step, with the shell and the variables that a runner gives it."""
    step = ACTION["runs"]["steps"][-1]
    values = {name: entry["default"] for name, entry in ACTION["inputs"].items()} | inputs
    env = {name: values[re.fullmatch(r"\$\{\{ inputs\.(\S+) }}", text)[1]] for name, text in step["env"].items()}
    env["GITHUB_STEP_SUMMARY"] = "job-page.txt"
    return repository.run(require("bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"], env=env)


def test_the_action_pastes_no_input_into_a_script():
    assert [step["name"] for step in ACTION["runs"]["steps"] if "${{" in step["run"]] == []


def test_the_action_annotates_and_writes_sarif(plain):
    assert run_action(plain, {}).returncode == 0
    path, line = plain.edit("deploy/service.yaml", "webhook-server", "wrong")
    done = run_action(plain, yaml.safe_load(snippet("upload-sarif"))["steps"][1]["with"])
    assert done.returncode == 1 and f"::error file={path},line={line}," in done.stdout
    results = json.loads(plain.read("hooklint.sarif"))["runs"][0]["results"]
    assert "target-port-not-found" in [result["ruleId"] for result in results]


def test_the_action_passes_its_inputs_on_as_they_are(plain):
    folder = "--my $(folder) *"
    plain.write(f"{folder}/job.yaml", "apiVersion: batch/v1beta1\nkind: CronJob\nmetadata: {name: a}\n")
    for inputs, status in [
        ({"paths": "deploy\n"}, 0),
        ({"paths": f"deploy\n{folder}"}, 1),
        ({"kubernetes-version": "1.20"}, 0),
        ({"fail-on": "never"}, 0),
        ({"arguments": "--disable\napi-removed"}, 0),
    ]:
        assert run_action(plain, inputs).returncode == status, inputs
    assert run_action(plain.copy("chart-repository"), {"strict": "true"}).returncode == 2


def change_with_old_finding(repository):
    """Commits one fault on a branch whose name a shell would run, and then another."""
    repository.with_system_programs()
    repository.write("deploy/job.yaml", "apiVersion: batch/v1beta1\nkind: CronJob\nmetadata: {name: a}\n")
    repository.commit()
    base = "base$(false);`false`"
    repository.git("branch", base)
    repository.edit("deploy/service.yaml", "webhook-server", "wrong")
    repository.commit()
    return base


def test_the_action_reports_only_a_change_and_adds_it_to_the_job_page(plain):
    base = change_with_old_finding(plain)
    inputs = yaml.load(snippet("pull_request.base"), yaml.BaseLoader)["steps"][1]["with"]
    plain.write("job-page.txt", "earlier\n")
    done = run_action(plain, inputs | {"since": base})
    page = plain.read("job-page.txt")
    assert done.returncode == 1 and page.startswith("earlier\n## hooklint: 1 error in this change\n")
    for report in done.stdout, page:
        assert "target-port-not-found" in report and "api-removed" not in report
    assert "api-removed" in run_action(plain, {"since": ""}).stdout and plain.read("job-page.txt") == page
    assert run_action(plain, inputs | {"since": "HEAD"}).returncode == 0


def test_the_action_says_how_to_deepen_a_shallow_clone(plain):
    base = plain.git("rev-parse", change_with_old_finding(plain)).strip()
    plain.check("sh", "-c", 'git clone --quiet --depth 1 "file://$PWD" shallow && rm -rf .git && mv shallow/.git .')
    done = run_action(plain, {"since": base, "job-summary": "true"})
    assert done.returncode == 2 and "git fetch" in done.stdout and "git fetch" in plain.read("job-page.txt")


def test_the_gitlab_job_reports_only_a_change_if_it_is_given_a_revision(plain):
    base = change_with_old_finding(plain)
    script = "\n".join(yaml.safe_load(snippet("codequality"))["hooklint"]["script"])
    [name] = [name for name, value in yaml.safe_load(snippet("GIT_DEPTH"))["variables"].items() if "BASE_SHA" in value]
    for revision, count in (base, 1), ("", 2):
        assert plain.run(require("sh"), "-ec", script, env={name: revision}).returncode == 1
        assert len(json.loads(plain.read("code-quality.json"))) == count


def test_the_gitlab_job_writes_the_reports_that_it_declares(plain):
    job = yaml.safe_load(snippet("codequality"))["hooklint"]
    path, line = plain.edit("deploy/service.yaml", "webhook-server", "wrong")
    done = plain.run(require("sh"), "-ec", "\n".join(job["script"]))
    assert done.returncode == 1 and f"{path}:{line}:" in done.stdout
    reports = {kind: plain.read(file) for kind, file in job["artifacts"]["reports"].items()}
    assert [entry["location"]["path"] for entry in json.loads(reports["codequality"])] == [path]
    assert len(ElementTree.fromstring(reports["junit"]).findall(".//failure")) == 1


@pytest.mark.parametrize("folder", ["default", "helm-4"], ids=["helm 3", "helm 4"])
def test_the_post_renderer_passes_a_working_chart_on_and_stops_a_broken_one(chart, folder):
    chart.provide("helm", folder).with_system_programs()
    (chart.bin / "hooklint-post-renderer").symlink_to(ROOT / "scripts" / "helm-post-renderer")
    if folder == "helm-4":
        chart.write("plugin/plugin.yaml", snippet("postrenderer/v1"))
        chart.check("helm", "plugin", "install", "./plugin")
    chart.edit("charts/widgets/values.yaml", "false", "true")  # cert-manager, so that two renders are equal
    command = snippet("--post-renderer ")
    direct = chart.check("helm", "template", "widgets", "charts/widgets", "--namespace", "widgets")
    assert list(yaml.safe_load_all(chart.check("sh", "-c", command))) == list(yaml.safe_load_all(direct))
    chart.edit("charts/widgets/templates/service.yaml", "webhook-server", "wrong")
    done = chart.run("sh", "-c", command)
    assert done.returncode == 1 and (folder == "helm-4" or "target-port-not-found" in done.stdout)
    assert chart.run("sh", "-c", f"{command.strip()} --post-renderer-args=--output=findings.txt").returncode == 1
    assert "target-port-not-found" in chart.read("findings.txt")


@pytest.mark.parametrize("template", ["", "# Switched off.\n", "# One.\n---\n  # Two.\n"])
def test_the_post_renderer_passes_a_chart_that_renders_no_object(renderers, template):
    renderers.with_system_programs().write_all({
        "empty/Chart.yaml": "apiVersion: v2\nname: empty\nversion: 1.0.0\n", "empty/templates/a.yaml": template})
    command = ["helm", "template", "empty", "./empty"]
    assert renderers.check(*command, "--post-renderer", ROOT / "scripts" / "helm-post-renderer") \
        == renderers.check(*command)
