"""Whatever a run has to know of a bundle, one render tells it."""

import pytest

from support.layouts import SERVICE, as_chart, as_kustomization, install

VERSIONS = "kubernetes-version: [1.30, 1.33, 1.36]\n"


@pytest.fixture(name="parts")
def install_in_parts(renderers):
    """Two bundles that each need the third."""
    services = install(only=[SERVICE]) + "---\n" + install("gadgets", only=[SERVICE])
    return renderers.write_all(
        as_kustomization("operator", install(without=[SERVICE])),
        as_chart("gadgets", install("gadgets", without=[SERVICE])),
        as_kustomization("network", services),
    )


def count_renders(repository, *arguments):
    assert repository.rules("--no-cache", "--no-variations", *arguments) == []
    lines = repository.renders()
    return [sum(line.startswith(start) for line in lines) for start in ("helm template", "kustomize build")]


@pytest.mark.parametrize("configuration", ["", VERSIONS])
def test_siblings_and_target_versions_cost_no_render(parts, configuration):
    parts.configure(configuration)
    assert count_renders(parts) == [1, 2]


def test_a_chart_that_asks_for_the_version_is_another_bundle_for_each(parts):
    parts.configure(VERSIONS)
    parts.append("gadgets/templates/install.yaml", "# {{ .Capabilities.KubeVersion.Minor }}\n")
    assert count_renders(parts) == [3, 2]


def test_the_previous_release_is_rendered_once_for_all_bundles_and_versions(parts):
    parts.configure(VERSIONS)
    parts.write_all(as_chart("../previous", install("gadgets")))
    assert count_renders(parts, "--upgrade-from", "../previous") == [2, 2]


def test_a_commit_renders_the_untouched_only_for_a_missing_target(parts):
    parts.commit()
    for edited, renders in ("network", [0, 1]), ("operator", [1, 2]):
        parts.append(f"{edited}/kustomization.yaml", "# edited\n")
        parts.git("add", "--all")
        assert count_renders(parts, "--changed") == renders
        parts.commit()


def test_a_commit_that_changes_one_template_renders_only_that_chart_and_each_variation_once(renderers):
    renderers.write_all(as_chart("widgets", install()), as_chart("gadgets", install("gadgets")),
                        as_kustomization("gears", install("gears")))
    renderers.configure(VERSIONS)
    renderers.commit()
    renderers.append("gadgets/templates/install.yaml", "# edited\n")
    renderers.git("add", "--all")
    assert renderers.rules("--changed", "--no-cache") == []
    lines = renderers.renders()
    assert len(set(lines)) == len(lines) == 3 and all(line.endswith("/gadgets") for line in lines)
