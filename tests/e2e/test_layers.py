"""The folders of src/ are layers, and includes run one way."""

import re

import pytest

from support.programs import ROOT

SRC = ROOT / "src"
LAYERS = """base syntax pki files kube render discovery wiring cluster lint checks accept chain diagnose report run
            cli""".split()
GENERATED = {"check_declarations.h"}


def includes(layer):
    """Each include of a layer's files, as (where, header, whether it is one of ours)."""
    for path in sorted((SRC / layer).rglob("*.[ch]")):
        for mark, header in re.findall(r'^\s*#\s*include\s*([<"])(.+?)[>"]', path.read_text(), re.MULTILINE):
            yield str(path.relative_to(ROOT)), header, mark == '"' or (SRC / header).exists()


def test_everything_in_src_is_in_a_layer():
    assert sorted(path.name for path in SRC.iterdir()) == sorted(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_includes_only_itself_and_those_before_it(layer):
    allowed = set(LAYERS[:LAYERS.index(layer) + 1])
    if layer in ("accept", "chain", "diagnose", "report"):
        allowed.remove("checks")
    own = [(where, header) for where, header, ours in includes(layer) if ours and header not in GENERATED]
    assert own
    assert [(where, header) for where, header in own if header.split("/")[0] not in allowed or ".." in header] == []


@pytest.mark.parametrize("prefix, owner", [("openssl/", "pki"), ("yaml.h", "syntax"), ("libfyaml", "syntax")])
def test_a_library_stays_inside_one_layer(prefix, owner):
    assert {layer for layer in LAYERS for _, header, _ in includes(layer) if header.startswith(prefix)} == {owner}
