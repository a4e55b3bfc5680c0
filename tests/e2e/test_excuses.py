"""A sibling or an unread document excuses only a target that it could be."""

import pytest

from support.layouts import CALLER, SERVER, SERVICE, as_chart, as_file, as_kustomization, crd, install

BROKEN, ITS_SERVICE = install(without=[SERVICE]), install(only=[SERVICE])
MISSING = ["service-not-found"]
WIDGET = "apiVersion: example.com/%s\nkind: Widget\nmetadata: {name: a, namespace: b}\n"


def in_bundle(repository, name, *arguments):
    return [finding["rule"] for finding in repository.findings(*arguments) if name in finding["bundles"]]


def test_a_part_of_the_install_excuses_its_target(renderers):
    renderers.write_all(as_kustomization("operator", BROKEN), as_kustomization("network", ITS_SERVICE))
    assert renderers.rules() == []


def test_the_same_name_in_another_namespace_is_no_excuse(renderers):
    elsewhere = ITS_SERVICE.replace("namespace: widgets", "namespace: other")
    renderers.write_all(as_kustomization("operator", BROKEN), as_kustomization("network", elsewhere))
    assert in_bundle(renderers, "operator") == MISSING


@pytest.mark.parametrize("layout", [as_file, as_kustomization, as_chart])
def test_another_way_to_install_the_same_is_no_excuse(renderers, layout):
    renderers.write_all(as_kustomization("broken", BROKEN), layout("working", install()))
    assert in_bundle(renderers, "broken") == MISSING


def test_the_same_program_with_its_webhooks_is_no_excuse_under_other_names(renderers):
    renamed = install("gadgets").replace("/gadgets:", "/widgets:")
    renderers.write_all(as_kustomization("broken", BROKEN),
                        as_kustomization("working", renamed + "---\n" + ITS_SERVICE))
    assert in_bundle(renderers, "broken") == MISSING


def test_an_add_on_that_runs_the_same_program_may_use_what_the_operator_brings(renderers):
    more_copies = install(only=[SERVER]).replace("name: widgets\n", "name: widgets-ha\n")
    renderers.write_all(as_kustomization("operator", install(without=[CALLER])),
                        as_kustomization("webhooks", more_copies + "---\n" + install(only=[CALLER])))
    assert renderers.rules() == []


@pytest.mark.parametrize("name, namespace, is_excuse", [
    ("widgets-webhook", "widgets", True),
    ("other", "widgets", False),
    ("widgets-webhook", "other", False),
])
def test_a_document_that_does_not_parse_excuses_only_what_it_names(repository, name, namespace, is_excuse):
    damaged = f"apiVersion: v1\nkind: Service\nmetadata:\n  name: {name}\n  namespace: {namespace}\nspec: [\n"
    repository.write("install.yaml", BROKEN + "---\n" + damaged)
    assert ("service-not-found" not in repository.rules()) == is_excuse


@pytest.mark.parametrize("name, is_excuse", [("${NAME}", True), ("${NAME}-webhook", True), ("${NAME}-metrics", False)])
def test_a_name_with_a_variable_excuses_only_what_it_could_become(repository, name, is_excuse):
    repository.write("install.yaml", BROKEN + "---\n" + ITS_SERVICE.replace("widgets-webhook", name))
    assert repository.rules() == ([] if is_excuse else MISSING)


@pytest.mark.parametrize("layout", [as_file, as_kustomization, as_chart])
@pytest.mark.parametrize("version, rules", [("v1", []), ("v1alpha1", ["api-not-served"])])
def test_a_custom_resource_is_judged_by_the_crd_of_another_bundle(renderers, layout, version, rules):
    renderers.write_all(as_kustomization("crds", crd()), layout("app", WIDGET % version))
    assert renderers.rules() == rules


@pytest.mark.parametrize("served, folder, rules", [
    (["v1"], "samples", []),
    (["v1", "v2"], "samples", ["api-deprecated"]),
    (["v1", "v2"], "samples/v1", []),
    (["v1"], "app", ["api-deprecated"]),
])
def test_a_sample_may_be_meant_to_show_a_deprecated_version(repository, served, folder, rules):
    deprecated = crd(served).replace("- name: v1\n", "- deprecated: true\n    name: v1\n")
    assert repository.write_all(as_file("crds", deprecated), as_file(folder, WIDGET % "v1")).rules() == rules


def test_a_version_that_any_bundle_serves_is_served(renderers):
    renderers.write_all(as_kustomization("old", crd(["v1alpha1"])), as_kustomization("new", crd(["v1"])),
                        as_kustomization("app", WIDGET % "v1alpha1"))
    assert renderers.rules() == []


@pytest.mark.parametrize("flag, rules", [("--webhook-port", ["target-port-mismatch"]), ("--webhook-service-port", [])])
def test_a_flag_that_names_a_port_to_call_is_no_listener(plain, flag, rules):
    plain.edit("deploy/server.yaml", "          ports:", f"          args: [{flag}=443]\n          ports:")
    assert plain.rules() == rules


@pytest.mark.parametrize("without, level", [([], "error"), (["Certificate", "Issuer"], "warning")])
def test_whoever_brings_the_certificate_may_set_the_ca(repository, without, level):
    repository.write("all.yaml", install(without=without, typos=[("cert-manager.io/inject-ca-from", "note")]))
    assert [finding["level"] for finding in repository.findings() if finding["rule"] == "ca-missing"] == [level]
