"""The installs of one cluster count for each other, and those of two clusters do not."""

import json

import pytest
from support.gitops import (chart, deny_all, documents, first_place, flux_kustomization, helm_release, install,
                            manifest)
from support.repository import places

ENTRY = "clusters/production/all.yaml"
CLUSTER_ISSUER = "apiVersion: cert-manager.io/v1\nkind: ClusterIssuer\nmetadata: {name: NAME}\nspec: {selfSigned: {}}\n"


def deploy(repository, folders, entry=ENTRY):
    """Each text is a folder with a Kustomization of its own."""
    for name, text in folders.items():
        repository.write(f"{name}/all.yaml", text)
    repository.write(entry, documents(*(flux_kustomization(name.split("/")[-1], f"./{name}") for name in folders)))
    return repository


def pod_guard(name, excluded):
    text = install(without=["CustomResourceDefinition"]).replace("widgets", name)
    text = text.replace("    - example.com\n    apiVersions", "    - ''\n    apiVersions")
    return text.removesuffix(f"    - {name}\n") + (
        "    - pods\n  namespaceSelector:\n    matchExpressions:\n"
        f"    - {{key: kubernetes.io/metadata.name, operator: NotIn, values: [{excluded}]}}\n")


def test_a_policy_of_the_platform_counts_for_a_release(renderers):
    deploy(renderers.write_all(chart()), {"platform": deny_all(), "apps": documents(helm_release())})
    [finding] = renderers.findings()
    assert (finding["rule"], first_place(finding)[0]) == ("network-policy-blocks", "platform/all.yaml")
    assert "chart/templates/install.yaml" in dict(places(finding))


def test_a_policy_of_another_cluster_does_not(repository):
    deploy(repository, {"apps": install()})
    deploy(repository, {"platform": deny_all()}, "clusters/staging/all.yaml")
    assert repository.findings() == []


def test_nor_does_a_policy_that_is_deployed_to_another_cluster(repository):
    deploy(repository, {"apps": install(), "platform": deny_all()})
    assert repository.rules() == ["network-policy-blocks"]
    repository.append(ENTRY, "  kubeConfig: {secretRef: {name: remote}}\n")
    assert repository.findings() == []


@pytest.mark.parametrize("name, rules", [("widgets-selfsigned", []), ("widgets-selfsgned", ["issuer-not-found"])])
def test_a_cluster_issuer_of_the_platform_is_the_other_end(repository, name, rules):
    user = install(without=["Issuer"]).replace("kind: Issuer", "kind: ClusterIssuer")
    deploy(repository, {"apps": user, "platform": CLUSTER_ISSUER.replace("NAME", name)})
    assert [finding["rule"] for finding in repository.findings(notes=True)] == rules


@pytest.mark.parametrize("old, new, rule", [
    ("targetPort: 9443", "targetPort: lost", "target-port-not-found"),
    ("- widgets-webhook.widgets.svc", "- other.widgets.svc", "certificate-name-mismatch"),
])
def test_a_route_is_followed_through_four_installs(repository, old, new, rule):
    apart = ["Service", "Deployment", "Certificate"]
    folders = {"hooks": install(without=apart), **{kind.lower(): install(kind) for kind in apart}}
    assert deploy(repository, folders).findings(notes=True) == []
    assert deploy(repository, {name: text.replace(old, new) for name, text in folders.items()}).rules() == [rule]


def test_what_only_staging_has_is_missing_in_production(repository):
    deploy(repository, {"apps": install(without=["Issuer"]), "production/platform": deny_all("other")})
    deploy(repository, {"apps": install(without=["Issuer"]), "staging/platform": install("Issuer")},
           "clusters/staging/all.yaml")
    [finding] = repository.findings()
    assert finding["rule"] == "issuer-not-found"
    assert finding["bundles"] == ["Kustomization flux-system/apps in clusters/production"]


@pytest.mark.parametrize("excluded, rules", [("left", ["webhook-deadlock"]), ("left, right", [])])
def test_two_installs_that_guard_each_others_pods_are_one_deadlock(repository, excluded, rules):
    found = deploy(repository, {"left": pod_guard("left", excluded), "right": pod_guard("right", "right")}).findings()
    assert [finding["rule"] for finding in found] == rules
    assert all(set(dict(places(finding))) == {"left/all.yaml", "right/all.yaml"} for finding in found)


def test_two_installs_with_one_configuration_are_a_finding_only_if_it_differs(repository):
    copy = install("ValidatingWebhookConfiguration")
    assert deploy(repository, {"apps": install(), "copy": copy}).findings() == []
    assert deploy(repository, {"apps": install(), "copy": copy.replace("/validate", "/other")}).rules() == [
        "object-claimed-twice"]


def test_a_custom_resource_is_judged_by_the_crd_that_its_cluster_gets(repository):
    widget = documents(manifest("example.com/v1beta1", "Widget", "a", "widgets"))
    deploy(repository, {"staging/operator": install(), "apps": widget}, "clusters/staging/all.yaml")
    deploy(repository, {"production/operator": install().replace("v1beta1", "v2"), "apps": widget})
    [finding] = repository.findings()
    assert (finding["rule"], finding["level"]) == ("api-not-served", "error")
    assert finding["bundles"] == ["Kustomization flux-system/apps in clusters/production"]
    assert "production/operator/all.yaml" in dict(places(finding))


@pytest.mark.parametrize("configuration", [
    "clusters: [{name: production, paths: [chart, platform]}]\n",
    "bundles: [{name: production, path: [chart, platform/deny.yaml], namespace: widgets}]\n",
    "discover: false\nclusters: [{name: production, paths: [.]}]\n",
])
def test_the_configuration_joins_a_chart_with_plain_files(renderers, configuration):
    renderers.write_all(chart(), {"platform/deny.yaml": deny_all()})
    assert renderers.rules("--no-variations") == []
    renderers.configure(configuration)
    assert renderers.rules() == ["network-policy-blocks"]


def test_a_configured_bundle_joins_a_cluster_with_its_values(renderers):
    renderers.write_all(chart(port="lost"), {"platform/deny.yaml": deny_all()})
    renderers.configure("bundles: [{path: chart, set: [port=9443]}]\n"
                        "clusters: [{name: production, paths: [chart, platform]}]\n")
    assert renderers.rules() == ["network-policy-blocks"]


@pytest.mark.parametrize("entry, error", [
    ("{paths: [.]}", '"name" is required'), ("{name: a}", '"paths" is required'),
    ("{name: a, paths: [absent]}", 'no file or folder "absent"'),
    ("{name: a, paths: [.]}, {name: a, paths: [.]}", "another cluster has this name"),
])
def test_a_faulty_cluster_in_the_configuration_is_an_error_with_its_place(repository, entry, error):
    repository.configure(f"clusters: [{entry}]\n")
    done = repository.hooklint()
    assert done.returncode == 2 and ".hooklint.yaml:2:" in done.stderr and error in done.stderr


@pytest.fixture
def cluster(renderers):
    return deploy(renderers.write_all(chart()), {"platform": deny_all("other"), "apps": documents(helm_release())})


def test_a_second_run_starts_no_renderer_and_reports_the_same(cluster):
    cluster.write_all({"apps/kustomization.yaml": "resources: [all.yaml]\n",
                       "apps/all.yaml": documents(helm_release(values={"port": "lost", "password": "MARKER"}))})
    cold = cluster.hooklint().stdout
    assert len(cluster.renders()) == 2
    assert cluster.hooklint("--jobs", "1").stdout == cold == cluster.hooklint("--no-cache").stdout
    assert len(cluster.renders()) == 2


def test_a_commit_checks_the_cluster_only_if_it_touches_it(cluster):
    cluster.write("platform/all.yaml", deny_all())
    cluster.git("add", "--all")
    assert cluster.rules("--changed") == ["network-policy-blocks"]
    cluster.commit()
    cluster.renders()
    cluster.write("notes.txt", "")
    cluster.git("add", "--all")
    assert cluster.rules("--changed") == [] and cluster.renders() == []


def test_since_shows_what_a_change_to_one_install_breaks_in_another(cluster):
    cluster.commit()
    cluster.write("platform/all.yaml", deny_all())
    assert cluster.rules("--since", "HEAD") == ["network-policy-blocks"]
    cluster.commit()
    cluster.append("apps/all.yaml", "# A comment.\n")
    assert cluster.rules("--since", "HEAD") == []


def test_an_upgrade_compares_each_release_with_itself_at_the_revision(cluster):
    template = "chart/templates/install.yaml"
    cluster.write(template, cluster.read(template).replace("app: widgets", "app: {{ .Values.extra.app }}"))
    cluster.write("apps/all.yaml", documents(helm_release(values={"extra": {"app": "old"}})))
    cluster.commit()
    assert cluster.rules("--upgrade-from", "HEAD") == []
    cluster.edit("apps/all.yaml", "app: old", "app: new")
    [finding] = cluster.findings("--upgrade-from", "HEAD")
    assert finding["rule"] == "upgrade-selector-changed"
    assert first_place(finding) == cluster.place("apps/all.yaml", "new")


def test_each_target_release_gets_its_own_render(cluster):
    cluster.write("chart/templates/budget.yaml", (
        'apiVersion: policy/{{ semverCompare ">=1.26-0" .Capabilities.KubeVersion.Version | ternary "v1" "v1beta1" }}\n'
        "kind: PodDisruptionBudget\nmetadata: {name: a}\n"))
    assert cluster.rules("--kubernetes-version", "1.26-1.27") == []
    assert cluster.rules("--kubernetes-version", "1.26", "--kubernetes-version", "1.25") == ["api-removed"]


def test_a_baseline_of_version_1_still_accepts_the_same_message_in_other_folders(repository):
    old = {name: documents(manifest("batch/v1beta1", "CronJob", name, "a")) for name in ("one", "two")}
    first, _ = deploy(repository, old).findings()
    repository.write("baseline.json", json.dumps({"version": 1, "findings": [{"fingerprint": first["fingerprint"]}]}))
    assert repository.findings("--baseline", "baseline.json") == []


def test_a_report_never_replaces_a_file_of_a_cluster(cluster):
    before = cluster.read("apps/all.yaml")
    assert cluster.hooklint("--output", "apps/all.yaml").returncode == 2
    assert cluster.read("apps/all.yaml") == before
