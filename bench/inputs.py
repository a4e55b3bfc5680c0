"""Makes the benchmark's inputs from one working install. The same arguments give the same bytes."""

import random
import re
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path

SMALL_INSTALL = Path(__file__).resolve().parents[1] / "testdata" / "installs" / "cert-manager.yaml"
OBJECTS_PER_INSTALL = 10
_TEXT = SMALL_INSTALL.read_text(encoding="utf-8")
_WORDS = "the of a to is if and pod node name field value policy volume label must may not set default empty".split()

# For each link of a webhook's chain, a pattern for its near end and what breaks it.
LINKS = [
    (r"(service:\n +name: \S+)", r"\1-gone"),
    (r"- port: 443", "- port: 444"),
    (r"(selector:\n +app: \S+)", r"\1-gone"),
    (r"targetPort: 9443", "targetPort: gone"),
    (r"(secret:\n +secretName: \S+)", r"\1-gone"),
    (r"(inject-ca-from: \S+)", r"\1-gone"),
    (r"(dnsNames:\n +- )", r"\1gone-"),
    (r"(kind: Issuer\n +name: \S+)", r"\1-gone"),
]


def _changed(text: str, changes: Iterable[tuple[str, str]]) -> str:
    for pattern, replacement in changes:
        text, count = re.subn(pattern, replacement, text)
        if not count:
            raise SystemExit(f"{SMALL_INSTALL} no longer holds {pattern}")
    return text


def _renamed(text: str, number: int) -> str:
    return text.replace("widgets", f"widgets{number}").replace("example.com", f"g{number}.example.com")


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def _schema(rng: random.Random, depth: int) -> Iterator[str]:
    """Lines in the style of controller-gen."""
    yield "description: |-"
    for _ in range(rng.randint(1, 4)):
        yield "  " + " ".join(rng.choices(_WORDS, k=rng.randint(5, 16)))
    if depth:
        yield "properties:"
        for number in range(rng.randint(3, 6)):
            yield f"  field{number}:"
            yield from ("    " + line for line in _schema(rng, rng.randrange(depth // 2, depth)))
        yield from ("required:", "- field0")
    yield "type: object" if depth else "type: string"


def _with_large_schemas(text: str, seed: int, depth: int = 3) -> str:
    """About nine tenths of a real install are CRD schemas."""
    schema = textwrap.indent("\n".join(_schema(random.Random(seed), depth)), " " * 18)
    return _changed(text, [(r"type: integer", schema.lstrip())])


def write_files(folder: Path, files: dict[str, str]) -> Path:
    for name, text in files.items():
        _write(folder / name, text)
    return folder


def write_installs(folder: Path, count: int, large_schemas: bool = False) -> Path:
    for number in range(count):
        text = _renamed(_TEXT, number)
        _write(folder / f"install-{number}" / "all.yaml", _with_large_schemas(text, number) if large_schemas else text)
    return folder


def write_one_bundle(path: Path, webhooks: int, broken_links: int) -> Path:
    """Chains of ten objects and one webhook, all in one namespace. They take turns in which links are broken."""
    chain = _changed(_TEXT, [(r"  conversion:\n(    .*\n)+", ""), ("teeth", "size"),
                             (r"(namespace: |inject-ca-from: |webhook\.)widgets", r"\1shared")])
    forms = [_changed(chain, (LINKS * 2)[first:first + broken_links]) for first in range(len(LINKS))]
    _write(path, "---\n".join(_renamed(forms[number % len(forms)], number) for number in range(webhooks)))
    return path


def write_kustomization(folder: Path, count: int) -> Path:
    """`count` installs, whose CRDs are as large as those that embed a pod template."""
    for number in range(count):
        _write(folder / f"{number}.yaml", _with_large_schemas(_renamed(_TEXT, number), number, depth=6))
    _write(folder / "kustomization.yaml", "resources:\n" + "".join(f"- {number}.yaml\n" for number in range(count)))
    return folder


def write_repository(folder: Path, count: int) -> Path:
    """`count` charts, and as many overlays on a base."""
    for number in range(count):
        chart, config = folder / "charts" / f"chart-{number}", folder / f"operator-{number}" / "config"
        templated = _changed(_renamed(_TEXT, number), [(r"replicas: 1", "replicas: {{ .Values.replicas }}")])
        _write(chart / "Chart.yaml", f"apiVersion: v2\nname: {chart.name}\nversion: 1.0.0\n")
        _write(chart / "values.yaml", "replicas: 1\n")
        _write(chart / "templates" / "all.yaml", _with_large_schemas(templated, number))
        _write(config / "base" / "all.yaml", _with_large_schemas(_renamed(_TEXT, count + number), number))
        _write(config / "base" / "kustomization.yaml", "resources:\n- all.yaml\n")
        _write(config / "default" / "kustomization.yaml", f"namespace: widgets{count + number}\nresources: [../base]")
    return folder


def write_cluster(folder: Path, count: int) -> Path:
    """A Flux cluster: `count` releases of one chart, each with a webhook, and a platform with a policy for each."""
    source = "sourceRef: {kind: GitRepository, name: flux-system}"
    _write(folder / "chart" / "Chart.yaml", "apiVersion: v2\nname: widgets\nversion: 1.0.0\n")
    _write(folder / "chart" / "templates" / "all.yaml", _TEXT.replace("widgets", "{{ .Values.name }}"))
    for part in "platform", "apps":
        _write(folder / "cluster" / f"{part}.yaml",
               "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\n"
               f"metadata: {{name: {part}, namespace: flux-system}}\nspec: {{path: ./{part}, {source}}}\n")
    names = [f"widgets{number}" for number in range(count)]
    _write(folder / "apps" / "kustomization.yaml", "resources:\n" + "".join(f"- {name}.yaml\n" for name in names))
    for name in names:
        metadata = f"metadata: {{name: {name}, namespace: {name}}}"
        _write(folder / "apps" / f"{name}.yaml",
               f"apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\n{metadata}\n"
               f"spec:\n  chart: {{spec: {{chart: ./chart, {source}}}}}\n  values: {{name: {name}}}\n")
        _write(folder / "platform" / f"{name}.yaml",
               f"apiVersion: networking.k8s.io/v1\nkind: NetworkPolicy\n{metadata}\n"
               "spec: {podSelector: {}, ingress: [{ports: [{port: 9443}]}]}\n")
    return folder
