"""A kubebuilder-style repository, rendered by the real kustomize and kubectl."""

import shutil

import pytest

from support.repository import places

DEFAULT, PRODUCTION = "config/default", "config/overlays/production"
SERVICE = "config/webhook/service.yaml"


@pytest.fixture(params=["kustomize", "kubectl"])
def either(repository, request):
    return repository.copy("operator-repository").provide(request.param)


def add_to_production(operator, text):
    operator.append(f"{PRODUCTION}/kustomization.yaml", text)


def test_the_tops_and_the_default_under_them_are_checked_and_the_tree_is_left_alone(either):
    before = either.snapshot()
    report = either.report("--strict")
    assert [finding for finding in report["findings"] if finding["level"] != "note"] == []
    assert {bundle["name"] for bundle in report["bundles"] if bundle["webhooks"]} == {DEFAULT, PRODUCTION}
    assert either.snapshot() == before


def test_bundles_says_what_it_found_and_renders_nothing(operator):
    done = operator.hooklint("bundles")
    assert done.returncode == 0 and DEFAULT in done.stdout and PRODUCTION in done.stdout
    assert operator.renders() == []


def test_a_base_or_a_component_that_nothing_includes_is_no_bundle(operator):
    operator.write("config/spare/kustomization.yaml", "resources: [manifests.yaml]\n")
    operator.write("config/spare/manifests.yaml", operator.read("config/webhook/manifests.yaml"))
    operator.write(
        "config/components/ha/kustomization.yaml",
        "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\npatches: [{path: patch.yaml}]\n",
    )
    operator.write("config/components/ha/patch.yaml", operator.read(f"{DEFAULT}/manager_webhook_patch.yaml"))
    assert operator.rules("--strict") == []


@pytest.mark.parametrize("folder", ["vendor/other", "test/e2e", "testdata", "out"])
def test_vendored_test_and_git_ignored_folders_are_passed_over(operator, folder):
    operator.write(".gitignore", "/out/\n")
    operator.write(f"{folder}/webhook.yaml", operator.read("config/webhook/manifests.yaml"))
    assert operator.rules() == []
    assert "service-not-found" in operator.rules(folder)


def test_an_overlay_in_a_test_folder_does_not_hide_the_top_that_it_includes(operator):
    operator.write("test/e2e/kustomization.yaml", f"resources: [../../{PRODUCTION}]\n")
    assert PRODUCTION in [bundle["name"] for bundle in operator.bundles()]


def test_a_break_in_a_base_is_reported_once_at_its_line(either):
    broken = either.edit(SERVICE, "webhook-server", "webhook-servr")
    [finding] = either.findings()
    patch = either.place(f"{DEFAULT}/manager_webhook_patch.yaml", "webhook-server\n")
    assert places(finding)[:2] == [broken, patch]
    assert sorted(finding["bundles"]) == [DEFAULT, PRODUCTION]
    assert not finding["locations"][0].get("guess")


def test_a_break_in_an_inner_patch_is_reported_there(operator):
    broken = operator.edit("config/crd/patches/conversion.yaml", "webhook-service", "hook-service")
    [finding] = operator.findings()
    assert (finding["rule"], places(finding)[0]) == ("service-not-found", broken)


def test_a_mapping_that_only_a_patch_adds_is_reported_in_the_patch(operator):
    path = f"{DEFAULT}/kustomization.yaml"
    operator.write(path, operator.read(path).replace("kind: CustomResourceDefinition", "kind: Nothing"))
    [finding] = operator.findings()
    assert finding["rule"] == "ca-missing"
    assert operator.place("config/crd/patches/conversion.yaml", "clientConfig") in places(finding)


def test_a_renamed_value_is_shown_as_written_and_as_rendered(operator):
    operator.edit("config/crd/patches/conversion.yaml", "webhook-service", "widgets-webhook-servce")
    text = operator.hooklint().stdout
    assert "name: webhook-service" in text and "name: widgets-webhook-service" in text


def test_an_overlay_that_overwrites_a_correct_base_gets_the_blame(either):
    broken = either.edit(f"{PRODUCTION}/service.yaml", "control-plane: manager", "control-plane: managr")
    [finding] = either.findings()
    assert (finding["rule"], finding["bundles"]) == ("selector-no-pods", [PRODUCTION])
    assert places(finding)[0] == either.place(f"{PRODUCTION}/service.yaml", "selector") and broken in places(finding)


@pytest.mark.parametrize(
    "patch",
    [
        "kind: Service\nmetadata: {name: any}\nspec: {selector: {tier: x}}",
        "# The same.\n\n- {op: add, path: /spec/selector/tier, value: x}",
    ],
    ids=["merge patch", "JSON patch"],
)
def test_an_overlay_that_adds_to_a_correct_mapping_gets_the_blame(operator, patch):
    operator.write(f"{PRODUCTION}/tier.yaml", patch)
    add_to_production(operator, "  - {path: tier.yaml, target: {kind: Service}}\n")
    [finding] = operator.findings()
    assert places(finding)[0] == (f"{PRODUCTION}/tier.yaml", 3)


@pytest.mark.parametrize(
    "patch",
    [
        "- op: replace\n        path: /spec/ports/0/targetPort\n        value: wrong",
        "kind: Service\n      metadata: {name: any}\n      spec:\n        ports: [{port: 443, targetPort: wrong}]",
    ],
    ids=["JSON patch", "merge patch"],
)
def test_an_inline_patch_gets_the_blame(operator, patch):
    add_to_production(operator, f"  - target: {{kind: Service}}\n    patch: |-\n      {patch}\n")
    [finding] = operator.findings()
    assert places(finding)[0] == operator.place(f"{PRODUCTION}/kustomization.yaml", "wrong")


def test_of_two_patches_the_outermost_gets_the_blame(operator):
    patch = "- {op: replace, path: /spec/ports/0/targetPort, value: wrong}\n"
    operator.write(f"{DEFAULT}/port.yaml", patch)
    operator.write(f"{PRODUCTION}/port.yaml", patch)
    for folder in (DEFAULT, PRODUCTION):
        operator.edit(
            f"{folder}/kustomization.yaml", "patches:\n", "patches:\n  - {path: port.yaml, target: {kind: Service}}\n"
        )
    assert [places(finding)[0] for finding in operator.findings(PRODUCTION)] == [(f"{PRODUCTION}/port.yaml", 1)]


def test_an_overlay_that_moves_the_namespace_leaves_the_certificate_behind(operator):
    add_to_production(operator, "namespace: production\n")
    found = operator.findings()
    assert "certificate-name-mismatch" in [finding["rule"] for finding in found]
    assert {name for finding in found for name in finding["bundles"]} == {PRODUCTION}


@pytest.mark.parametrize("path", ["config/samples/widget.yaml", "docs/usage.md"])
def test_samples_and_docs_are_checked_against_the_crds(operator, path):
    operator.write("docs/usage.md", f"# Usage\n\n```yaml\n{operator.read('config/samples/widget.yaml')}```\n")
    broken = operator.edit(path, "example.com/v1", "example.com/v1beta1")
    [finding] = operator.findings()
    assert (finding["rule"], places(finding)[0]) == ("api-deprecated", broken)


def test_a_syntax_error_in_a_resource_is_reported_in_that_file(operator):
    broken = operator.edit(SERVICE, "      targetPort", "       targetPort")
    [finding] = operator.findings()
    assert (finding["rule"], places(finding)[0]) == ("syntax-error", broken)


def test_a_resource_that_is_gone_is_reported_where_it_is_listed(operator):
    (operator.root / SERVICE).unlink()
    [finding] = operator.findings()
    assert finding["rule"] == "render-error"
    assert places(finding)[0] == operator.place("config/webhook/kustomization.yaml", "service.yaml")


@pytest.mark.parametrize(
    "entry",
    ["components: [{}/a/b.git//c]", "patches: [path: {}/p]"],
    ids=["component", "patch"],
)
def test_a_remote_input_that_changes_objects_is_named_and_not_fetched(operator, listener, entry):
    operator.hooklint("--no-cache")
    rendered = len(operator.renders())
    operator.write("config/remote/kustomization.yaml", "resources: [../default]\n" + entry.format(listener.url) + "\n")
    [bundle] = [bundle for bundle in operator.bundles() if not bundle["checked"]]
    assert listener.url in bundle["reason"]
    assert operator.hooklint("--strict").returncode == 2
    assert operator.hooklint("config/remote").returncode == 2
    assert not listener.was_called() and len(operator.renders()) == rendered


def test_a_plugin_is_not_run(operator):
    operator.write(f"{PRODUCTION}/plugin", f"#!/bin/sh\necho >'{operator.home}/ran'\n")
    (operator.root / PRODUCTION / "plugin").chmod(0o755)
    operator.write(
        f"{PRODUCTION}/generator.yaml",
        "apiVersion: example.com/v1\nkind: Generator\nmetadata:\n  name: g\n  annotations:\n"
        "    config.kubernetes.io/function: 'exec: {path: ./plugin}'\n",
    )
    add_to_production(operator, "generators: [generator.yaml]\n")
    assert [bundle["name"] for bundle in operator.bundles() if not bundle["checked"]] == [PRODUCTION]
    assert not (operator.home / "ran").exists()


def test_without_a_renderer_the_kustomizations_are_listed(plain):
    plain.copy("operator-repository")
    shutil.rmtree(plain.root / "config/samples")
    reasons = {bundle["name"]: bundle["reason"] for bundle in plain.bundles() if not bundle["checked"]}
    assert set(reasons) == {DEFAULT, PRODUCTION} and "kustomize" in reasons[DEFAULT]


def test_an_ignore_comment_works_in_a_patch(operator):
    operator.edit(f"{PRODUCTION}/service.yaml", ": manager", ": other # hooklint:ignore selector-no-pods run elsewhere")
    assert operator.rules() == []
