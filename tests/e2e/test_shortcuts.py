"""The renderers are not given the CRD schemas. That must never change a report."""

import textwrap

import pytest

from support.charts import CHART, break_port, each_helm, make_port_a_value, with_cert_manager

PROPERTIES = "".join(f"  field{number}:\n    description: |-\n      Line one.\n\n      Two.\n    type: string\n"
                     for number in range(400))


def crd(*fields):
    """With one version for each field, which only that version's schema has."""
    versions = "".join(
        f"    - name: v{number}\n      served: true\n      storage: {str(number == 1).lower()}\n"
        "      schema:\n        openAPIV3Schema:\n"
        + textwrap.indent(f"type: object\nproperties:\n  {field}:\n    type: string\n{PROPERTIES}", " " * 10)
        for number, field in enumerate(fields, 1))
    return ("apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n"
            "  name: gears.example.com\nspec:\n  group: example.com\n  names: {kind: Gear, plural: gears}\n"
            f"  scope: Namespaced\n  versions:\n{versions}")


def rules_both_ways(repository):
    """Cold, warm, and with the shortcuts off."""
    reports = [repository.hooklint("--format", "json", *flags).stdout for flags in ([], [], ["--no-fast-path"])]
    assert reports[0] == reports[1] == reports[2]
    return set(repository.rules(notes=True))


def add_to_operator(operator, text, settings=""):
    operator.write("config/crd/bases/gears.yaml", text)
    operator.edit("config/crd/kustomization.yaml", "resources:\n", f"{settings}resources:\n  - bases/gears.yaml\n")


def bytes_rendered(repository, name, *flags):
    program = repository.provide(name).bin / name
    size = repository.home / "size"
    repository.with_system_programs().wrap(name, program.read_text().splitlines()[-1][5:] + f" | tee {size}")
    repository.hooklint("--no-cache", "--no-variations", "--jobs=1", *flags)
    return size.stat().st_size


def test_kustomize_does_not_see_the_schemas(operator):
    add_to_operator(operator, crd("size"))
    assert bytes_rendered(operator, "kustomize") < len(PROPERTIES) < \
        bytes_rendered(operator, "kustomize", "--no-fast-path")


def test_helm_does_not_see_the_schemas(chart):
    with_cert_manager(chart).write(f"{CHART}/templates/gears.yaml", crd("size"))
    assert bytes_rendered(chart, "helm") < len(PROPERTIES) < bytes_rendered(chart, "helm", "--no-fast-path")


@pytest.mark.parametrize("second, differ", [("size", False), ("teeth", True)])
def test_a_rule_still_reads_the_schemas_of_a_kustomization(operator, second, differ):
    add_to_operator(operator, crd("size", second))
    operator.edit("config/webhook/service.yaml", "webhook-server", "webhook-servr")
    rules = rules_both_ways(operator)
    assert "target-port-not-found" in rules and ("crd-schemas-differ" in rules) == differ


def test_a_patch_that_reaches_into_a_schema_is_applied(operator):
    add_to_operator(operator, crd("size", "size"))
    operator.append("config/overlays/production/kustomization.yaml", """\
  - target: {kind: CustomResourceDefinition, name: gears.example.com}
    patch: |-
      - {op: add, path: /spec/versions/1/schema/openAPIV3Schema/properties/teeth, value: {type: string}}
""")
    assert "crd-schemas-differ" in rules_both_ways(operator)


@each_helm
@pytest.mark.parametrize("place", ["crds", "templates"])
def test_a_chart_and_its_variations_give_the_same_report(chart, folder, place):
    make_port_a_value(with_cert_manager(chart).provide("helm", folder))
    break_port(chart)
    chart.write(f"{CHART}/{place}/gears.yaml", crd("size", "teeth"))
    assert rules_both_ways(chart) >= {"crd-schemas-differ", "target-port-not-found", "service-port-not-found"}


@pytest.mark.parametrize("template", [
    '{{ include (print $.Template.BasePath "/_gears.yaml") . | fromYaml | toYaml }}',
    '{{ include (print $.Template.BasePath "/_gears.yaml") . | fromYaml | toJson }}',
], ids=["as YAML", "as JSON"])
def test_a_template_that_rewrites_a_crd_gives_the_same_report(chart, template):
    with_cert_manager(chart).write(f"{CHART}/templates/_gears.yaml", crd("size", "teeth"))
    chart.write(f"{CHART}/templates/gears.yaml", template)
    assert "crd-schemas-differ" in rules_both_ways(chart)


def test_an_action_inside_a_schema_is_rendered(chart):
    with_cert_manager(chart).write(f"{CHART}/templates/gears.yaml", crd("size", '{{ print "size" }}'))
    assert "crd-schemas-differ" not in rules_both_ways(chart)


def test_one_build_tells_where_each_object_came_from_unless_its_name_does_not(operator):
    operator.edit("config/webhook/service.yaml", "webhook-server", "webhook-servr")
    [by_name] = operator.findings("config/default")
    assert len(operator.renders()) == 1
    operator.write("config/default/account.yaml", "apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: spare\n")
    operator.edit("config/default/kustomization.yaml", "patches:\n", "  - account.yaml\npatches:\n"
                  "  - target: {name: spare}\n    patch: '- {op: replace, path: /metadata/name, value: other}'\n")
    [by_annotation] = operator.findings("config/default")
    assert len(operator.renders()) == 2 and by_annotation["locations"] == by_name["locations"]
