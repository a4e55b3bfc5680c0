"""What Argo CD's Applications and ApplicationSets deploy is checked as it deploys it."""

import pytest
from support.gitops import (URL, application, application_spec, chart, documents, first_place, install, manifest, pull,
                            unchecked)

APP = "argo/app.yaml"


@pytest.fixture
def argo(renderers):
    renderers.git("remote", "add", "origin", URL)
    return renderers


def application_set(generator, spec, name="{{name}}", **fields):
    template = {"metadata": {"name": name}, "spec": spec}
    return documents(manifest("argoproj.io/v1alpha1", "ApplicationSet", "all", "argocd",
                              spec={"generators": [generator], "template": template, **fields}))


def deployed(repository):
    return [bundle["name"].removesuffix(" in argo") for bundle in repository.bundles() if " in argo" in bundle["name"]]


@pytest.mark.parametrize("helm", [
    "valuesObject: {port: lost}",
    "values: |\n        issuer: true\n        port: lost",
    "parameters:\n      - name: port\n        value: lost",
    "valueFiles: [good.yaml]\n      values: 'port: 9443'\n      valuesObject: {port: lost}",
    "valuesObject: {port: 9443}\n      parameters: [{name: port, value: lost}]",
])
def test_the_value_that_wins_is_the_first_place(argo, helm):
    argo.write_all(chart(), {"chart/good.yaml": "port: 9443\n",
                             APP: documents(application(path="chart")) + f"    helm:\n      {helm}\n"})
    [finding] = argo.findings()
    assert (finding["rule"], first_place(finding)) == ("target-port-not-found", argo.place(APP, "lost"))


def test_values_in_a_text_keep_their_passwords_hidden(argo):
    helm = {"values": "{port: lost, password: MARKER}\nissuer: true\n"}
    argo.write_all(chart(), {APP: documents(application(path="chart", helm=helm)),
                             "argo/kustomization.yaml": "resources: [app.yaml]\n"})
    done = argo.hooklint()
    assert done.returncode == 1 and "MARKER" not in done.stdout and b"MARKER" not in argo.cached()


def test_a_pulled_chart_takes_its_values_from_another_source(argo):
    app = application()
    del app["spec"]["source"]
    app["spec"]["sources"] = [
        {"repoURL": "charts.example.com/all", "chart": "widgets", "targetRevision": "1.*",
         "helm": {"valueFiles": ["$mine/values/widgets.yaml"]}},
        {"repoURL": URL, "ref": "mine"}]
    argo.write_all({APP: documents(app), "values/widgets.yaml": "issuer: true\nport: lost\n"})
    assert "helm pull oci://charts.example.com/all/widgets --version '1.*'" in argo.hooklint("bundles").stdout
    [finding] = argo.findings(*pull(argo))
    assert first_place(finding) == ("values/widgets.yaml", 2)


def test_the_sources_of_one_application_link_with_each_other(argo):
    app = application()
    app["spec"]["sources"] = [{"repoURL": URL, "path": path} for path in ("one", "two")]
    argo.write_all({APP: documents(app), "one/all.yaml": install(without=["Service"]),
                    "two/service.yaml": install("Service").replace("9443", "lost")})
    assert argo.rules() == ["target-port-not-found"]


@pytest.mark.parametrize("options, rules", [
    ({}, []),
    ({"commonLabels": {"team": "a"}}, []),
    ({"replicas": [{"name": "widgets-controller", "count": 0}]}, ["no-replicas"]),
    ({"components": ["../lost"]}, ["target-port-not-found"]),
    ({"components": ["../absent"], "ignoreMissingComponents": True}, []),
    ({"namePrefix": "a-"}, ["inject-source-not-found"]),
])
def test_kustomize_options_change_the_build(argo, options, rules):
    argo.write_all({
        "base/kustomization.yaml": "resources: [all.yaml]\n", "base/all.yaml": install(),
        "lost/kustomization.yaml": "kind: Component\napiVersion: kustomize.config.k8s.io/v1alpha1\npatches:\n"
                                   "- {target: {kind: Service}, patch: '- {op: add, path: /spec/ports/0/targetPort, "
                                   "value: lost}'}\n",
        APP: documents(application(path="base", kustomize=options))})
    assert sorted(set(argo.rules()) & {"no-replicas", "target-port-not-found", "inject-source-not-found"}) == rules


@pytest.mark.parametrize("options, objects", [
    ({}, 1), ({"recurse": True}, 3), ({"recurse": True, "include": "*.yaml"}, 2),
    ({"recurse": True, "exclude": "{a.yaml,inner/c.*}"}, 1)])
def test_directory_options_choose_the_files(argo, options, objects):
    for name in ("a.yaml", "inner/b.yaml", "inner/c.yml"):
        argo.write(f"plain/{name}", documents(manifest("v1", "ConfigMap", name[-6:].strip("/r"), "widgets")))
    argo.write(APP, documents(application(path="plain", directory=options)))
    assert [bundle["objects"] for bundle in argo.bundles() if bundle["name"].startswith("Application")] == [objects]


def test_an_app_of_apps_is_followed_through_its_chart(argo):
    child = documents(application("child", path="chart", helm={"valuesObject": {"port": "PORT"}}))
    argo.write_all(chart(), {
        APP: documents(application("root", path="apps", helm={"valuesObject": {"childPort": "lost"}})),
        "apps/Chart.yaml": "apiVersion: v2\nname: apps\nversion: 1.0.0\n", "apps/values.yaml": "childPort: 9443\n",
        "apps/templates/child.yaml": child.replace("PORT", "{{ .Values.childPort }}")})
    [finding] = argo.findings()
    assert finding["bundles"] == ["Application argocd/child in argo"]
    assert first_place(finding) == argo.place("apps/templates/child.yaml", "childPort")


def test_a_cluster_that_only_a_render_shows_takes_over_its_charts(argo):
    argo.write_all(chart(port="lost"), {
        "apps/Chart.yaml": "apiVersion: v2\nname: apps\nversion: 1.0.0\n",
        "apps/values.yaml": documents({"app": application(path="chart", helm={"valuesObject": {"port": 9443}})}),
        "apps/templates/any.yaml": "{{ toYaml .Values.app }}\n"})
    assert [bundle["name"] for bundle in argo.bundles()] == ["apps", "Application argocd/widgets in apps"]
    assert "Application argocd/widgets in apps: it deploys chart" in argo.hooklint("bundles").stdout


def test_applications_that_deploy_each_other_are_each_checked_once(argo):
    argo.write_all({APP: documents(application("first", path="second")),
                    "second/app.yaml": documents(application("second", path="argo"))})
    done = argo.hooklint()
    assert done.returncode == 0 and "deploy each other in a cycle" in done.stdout


def test_an_element_of_a_list_is_the_first_place(argo):
    elements = [{"name": "good", "port": "9443"}, {"name": "bad", "port": "lost"}]
    spec = application_spec(path="chart", helm={"parameters": [{"name": "port", "value": "{{port}}"}]})
    spec["destination"]["server"] = "https://{{name}}.example.com"
    argo.write_all(chart(), {APP: application_set({"list": {"elements": elements}}, spec)})
    [finding] = argo.findings()
    assert (finding["bundles"], first_place(finding)) == (["Application argocd/bad in argo"], argo.place(APP, "lost"))


@pytest.mark.parametrize("name, path, fields", [
    ("{{path.basename}}", "{{path}}", {}),
    ("{{ path[1] }}", "apps/{{path.basenameNormalized}}", {}),
    ("{{ .path.basename }}", "{{.path.path}}", {"goTemplate": True}),
    ("{{index .path.segments 1}}", "{{.path.path}}", {"goTemplate": True}),
])
def test_git_directories_are_read_from_the_repository(argo, name, path, fields):
    for folder in ("a", "b", "old", ".hidden"):
        argo.write(f"apps/{folder}/map.yaml", documents(manifest("v1", "ConfigMap", "a", "widgets")))
    directories = [{"path": "apps/*"}, {"path": "apps/old", "exclude": True}]
    argo.write(APP, application_set({"git": {"repoURL": URL, "directories": directories}}, application_spec(path=path),
                                    name, **fields))
    assert deployed(argo) == ["Application argocd/a", "Application argocd/b"]


def test_a_matrix_joins_a_list_with_files(argo):
    argo.write_all({"settings/one/app.json": '{"app": {"name": "x"}}',
                    "settings/two/deep/app.json": '{"app": {"name": "y"}}',
                    "plain/map.yaml": documents(manifest("v1", "ConfigMap", "a", "widgets"))})
    pair = [{"list": {"elements": [{"stage": "one"}, {"stage": "two"}]}},
            {"git": {"repoURL": URL, "files": [{"path": "settings/{{stage}}/**/app.json"}]}}]
    argo.write(APP, application_set({"matrix": {"generators": pair}}, application_spec(path="plain"),
                                    "{{stage}}-{{app.name}}"))
    assert deployed(argo) == ["Application argocd/one-x", "Application argocd/two-y"]


@pytest.mark.parametrize("text, reason", [
    (application_set({"clusters": {}}, application_spec(path="plain")), '"clusters"'),
    (application_set({"git": {"repoURL": "https://git.example.com/other", "directories": [{"path": "*"}]}},
                     application_spec(path="{{path}}")), "another repository"),
    (application_set({"list": {"elements": [{"name": "a"}]}}, application_spec(path="{{ .name | upper }}")),
     "not known"),
    (documents(application(path="plain", plugin={"name": "own"})), "plugin"),
    (documents(application(path="jsonnet")), "Jsonnet"),
    (documents(application(path="chart", helm={"values": "a: ["})), "not a mapping"),
], ids=["clusters", "other repository", "function", "plugin", "jsonnet", "broken values"])
def test_what_cannot_be_read_offline_is_named(argo, text, reason):
    argo.write_all(chart(), {APP: text, "plain/all.yaml": install(), "jsonnet/main.jsonnet": "{}"})
    report = argo.report("--fail-on", "never")
    [given] = unchecked(report).values()
    assert reason in given and report["summary"]["unopened"] == 1
