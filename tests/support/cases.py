"""Builds the inputs that testdata/RULE/cases.yaml describes. testdata/README.md explains the notation."""

import re
from dataclasses import dataclass

import yaml

from support.certificates import with_certificates
from support.programs import ROOT, require

TESTDATA = ROOT / "testdata"
VARIANTS = yaml.safe_load((TESTDATA / "variants.yaml").read_text())
ALL_CALLERS = ["admission", "conversion", "api-service", "extension", "admission-v1beta1", "conversion-v1beta1"]
RENDERERS = {"Chart.yaml": "helm", "kustomization.yaml": "kustomize"}

_FIELDS = set("name base callers with drop add edit files args previous fix level at says".split())
_SHORT_KINDS = {
    "CRD": "CustomResourceDefinition",
    "CSV": "ClusterServiceVersion",
    "Webhooks": r"\w+WebhookConfiguration",
    "Caller": r"\w+WebhookConfiguration|CustomResourceDefinition|APIService|ExtensionConfig",
}


@dataclass
class Document:
    path: str
    text: str

    def is_a(self, selector):
        """`selector` is `*`, a path, `KIND` or `KIND/NAME`."""
        if selector in ("*", self.path):
            return True
        kind, _, name = selector.partition("/")
        has_kind = re.search(rf"^kind: ({_SHORT_KINDS.get(kind, kind)})$", self.text, re.M)
        has_name = re.search(rf"^(  |metadata: {{)name: {re.escape(name)}([,}}]|$)", self.text, re.M)
        return bool(has_kind and (has_name or not name))

    def replace(self, old, new):
        """A bare key stands for the key and its value."""
        if not old.endswith(":"):
            self.text = self.text.replace(old, new)
            return
        start, end, indent = self._entry(old)
        if not new:
            start = self.text.rfind("\n", 0, start)
        self.text = self.text[:start] + new.replace("\n", "\n" + indent) + self.text[end:]

    def add_before(self, old, new):
        start, _, indent = self._entry(old)
        self.text = self.text[:start] + f"{new}\n".replace("\n", "\n" + indent) + self.text[start:]

    def add_after(self, old, new):
        _, end, indent = self._entry(old)
        self.text = self.text[:end] + f"\n{new}".replace("\n", "\n" + indent) + self.text[end:]

    def _entry(self, first_words):
        """Where the first entry that starts so begins and ends, and its indentation."""
        found = re.search(rf"^([ -]*?)({re.escape(first_words)})", self.text, re.M)
        assert found, f"no line starts with {first_words!r}"
        indent = " " * len(found[1])
        rest = re.compile(rf".*(\n{indent} .*)*").match(self.text, found.start(2))
        return found.start(2), rest.end(), indent


class Input:
    """The files and the arguments of one run. A recipe's `then` is a second recipe, which is followed after it."""

    def __init__(self, recipe):
        base = TESTDATA / "installs" / recipe.get("base", "cert-manager.yaml")
        self.documents, self.arguments = [], []
        self.target = "." if base.is_dir() else "install.yaml"
        for file in sorted(base.rglob("*.yaml")) if base.is_dir() else [base]:
            self._add(str(file.relative_to(base)) if base.is_dir() else self.target, file.read_text())
        self._follow(recipe)
        self._follow(recipe.get("then", {}))

    def _add(self, path, text):
        self.documents += [Document(path, part) for part in re.split(r"^---\n", text, flags=re.M)]

    def _select(self, selector, text=""):
        chosen = [document for document in self.documents if document.is_a(selector) and text in document.text]
        assert chosen, f"no {selector} holds {text!r}"
        return chosen

    def _edit(self, line):
        selector, old, operation, new = re.fullmatch(r"(\S+): (.+?) (=>|\+\+|\^\^) ?(.*)", line).groups()
        change = {"=>": Document.replace, "++": Document.add_after, "^^": Document.add_before}[operation]
        for document in self._select(selector, old):
            change(document, old, new.replace(r"\n", "\n"))

    def _follow(self, recipe):
        for name in recipe.get("with", []):
            self._follow(VARIANTS[name])
        for selector in recipe.get("drop", []):
            dropped = self._select(selector)
            self.documents = [document for document in self.documents if document not in dropped]
        if "add" in recipe:
            self._add("manifests/more.yaml" if self.target == "." else self.target, recipe["add"])
        for path, text in recipe.get("files", {}).items():
            self._add(path, text)
            self.target = "."
        for line in recipe.get("edit", "").splitlines():
            self._edit(line)
        self.arguments += recipe.get("args", "").split()

    def write(self, folder):
        """Returns the document and the text of every line, by its file and number."""
        lines, contents = {}, {}
        for document in self.documents:
            file = (folder / document.path).resolve()
            content = contents.setdefault(file, [])
            content += ["---"] if content else []
            for line in with_certificates(document.text).splitlines():
                content.append(line)
                lines[file, len(content)] = (document, line)
        for file, content in contents.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text("\n".join(content) + "\n")
        return lines


def cases_of(rule):
    """The cases of a rule, one for each of their callers."""
    file = TESTDATA / rule / "cases.yaml"
    for case in yaml.safe_load(file.read_text()) if file.exists() else []:
        assert case.keys() <= _FIELDS, f"{file}: unknown fields {case.keys() - _FIELDS}"
        callers = case.get("callers", [])
        if not callers:
            yield case
        for caller in ALL_CALLERS if callers == "all" else callers:
            yield {**case, "name": f"{case['name']} ({caller})", "with": [caller, *case.get("with", [])]}


class Run:
    """A case written into a folder, with the arguments and the options that lint it."""

    def __init__(self, case, folder):
        current = Input(case)
        self.lines, self.old_lines = current.write(folder / "new"), {}
        self.arguments = [*current.arguments, current.target]
        if "previous" in case:
            previous = Input(case["previous"])
            self.old_lines = previous.write(folder / "old")
            self.arguments += ["--upgrade-from", folder / "old" / previous.target]
        names = [path.rpartition("/")[2] for path in case.get("files", {})]
        programs = [require(RENDERERS[name]).parent for name in names if name in RENDERERS]
        environment = {"HOOKLINT_CACHE_DIR": str(folder / "cache"), "PATH": ":".join(map(str, programs))}
        self.options = {"cwd": folder / "new", "env": environment}
