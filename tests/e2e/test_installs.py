"""What a repository installs is told by its structure, and all the rest is accounted for."""

import json
import shutil

import pytest

from support.layouts import (CALLER, REMOVED, SERVER, SERVICE, as_chart, as_file, as_kustomization, as_overlay, crd,
                             install)
from support.programs import ROOT

BROKEN = install(without=[SERVICE])
MISSING = ["service-not-found"]
SCAFFOLD = install(only=[CALLER]).replace("namespace: widgets", "namespace: system")
CSV = "apiVersion: operators.coreos.com/v1alpha1\nkind: ClusterServiceVersion\nmetadata: {name: widgets.v0.0.0}\n"


def survey(repository):
    return json.loads(repository.hooklint("bundles", "--format", "json").stdout)


def installs(repository):
    return [item["name"] for item in survey(repository)["bundles"] if not item["passedOver"] and
            item["kind"] != "examples"]


def skipped(report):
    return {entry["path"]: (entry["checked"], entry["reason"]) for entry in report["skipped"]}


def test_a_kustomization_without_a_workload_is_an_install_with_its_bases(renderers):
    renderers.write_all(as_overlay("policy", install(only=[CALLER]) + "---\n" + REMOVED))
    assert installs(renderers) == ["policy/live"]
    assert "api-removed" in renderers.rules()


def test_a_base_that_its_overlay_completes_raises_no_alarm(renderers):
    renderers.write_all(as_kustomization("base", BROKEN, "namespace: widgets\n"), {
        "live/kustomization.yaml": "resources: [../base, service.yaml]\n",
        "live/service.yaml": install(only=[SERVICE]),
    })
    assert (installs(renderers), renderers.rules()) == (["live"], [])


def test_the_conventional_entry_is_an_install_even_if_another_builds_on_it(operator):
    assert installs(operator) == ["config/default", "config/overlays/production"]


def test_an_overlay_that_cannot_be_built_does_not_hide_its_base(renderers):
    typo = install(typos=[("name: widgets-webhook", "name: widgets-webhok")])
    renderers.write_all(as_kustomization("deploy", typo, "namespace: widgets\n"),
                        {"live/kustomization.yaml": "resources: [../deploy, 'https://example.com/more.git']\n"})
    assert renderers.rules() == MISSING


def test_the_input_for_operator_sdk_is_no_install(renderers):
    renderers.write_all(as_kustomization("config/operator", install(without=["Certificate", "Issuer"])), {
        "config/manifests/kustomization.yaml": "resources: [csv.yaml, ../operator]\n",
        "config/manifests/csv.yaml": CSV,
    })
    assert (installs(renderers), renderers.rules()) == ([], [])


def test_a_part_that_is_commented_out_is_no_install(renderers):
    renderers.write_all(
        as_kustomization("config/live", install(only=[SERVER]), "#- ../webhook\n"),
        as_kustomization("config/webhook", install(only=[CALLER]) + "---\n" + REMOVED),
    )
    assert (installs(renderers), renderers.rules()) == (["config/live"], [])
    assert skipped(renderers.report())["config/webhook/install.yaml"][0] == "nothing"


def test_a_list_of_the_entry_and_its_own_bases_is_no_install(operator):
    operator.write("config/kustomization.yaml", "resources: [default, manager, webhook]\n")
    assert "config" not in installs(operator) and operator.rules() == []


@pytest.mark.parametrize("layout", [as_file, as_kustomization])
def test_what_a_generator_leaves_for_kustomize_to_complete_raises_no_alarm(renderers, layout):
    renderers.write_all(layout("config/webhook", SCAFFOLD))
    report = renderers.report()
    assert report["findings"] == []
    assert "generated output" in skipped(report)["config/webhook/install.yaml"][1]


def test_a_generators_output_is_not_part_of_an_install_that_has_the_same_names(plain):
    assert plain.write_all(as_file("config/webhook", SCAFFOLD)).rules() == []


def test_an_install_may_live_in_the_namespace_that_generators_write(repository):
    pods = install(only=[SERVER]).replace("namespace: widgets", "namespace: system")
    repository.write_all(as_file("webhook", SCAFFOLD), as_file("pods", pods))
    assert "service-not-found" in repository.rules()


@pytest.mark.parametrize("api_version", ["apiextensions.k8s.io/v1beta1", "apiextensions.k8s.io"])
def test_a_patch_that_nothing_uses_raises_no_alarm(operator, api_version):
    patch = "config/crd/unused/inject.yaml"
    operator.write(patch, f"apiVersion: {api_version}\nkind: CustomResourceDefinition\nmetadata: {{name: a.b.c}}\n")
    report = operator.report()
    assert report["findings"] == []
    assert skipped(report)[patch] == ("nothing", "a patch that no kustomization uses")


def test_a_ytt_template_raises_no_alarm(repository):
    template = '#@ load("@ytt:data", "data")\n' + BROKEN.replace("name: widgets-webhook", "name: #@ data.values.name")
    report = repository.write_all(as_file("config", template)).report()
    assert report["findings"] == []
    assert skipped(report)["config/install.yaml"] == ("versions", "an unrendered template")


@pytest.mark.parametrize("layout", [as_chart, as_kustomization])
@pytest.mark.parametrize("name", ["docs", "demo", "api-tests"])
def test_the_name_of_its_folder_does_not_hide_an_install(renderers, layout, name):
    assert renderers.write_all(layout(f"apps/{name}", BROKEN)).rules() == MISSING


def test_beside_production_a_folder_called_test_is_an_environment(repository):
    repository.write_all(as_file("clusters/production", install()), as_file("clusters/test", BROKEN))
    assert repository.rules() == MISSING


@pytest.mark.parametrize("kinds, rules", [([CALLER], []), ([CALLER, SERVER], MISSING)])
def test_the_name_of_a_file_counts_only_where_no_pods_are_beside_it(plain, kinds, rules):
    found = plain.write_all({"hack/e2e.yaml": install("gadgets", only=kinds)}).rules()
    assert [rule for rule in found if rule in MISSING] == rules


def test_a_file_among_examples_that_an_install_lists_is_no_example(renderers):
    renderers.write_all({"live/kustomization.yaml": "resources: [../examples/budget]\n"},
                        as_kustomization("examples/budget", REMOVED))
    assert [(finding["rule"], finding["level"]) for finding in renderers.findings()] == [("api-removed", "error")]


def test_a_file_that_git_tracks_is_never_ignored(plain):
    plain.write_all({".gitignore": "out/\n", "out/kept.yaml": REMOVED, "out/built.yaml": REMOVED})
    plain.git("add", "--force", "out/kept.yaml")
    report = plain.report(status=1)
    assert [finding["locations"][0]["path"] for finding in report["findings"]] == ["out/kept.yaml"]
    assert skipped(report)["out/built.yaml"] == ("nothing", "git ignores it")


@pytest.mark.parametrize("old, current", [
    (["docs/v1.1/a.yaml"], "docs/v1.10/a.yaml"),
    (["docs/v1.9/a.yaml"], "docs/latest/a.yaml"),
    (["docs/proposals/a.yaml"], "docs/guide/a.yaml"),
    (["releases/v1.9.0.yaml", "releases/v1.10.0-rc1.yaml"], "releases/v1.10.0.yaml"),
    (["samples/all_v2_0_0_beta3.yaml", "samples/all_v2_0_0_rc1.yaml"], "samples/all_v2_0_0_rc2.yaml"),
])
def test_only_what_is_current_is_checked_and_the_past_is_listed(plain, old, current):
    report = plain.write_all({path: REMOVED for path in [*old, current]}).report(status=1)
    assert [finding["locations"][0]["path"] for finding in report["findings"]] == [current]
    unread = [path for path, (checked, _) in skipped(report).items() if checked == "nothing"]
    assert all(path.startswith(tuple(unread)) for path in old)


def test_an_older_olm_release_is_judged_only_against_a_target_that_the_user_chose(repository):
    for version in "1.0.0", "1.1.0", "1.2.0":
        shutil.copytree(ROOT / "testdata/installs/olm", repository.root / version)
        repository.write(f"{version}/manifests/budget.yaml", REMOVED)

    def failing(*arguments):
        return [finding["bundles"] for finding in repository.findings(*arguments) if finding["rule"] == "api-removed"]

    assert failing() == [["1.2.0"]]
    assert failing("--kubernetes-version", "1.30") == [["1.0.0"], ["1.1.0"], ["1.2.0"]]


def test_a_file_whose_name_is_left_for_a_script_raises_no_alarm(plain):
    plain.write("release/input.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ''}\n")
    assert skipped(plain.report())["release/input.yaml"] == ("versions", "an unrendered template")
    assert plain.rules("release/input.yaml") == ["incomplete-object"]


@pytest.mark.parametrize("pattern, rules", [("/chart/templates/*.yaml", []), ("/chart", MISSING)])
def test_a_chart_whose_templates_git_ignores_may_get_more_from_its_build(renderers, pattern, rules):
    renderers.write_all(as_chart("chart", BROKEN), {".gitignore": pattern}).git("add", "--force", ".")
    assert renderers.rules() == rules


def test_one_file_from_helm_does_not_make_a_release_of_its_neighbours(plain):
    plain.write_all({
        "deploy/crd.yaml": crd(),
        "deploy/widget.yaml": "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a, namespace: widgets}\n",
        "deploy/other.yaml": "# Source: other/templates/a.yaml\n" + install("other", only=[SERVICE]).replace(
            "namespace: other", "namespace: widgets"),
    })
    assert plain.rules() == []


def test_files_that_do_not_refer_to_one_another_are_not_one_install(repository):
    setting = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings, namespace: a}\ndata: {size: '%d'}\n"
    repository.write_all({"small/settings.yaml": setting % 1, "large/settings.yaml": setting % 9})
    assert repository.rules() == []


def test_the_report_and_the_survey_list_the_same_skipped_paths(operator):
    operator.write_all({"vendor/a.yaml": REMOVED, ".hidden/a.yaml": REMOVED, "test/a.yaml": REMOVED, "test/a.txt": ""})
    listed = skipped(operator.report())
    assert listed == skipped(survey(operator)) and {"vendor", ".hidden", "test"} <= set(listed)
    assert "skipped        test: a folder of tests\n" in operator.hooklint("bundles").stdout


def test_a_folder_without_manifests_is_not_listed(plain):
    assert skipped(plain.write_all({"vendor/a.go": "package a\n", ".github/ci.yml": "on: push\n"}).report()) == {}


def test_a_run_with_an_unchecked_bundle_is_not_called_clean(plain):
    plain.write_all(as_chart("charts/gadgets", install("gadgets")))
    done = plain.hooklint()
    assert done.returncode == 0 and "no problems" not in done.stdout and "1 bundle not checked" in done.stdout
    assert plain.report()["summary"]["unchecked"] == 1


def test_a_reference_that_stays_unknown_is_counted(plain):
    assert plain.report()["summary"]["unknownReferences"] == 0
    plain.edit("deploy/webhook.yaml", "name: widgets-webhook", "name: ${SERVICE}")
    assert plain.report()["summary"]["unknownReferences"] == 1


def test_a_named_bundle_that_does_not_build_exits_2(renderers):
    renderers.write_all(as_kustomization("live", install(), "patches: [{path: gone.yaml}]\n"))
    assert renderers.hooklint("live").returncode == 2
