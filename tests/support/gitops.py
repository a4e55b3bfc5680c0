"""Small repositories that Flux, Argo CD and helmfile deploy."""

import yaml

from support.programs import ROOT

INSTALL = (ROOT / "testdata" / "installs" / "cert-manager.yaml").read_text()
URL = "https://git.example.com/team/widgets.git"
OWN_SOURCE = {"kind": "GitRepository", "name": "flux-system"}


def documents(*objects):
    return yaml.safe_dump_all(objects, sort_keys=False, width=1000)


def install(*kinds, without=()):
    """Objects of the valid install, as text."""
    objects = [found for found in yaml.safe_load_all(INSTALL) if found["kind"] in (kinds or [found["kind"]])]
    return documents(*(found for found in objects if found["kind"] not in without))


def manifest(api_version, kind, name, namespace, **fields):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "namespace": namespace}, **fields}


def flux_kustomization(name, path, **spec):
    spec = {"interval": "1h", "prune": True, "path": path, "sourceRef": OWN_SOURCE, **spec}
    return manifest("kustomize.toolkit.fluxcd.io/v1", "Kustomization", name, "flux-system", spec=spec)


def helm_release(name="widgets", namespace="widgets", **spec):
    chart = {} if "chartRef" in spec else {"chart": {"spec": {"chart": "./chart", "sourceRef": OWN_SOURCE}}}
    return manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", name, namespace, spec={**chart, **spec})


def pulled_release(namespace="widgets", version="1.0.0", **spec):
    source = manifest("source.toolkit.fluxcd.io/v1", "OCIRepository", "widgets", namespace,
                      spec={"url": "oci://charts.example.com/widgets", "ref": {"tag": version}})
    return documents(source, helm_release("widgets", namespace, chartRef={"kind": "OCIRepository", "name": "widgets"},
                                          **spec))


def config_map(name, namespace="widgets", **data):
    return manifest("v1", "ConfigMap", name, namespace, data=data)


def application_spec(namespace="widgets", **source):
    destination = {"server": "https://kubernetes.default.svc", "namespace": namespace}
    return {"destination": destination, "source": {"repoURL": URL, **source}}


def application(name="widgets", **source):
    return manifest("argoproj.io/v1alpha1", "Application", name, "argocd", spec=application_spec(**source))


def deny_all(namespace="widgets"):
    return documents(manifest("networking.k8s.io/v1", "NetworkPolicy", "deny", namespace,
                              spec={"podSelector": {}, "policyTypes": ["Ingress"]}))


def chart(folder="chart", version="1.0.0", port=9443):
    """The valid install, whose Service has a value for its target port and whose Issuer has a switch."""
    text = install(without=["Namespace", "Issuer"]).replace("targetPort: 9443", "targetPort: {{ .Values.port }}")
    text = text.replace("  name: widgets-controller\n  namespace: widgets\nspec:", (
        "  name: widgets-controller\n  namespace: widgets\n  annotations:\n"
        "    release: {{ .Release.Namespace }}/{{ .Release.Name }}\n"
        "    extra: {{ toJson .Values.extra | quote }}\nspec:"))
    return {
        f"{folder}/Chart.yaml": f"apiVersion: v2\nname: widgets\nversion: {version}\n",
        f"{folder}/values.yaml": f"port: {port}\nissuer: true\nextra: {{}}\n",
        f"{folder}/templates/install.yaml": text,
        f"{folder}/templates/issuer.yaml": "{{- if .Values.issuer }}\n" + install("Issuer") + "{{- end }}\n",
    }


def pull(repository, files=None, version="1.0.0"):
    """Packs the chart into a folder beside the repository, and returns the options that name it."""
    repository.write_all(files or chart("../source", version))
    repository.check(repository.bin / "helm", "package", "../source", "--destination", "../pulled")
    repository.renders()
    return ["--chart-dir", "../pulled"]


def first_place(finding):
    return finding["locations"][0]["path"], finding["locations"][0]["line"]


def unchecked(report):
    return {bundle["name"]: bundle["reason"] for bundle in report["bundles"] if not bundle["checked"]}
