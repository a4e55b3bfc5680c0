"""Loads the Python programs of scripts/, whose names are not those of modules."""

import importlib.machinery
import importlib.util
import sys

from support.programs import ROOT

sys.path.append(str(ROOT / "scripts"))


def load_script(name):
    loader = importlib.machinery.SourceFileLoader(name.replace("-", "_"), str(ROOT / "scripts" / name))
    module = importlib.util.module_from_spec(importlib.util.spec_from_loader(loader.name, loader))
    loader.exec_module(module)
    return module
