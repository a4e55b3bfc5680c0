"""What a chart or a kustomization lacks is made up for outside the tree, and the report says so."""

import json

import pytest

from support.layouts import REMOVED, SERVICE, as_chart, as_kustomization, install
from support.repository import places

TYPO = install(typos=[("        name: widgets-webhook", "        name: widgets-webhok")])
BROKEN, MISSING = install(without=[SERVICE]), ["service-not-found"]
TEMPLATE = "widgets/templates/install.yaml"


@pytest.fixture(name="helm", params=["default", "helm-4"], ids=["helm 3", "helm 4"])
def each_helm(request, repository):
    return repository.provide("helm", request.param)


def setting(action):
    return "---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  key: {{ %s }}\n" % action


def with_dependency(repository, text, /, **fields):
    dependency = {"name": "parts", "version": "1.0.0", "repository": "https://example.com", **fields}
    repository.write_all(as_chart("widgets", text))
    repository.append("widgets/Chart.yaml", f"dependencies: [{json.dumps(dependency)}]\n")
    return repository


def widgets(repository, *arguments):
    report = json.loads(repository.hooklint("--format", "json", *arguments).stdout)
    [bundle] = [bundle for bundle in report["bundles"] if bundle["name"] == "widgets"]
    return bundle


def test_a_remote_dependency_is_left_out_named_and_not_fetched(helm, listener):
    before = with_dependency(helm, TYPO, repository=listener.url, version="~1.2.x").snapshot()
    [finding] = helm.findings()
    assert (finding["level"], places(finding)[0]) == ("error", helm.place(TEMPLATE, "widgets-webhok"))
    assert "parts" in widgets(helm)["assumed"][0]
    assert not listener.was_called() and helm.snapshot() == before


def test_what_a_dependency_could_supply_is_unknown_and_the_run_is_not_called_clean(helm):
    done = with_dependency(helm, BROKEN).hooklint()
    assert done.returncode == 0 and "no problems" not in done.stdout and "1 bundle partly checked" in done.stdout
    assert helm.hooklint("--strict").returncode == 2


@pytest.mark.parametrize("fields", [{}, {"alias": "other"}])
def test_a_dependency_that_is_off_supplies_nothing(helm, fields):
    with_dependency(helm, BROKEN, condition="extras.enabled", **fields)
    helm.write("widgets/values.yaml", "extras: {enabled: false}\n")
    assert helm.rules("--strict") == MISSING


@pytest.mark.parametrize("folder, fields", [(".lib/parts", {"repository": "file://../.lib/parts"}), ("parts", {})])
def test_a_dependency_on_the_disk_is_rendered_and_its_lines_are_shown(helm, folder, fields):
    with_dependency(helm, BROKEN, **fields).write_all(as_chart(folder, install(only=[SERVICE])))
    assert helm.rules("--strict", "widgets") == []
    broken = helm.edit(f"{folder}/templates/install.yaml", "webhook-server", "wrong")
    assert [places(finding)[0] for finding in helm.findings("widgets")] == [broken]


def test_a_neighbour_of_another_version_is_not_the_dependency(helm):
    with_dependency(helm, BROKEN, version="2.0.0").write_all(as_chart("parts", install(only=[SERVICE])))
    assert widgets(helm, "widgets")["inPart"]


def test_output_that_breaks_without_a_dependency_is_no_fault(helm):
    with_dependency(helm, setting(".Values.parts.host }}: {{ .Values.parts.port")).write("other.yaml", install())
    assert helm.rules() == [] and "helm dependency build" in widgets(helm)["remedy"]


@pytest.mark.parametrize("form", [
    lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    lambda text: text.encode("utf-16"),
], ids=["Windows", "UTF-16"])
def test_how_a_kustomization_is_saved_does_not_matter_to_its_remote_resources(renderers, form):
    renderers.write_all(as_kustomization("live", TYPO))
    renderers.write("live/kustomization.yaml", form("# é\nresources:\n- https://example.com/a.yaml\n- install.yaml\n"))
    assert renderers.rules() == MISSING


def test_a_change_in_a_dependency_reaches_the_chart(helm):
    with_dependency(helm, BROKEN, repository="file://../.lib/parts")
    helm.write_all(as_chart(".lib/parts", install(only=[SERVICE]))).commit()
    helm.edit(".lib/parts/templates/install.yaml", "webhook-server", "wrong")
    helm.git("add", "--all")
    assert helm.rules("--changed") == ["target-port-not-found"]


@pytest.mark.parametrize("action", [
    'required "give a name" .Values.name',
    '.Values.name | required (printf "give %s"\n "a (name)") | quote',
    'if not .Values.name }}{{ fail "give a name" }}{{ end',
    ".Values.absent.deeper.name | quote",
    "trunc 63 .Values.name",
])
def test_a_value_that_a_chart_lacks_hides_nothing_and_causes_no_error(helm, action):
    helm.write_all(as_chart("widgets", setting(action) + "---\n" + TYPO + "---\n" + REMOVED))
    found = {finding["rule"]: (finding["level"], places(finding)[0]) for finding in helm.findings()}
    assert found == {"service-not-found": ("warning", helm.place(TEMPLATE, "widgets-webhok")),
                     "api-removed": ("error", helm.place(TEMPLATE, "policy/v1beta1"))}
    assert widgets(helm)["inPart"]


def test_values_that_the_user_gives_are_not_added_to(helm):
    helm.write_all(as_chart("widgets", setting('required "give a name" .Values.name')))
    assert helm.hooklint("widgets", "--set", "other=1").returncode == 2
    assert "assumed" not in widgets(helm, "widgets", "--set", "name=a")


def test_the_helpers_of_an_absent_library_write_what_is_unknown(helm):
    labels = '  labels:\n    own: a\n    {{- include "parts.labels" . | nindent 4 }}\n'
    text = REMOVED.replace(" {name: old}\n", '\n  name: {{ include "parts.fullname" . }}\n' + labels)
    assert with_dependency(helm, text).rules() == ["api-removed"]


def test_a_switch_that_is_in_the_way_of_ours_is_turned_off(helm):
    refusal = '{{ if .Values.on }}\n{{ if and .Values.certManager.enabled .Values.job }}\n{{ fail "one" }}{{ end }}\n'
    helm.write_all(as_chart("widgets", refusal + install() + "{{ end }}"))
    helm.write("widgets/values.yaml", "{'on': true, job: true, certManager: {enabled: false}}\n")
    [variant] = [bundle for bundle in helm.bundles("--strict") if "certManager" in bundle["name"]]
    assert variant["webhooks"] == 1 and variant["assumed"][0].startswith("job is false")


@pytest.mark.parametrize("action, said", [(".Values.servce.port", "has service"), ('include "gone" .', '"gone"')])
def test_a_wrong_name_in_a_helper_is_an_error_at_its_line(helm, action, said):
    helm.write_all(as_chart("widgets", setting('include "own" .')), {
        "widgets/values.yaml": "service: {port: 443}\n",
        "widgets/templates/_helpers.tpl": '{{- define "own" }}\n\n{{ %s }}\n{{- end }}\n' % action,
        "other.yaml": install(),
    })
    [finding] = helm.findings()
    assert (finding["level"], places(finding)[0]) == ("error", ("widgets/templates/_helpers.tpl", 3))
    assert said in finding["message"]


@pytest.mark.parametrize("question, release, is_served", [
    ("policy/v1/PodDisruptionBudget", "1.21", True),
    ("policy/v1/PodDisruptionBudget", "1.20", False),
    ("autoscaling/v2", "1.22", False),
    ("policy/v1beta1", "1.24", True),
    ("policy/v1beta1", "1.25", False),
    ("v1/Service", "1.30", True),
])
def test_a_chart_learns_what_the_target_serves(helm, question, release, is_served):
    guarded = '{{ if .Capabilities.APIVersions.Has "%s" }}\n%s{{ end }}' % (question, setting("1 | quote"))
    helm.write_all(as_chart("widgets", install() + guarded))
    assert widgets(helm, "--kubernetes-version", release)["objects"] == 5 + is_served


def test_the_patch_number_reaches_helm(helm):
    helm.write_all(as_chart("widgets", install())).append("widgets/Chart.yaml", "kubeVersion: '>=1.34.2'\n")
    assert [helm.hooklint("--kubernetes-version", given).returncode for given in ("1.34", "v1.34.2")] == [2, 0]
    helm.configure("kubernetes-version: 1.34.2\n")
    assert helm.hooklint().returncode == 0


def test_set_string_gives_a_string(helm):
    helm.write_all(as_chart("widgets", install() + '{{ if kindIs "string" .Values.a }}\n---\n%s{{ end }}' % REMOVED))
    assert (helm.rules("--set", "a=1"), helm.rules("--set-string", "a=1")) == ([], ["api-removed"])
    helm.configure("bundles: [{path: widgets, set-string: [a=1]}]\n")
    assert helm.rules() == ["api-removed"]


@pytest.mark.parametrize("program", ["kustomize", "kubectl"])
@pytest.mark.parametrize("remote", ["{}/all.yaml", "'{}/a/b.git//c?ref=v1'"])
def test_a_kustomization_is_checked_without_its_remote_resources(repository, listener, program, remote):
    repository.provide(program).write_all(as_kustomization("base", TYPO), {
        "live/kustomization.yaml": f"resources:\n- {remote.format(listener.url)}\n- ../base\n",
    })
    before = repository.snapshot()
    [finding] = repository.findings("live")
    assert places(finding)[0] == repository.place("base/install.yaml", "widgets-webhok")
    [bundle] = repository.bundles("live", status=1)
    assert bundle["inPart"] and listener.url in bundle["assumed"][0]
    assert not listener.was_called() and repository.snapshot() == before


def test_a_patch_for_a_remote_object_is_no_fault(renderers):
    renderers.write_all(as_chart("widgets", install()), {
        "live/kustomization.yaml": "resources: ['https://example.com/a.yaml']\npatches: [{path: a.yaml}]\n",
        "live/a.yaml": "apiVersion: v1\nkind: Service\nmetadata: {name: remote}\n",
    })
    report = renderers.report()
    [reason] = [bundle["reason"] for bundle in report["bundles"] if not bundle["checked"]]
    assert report["findings"] == [] and "which is remote" in reason


def test_an_issuer_that_a_switch_of_ours_asks_for_is_the_users_to_bring(renderers):
    text = "{{ if .Values.certManager.enabled }}\n%s{{ end }}" % install(without=["Issuer"])
    renderers.write_all(as_chart("widgets", text), {"widgets/values.yaml": "certManager: {enabled: false}\n"})
    assert renderers.rules() == []
    assert renderers.rules("--set", "certManager.enabled=true") == ["issuer-not-found"]
