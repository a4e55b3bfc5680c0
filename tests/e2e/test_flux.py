"""What Flux's Kustomizations and HelmReleases deploy is checked as they deploy it."""

import hashlib
import textwrap

import pytest
from support.gitops import (URL, chart, config_map, documents, first_place, flux_kustomization, helm_release, install,
                            manifest, pull, pulled_release, unchecked)
from support.repository import places

RELEASE, ENTRY = "apps/release.yaml", "clusters/production/apps.yaml"
SERVICE_PATCH = {"target": {"kind": "Service"},
                 "patch": "- op: replace\n  path: /spec/ports/0/targetPort\n  value: lost\n"}
PATCH_TEXT = """\
  - target: {kind: Service}
    patch: |
      - op: replace
        path: /spec/ports/0/targetPort
        value: lost
"""


@pytest.fixture
def flux(renderers):
    """A cluster that builds apps/, so that each place has to be followed through that build."""
    return renderers.write_all({ENTRY: documents(flux_kustomization("apps", "./apps")),
                                "apps/kustomization.yaml": "resources: [release.yaml]\n"})


def only(repository, rule, *arguments):
    [finding] = repository.findings(*arguments)
    assert finding["rule"] == rule
    return finding


def test_a_value_of_the_release_is_the_first_place(flux):
    flux.write_all(chart(), {RELEASE: documents(helm_release(values={"port": "lost"}))})
    finding = only(flux, "target-port-not-found")
    assert first_place(finding) == flux.place(RELEASE, "port: lost")
    assert flux.place("chart/templates/install.yaml", "targetPort:") in places(finding)
    assert finding["bundles"] == ["HelmRelease widgets/widgets in clusters/production"]


def test_a_value_is_found_by_its_name_where_a_template_reads_it_indirectly(flux):
    flux.write_all(chart(), {RELEASE: documents(helm_release(values={"extra": {"target": "lost"}}))})
    flux.edit("chart/templates/install.yaml", "{{ .Values.port }}", '{{ index .Values.extra "target" }}')
    assert first_place(only(flux, "target-port-not-found")) == flux.place(RELEASE, "target: lost")


def test_a_switch_of_the_release_is_the_first_place(flux):
    flux.write_all(chart(), {RELEASE: documents(helm_release(values={"issuer": False}))})
    assert first_place(only(flux, "issuer-not-found")) == flux.place(RELEASE, "issuer: false")


def test_a_chart_is_judged_with_the_values_of_its_release_alone(flux):
    flux.write_all(chart(port="lost"), {RELEASE: documents(helm_release(values={"port": 9443}))})
    assert flux.findings() == []
    assert flux.rules("chart") == ["target-port-not-found"]


def test_a_fault_of_a_pulled_chart_starts_at_the_release_and_stays_accepted_in_its_next_version(flux):
    options = pull(flux, chart("../source", port="lost"))
    flux.write(RELEASE, pulled_release())
    assert first_place(only(flux, "target-port-not-found", *options)) == flux.place(RELEASE, "kind: HelmRelease")
    flux.hooklint("--write-baseline", "../baseline.json", *options)
    pull(flux, chart("../source", "1.1.0", port="lost"))
    flux.write(RELEASE, pulled_release(version="1.1.0"))
    assert flux.report("--baseline", "../baseline.json", *options)["summary"]["baselined"] == 1


def test_a_release_that_is_not_pulled_is_named_and_fails_a_strict_run(flux):
    flux.write(RELEASE, pulled_release())
    report = flux.report()
    assert unchecked(report) == {
        "HelmRelease widgets/widgets in clusters/production": "its chart has not been pulled: widgets 1.0.0"}
    assert report["summary"]["unopened"] == 1
    assert flux.hooklint("--strict").returncode == 2
    assert "helm pull oci://charts.example.com/widgets --version 1.0.0" in flux.hooklint("bundles").stdout


def test_a_pull_command_keeps_the_text_of_a_release_as_text(flux):
    source = manifest("source.toolkit.fluxcd.io/v1", "HelmRepository", "charts", "widgets",
                      spec={"url": "https://user:MARKER@charts.example.com"})
    reference = {"kind": "HelmRepository", "name": "charts"}
    release = helm_release(chart={"spec": {"chart": "a; touch run", "version": "$(touch run)", "sourceRef": reference}})
    flux.write(RELEASE, documents(source, release))
    [command] = [line for line in flux.hooklint("bundles").stdout.splitlines() if "helm pull " in line and "&&" in line]
    flux.wrap("helm", "").with_system_programs().check("sh", "-c", command)
    assert "helm pull a; touch run --repo https://charts.example.com --version $(touch run)" in flux.renders()[-1]
    assert not (flux.root / "run").exists()


@pytest.mark.parametrize("namespace, rules", [("widgets", []), ("other", ["service-not-found"])])
def test_such_a_release_may_supply_what_is_missing_in_its_namespace(flux, namespace, rules):
    flux.write(RELEASE, pulled_release(namespace) + "---\n" + install(without=["Service"]))
    assert flux.rules() == rules


def test_values_from_a_generated_config_map_lead_to_their_file(flux):
    flux.write_all(chart(), {
        RELEASE: documents(helm_release(valuesFrom=[{"kind": "ConfigMap", "name": "values"}])),
        "apps/values.yaml": "issuer: true\n# The port.\nport: lost\n",
        "apps/kustomization.yaml": "resources: [release.yaml]\ngeneratorOptions: {disableNameSuffixHash: true}\n"
                                   "configMapGenerator: [{name: values, namespace: widgets, files: [values.yaml]}]\n"})
    assert first_place(only(flux, "target-port-not-found")) == ("apps/values.yaml", 3)


@pytest.mark.parametrize("reference, values, rules", [
    ({"valuesKey": "all"}, {"port": 9443}, []),
    ({"valuesKey": "all"}, {}, ["target-port-not-found"]),
    ({"valuesKey": "one", "targetPath": "port"}, {"port": 9443}, ["target-port-not-found"]),
    ({"valuesKey": "number", "targetPath": "port"}, {"port": "lost"}, []),
])
def test_values_win_over_a_source_unless_it_has_a_target_path(flux, reference, values, rules):
    release = helm_release(valuesFrom=[{"kind": "ConfigMap", "name": "values", **reference}], values=values)
    flux.write_all(chart(), {RELEASE: documents(release, config_map("values", all="port: lost", one="lost",
                                                                    number="9443"))})
    assert flux.rules() == rules


@pytest.mark.parametrize("spec", [
    {"valuesFrom": [{"kind": "Secret", "name": "values"}]},
    {"valuesFrom": [{"kind": "ConfigMap", "name": "absent"}]},
    {"valuesFrom": [{"kind": "Secret", "name": "values", "targetPath": "port"}]},
    {"values": {"port": "${PORT}"}},
    {"values": {"port": "ENC[AES256_GCM,data:AAAA,type:int]"}},
])
def test_values_that_are_not_known_cause_no_warning(flux, spec):
    secret = manifest("v1", "Secret", "values", "widgets", stringData={"values.yaml": "port: MARKER"})
    flux.write_all(chart(port="lost"), {RELEASE: documents(helm_release(**spec), secret)})
    done = flux.hooklint("--notes")
    assert done.returncode == 0, done.stdout
    assert "MARKER" not in done.stdout and b"MARKER" not in flux.cached()


def test_a_release_with_unknown_values_is_checked_in_part(flux):
    flux.write_all(chart(), {RELEASE: documents(helm_release(valuesFrom=[{"kind": "Secret", "name": "values"}]))})
    assert 'the values in Secret "values" are unknown' in flux.hooklint().stdout
    assert flux.hooklint("--strict").returncode == 2


def test_a_password_beside_the_faulty_value_is_never_shown_or_cached(flux):
    flux.write_all(chart(), {RELEASE: documents(helm_release()) + "  values: {port: lost, password: MARKER}\n"})
    for _ in range(2):
        assert "<hidden>" in (text := flux.hooklint().stdout) and "MARKER" not in text
    assert b"MARKER" not in flux.cached()


@pytest.mark.parametrize("spec, name, namespace", [
    ({}, "widgets", "widgets"),
    ({"targetNamespace": "shop"}, "shop-widgets", "shop"),
    ({"targetNamespace": "shop", "releaseName": "own"}, "own", "shop"),
    ({"releaseName": "a" * 54}, "a" * 40 + "-" + hashlib.sha256(b"a" * 54).hexdigest()[:12], "widgets"),
])
def test_the_release_has_the_name_and_the_namespace_that_flux_gives_it(flux, spec, name, namespace):
    flux.write_all(chart(), {RELEASE: documents(helm_release(**spec))}).report()
    [command] = [line for line in flux.renders() if line.startswith("helm")]
    assert f"--namespace={namespace} " in command and f" -- {name} " in command


def test_a_post_renderer_can_cause_a_fault_or_correct_one(flux):
    patches = "  postRenderers:\n  - kustomize:\n      patches:\n" + textwrap.indent(PATCH_TEXT, "    ")
    flux.write_all(chart(), {RELEASE: documents(helm_release()) + patches})
    assert first_place(only(flux, "target-port-not-found")) == flux.place(RELEASE, "value: lost")
    flux.write_all(chart(port="lost")).edit(RELEASE, "value: lost", "value: 9443")
    assert flux.findings() == []


def test_a_value_is_followed_through_a_post_renderer(flux):
    renderer = {"kustomize": {"images": [{"name": "example.com/widgets", "newTag": "2.0.0"}]}}
    flux.write_all(chart(), {RELEASE: documents(helm_release(values={"port": "lost"}, postRenderers=[renderer]))})
    assert first_place(only(flux, "target-port-not-found")) == flux.place(RELEASE, "port: lost")


def test_a_patch_of_a_kustomization_is_the_first_place(flux):
    flux.write(RELEASE, install())
    flux.append(ENTRY, "  patches:\n" + PATCH_TEXT)
    assert first_place(only(flux, "target-port-not-found")) == flux.place(ENTRY, "value: lost")


def test_fix_changes_the_value_in_the_release_and_never_a_pulled_chart(flux):
    options = pull(flux)
    flux.write(RELEASE, pulled_release(values={"port": "webhok"}))
    assert flux.hooklint("--fix", *options).returncode == 0
    assert flux.read(RELEASE) == pulled_release(values={"port": "webhook"})
    flux.write_all(chart("../unpacked/widgets", port="webhok"), {RELEASE: pulled_release()})
    assert flux.hooklint("--fix", "--chart-dir", "../unpacked").returncode == 1
    assert "webhok" in flux.read("../unpacked/widgets/values.yaml")


def test_an_ignore_comment_in_the_release_holds(flux):
    flux.write_all(chart(), {RELEASE: documents(helm_release(values={"port": "lost"}))})
    flux.edit(RELEASE, "port: lost", "port: lost # hooklint:ignore target-port-not-found A sidecar has it.")
    assert flux.report()["summary"]["ignored"] == 1


def test_an_old_version_in_the_values_is_one_finding_though_it_is_rendered_too(flux):
    old = {"apiVersion": "policy/v1beta1", "kind": "PodDisruptionBudget", "metadata": {"name": "a"}}
    flux.write_all(chart(), {"chart/templates/extra.yaml": "{{ toYaml .Values.extra }}\n",
                             RELEASE: documents(helm_release(values={"extra": old}))})
    assert first_place(only(flux, "api-removed")) == flux.place(RELEASE, "policy/v1beta1")


def test_a_chart_that_asks_for_the_version_of_an_add_on_gets_a_current_one(flux):
    flux.write_all(chart(), {RELEASE: documents(helm_release()), "chart/templates/route.yaml": (
        'apiVersion: gateway.networking.k8s.io/{{ .Capabilities.APIVersions.Has "gateway.networking.k8s.io/v1" | '
        'ternary "v1" "v1alpha2" }}\nkind: HTTPRoute\nmetadata: {name: a}\n')})
    assert flux.findings() == []


def test_a_cluster_that_manages_itself_is_checked_once(flux):
    own = "clusters/production/flux-system"
    flux.write_all({RELEASE: install(), f"{own}/kustomization.yaml": "resources: [sync.yaml]\n",
                    f"{own}/sync.yaml": documents(flux_kustomization("flux-system", "./clusters/production"))})
    assert [bundle["name"].split(" in ")[0] for bundle in flux.bundles()] == [
        "Kustomization flux-system/flux-system", "Kustomization flux-system/apps"]


@pytest.mark.parametrize("folder, path", [("clusters", "production"), (".", "clusters/production")])
def test_paths_count_from_the_root_wherever_hooklint_starts(flux, folder, path):
    flux.write_all(chart(), {RELEASE: documents(helm_release(values={"port": "lost"}))})
    assert flux.rules(path, cwd=folder) == ["target-port-not-found"]


def test_an_artifact_that_copies_a_folder_is_followed(flux):
    generator = manifest("source.extensions.fluxcd.io/v1beta1", "ArtifactGenerator", "all", "flux-system", spec={
        "sources": [{"alias": "git", "kind": "GitRepository", "name": "flux-system"}],
        "artifacts": [{"name": "mine", "copy": [{"from": "@git/apps/**", "to": "@artifact/inner/"}]}]})
    user = flux_kustomization("apps", "./inner", sourceRef={"kind": "ExternalArtifact", "name": "mine"},
                              patches=[SERVICE_PATCH])
    flux.write_all({ENTRY: documents(generator, user), RELEASE: install()})
    assert flux.rules() == ["target-port-not-found"]


@pytest.mark.parametrize("url, path, reason", [
    (URL, "./apps", None),
    ("ssh://git@mirror.example.com/fork/widgets", "./apps", None),
    ("https://user:MARKER@git.example.com/team/other", "./apps",
     "it comes from another repository, https://git.example.com/team/other"),
    (URL, "./absent", 'this repository has no folder "./absent"'),
    (URL, "../home", 'this repository has no folder "../home"'),
])
def test_only_a_folder_of_this_repository_is_opened(flux, url, path, reason):
    flux.git("remote", "add", "origin", URL)
    source = manifest("source.toolkit.fluxcd.io/v1", "GitRepository", "own", "flux-system", spec={"url": url})
    user = flux_kustomization("apps", path, sourceRef={"kind": "GitRepository", "name": "own"})
    flux.write_all({ENTRY: documents(source, user), RELEASE: install()})
    assert list(unchecked(flux.report()).values()) == ([reason] if reason else [])


def test_a_kustomization_reads_files_above_it_but_none_outside_the_repository(flux):
    flux.write_all({"shared.yaml": install(), "apps/kustomization.yaml": "resources: [../shared.yaml]\n"})
    assert flux.report()["summary"]["unchecked"] == 0
    flux.write_all({"../outside.yaml": install(), "apps/kustomization.yaml": "resources: [../../outside.yaml]\n"})
    assert "outside the repository" in "".join(unchecked(flux.report()).values())


def test_a_cycle_of_dependencies_is_an_error_and_the_rest_is_checked(flux):
    flux.write_all({RELEASE: install(without=["Service"]), "empty/.keep": "", ENTRY: documents(
        flux_kustomization("apps", "./apps", dependsOn=[{"name": "base"}]),
        flux_kustomization("base", "./empty", dependsOn=[{"name": "apps"}]))})
    done = flux.hooklint()
    assert done.returncode == 2 and "service-not-found" in done.stdout
    assert "flux-system/apps -> Kustomization flux-system/base -> Kustomization flux-system/apps" in done.stderr


def test_endless_nesting_is_an_error(flux):
    flux.write_all({
        "chart/Chart.yaml": "apiVersion: v2\nname: again\nversion: 1.0.0\n",
        "chart/templates/again.yaml": documents(helm_release("NAME")).replace("NAME", "{{ .Release.Name }}x"),
        RELEASE: documents(helm_release("a"))})
    done = flux.hooklint()
    assert done.returncode == 2 and "nested more than 16 deep" in done.stderr


def test_a_broken_file_in_a_deployed_folder_is_shown_at_its_line(flux):
    (flux.root / "apps/kustomization.yaml").unlink()
    flux.write_all({RELEASE: "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: [a\n", "apps/more.yaml": install(),
                    ENTRY: documents(flux_kustomization("apps", "./apps", targetNamespace="widgets"))})
    assert first_place(only(flux, "syntax-error"))[0] == RELEASE
