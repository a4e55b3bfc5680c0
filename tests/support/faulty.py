"""An install with four unrelated defects, for tests that hold findings steady while the input's form changes."""

import yaml

from support.programs import ROOT

WORKING = (ROOT / "testdata/installs/cert-manager.yaml").read_text()
RULES = ["issuer-not-found", "rule-never-matches", "service-not-found", "target-port-mismatch"]


def replace_once(text, old, new):
    assert text.count(old) == 1, old
    return text.replace(old, new)


def _with_defects(text):
    text = replace_once(text, "          name: widgets-webhook\n", "          name: widgets-webhok\n")
    text = replace_once(text, "targetPort: 9443", "targetPort: 9444")
    text = replace_once(text, "    name: widgets-selfsigned\n", "    name: widgets-selfsignd\n")
    return replace_once(text, "resources: [widgets]", "resources: [widget]")


FAULTY = _with_defects(WORKING)


def objects(text=FAULTY):
    return list(yaml.safe_load_all(text))


def dump(documents, **style):
    return yaml.safe_dump_all(documents, sort_keys=False, **style)


def rules(found):
    return sorted(finding["rule"] for finding in found)


def verdicts(found):
    """What the findings say, without where they say it."""
    return sorted((finding["rule"], finding["level"], finding["message"]) for finding in found)
