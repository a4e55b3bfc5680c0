"""`hooklint why` against every rule: what a finding predicts leads back to it, and nothing else does."""

import re

import pytest

from support.cases import Run, cases_of
from support.cli import findings
from support.logs import errors, is_of_call, page_errors
from support.programs import ROOT

PAGES = {page.stem: page.read_text() for page in sorted(ROOT.glob("rules/*.md"))}
# The shapes of Go's errors. Other symptoms may be in hooklint's own words.
ERROR_TEXT = re.compile(r'^(?!no effect while).*(": |" not found|\w: \w+:|: [A-Z]\w+ value)')
# Each is an error that `why` knows, about something that no case has.
ELSEWHERE = """\
failed calling webhook "a.elsewhere.test": no endpoints available for service "elsewhere"
failed calling webhook "b.elsewhere.test": x509: certificate signed by unknown authority
conversion webhook for elsewhere.test/v1, Kind=Other failed: service "elsewhere" not found
v1.elsewhere.test failed with: connect: connection refused
no matches for kind "Other" in version "elsewhere.test/v1"
the server could not find the requested resource (get others.elsewhere.test)
MountVolume.SetUp failed for volume "cert" : secret "elsewhere" not found
MountVolume.SetUp failed for volume "config" : configmap "elsewhere" not found
MountVolume.SetUp failed for volume "cert" : references non-existent secret key: elsewhere
error looking up service account widgets/elsewhere: serviceaccount "elsewhere" not found
Service "elsewhere" is invalid: spec.ports[1].name: Required value
Deployment.apps "elsewhere" is invalid: spec.selector: Invalid value: {}: field is immutable
ValidatingWebhookConfiguration "elsewhere" is invalid: webhooks[0].sideEffects: Required value
CustomResourceDefinition "elsewhere" is invalid: status.storedVersions[0]: Invalid value: "v1": missing
Other in version "v1" cannot be handled as a Other: strict decoding error: unknown field "spec.elsewhere"
leases "elsewhere" is forbidden: User "system:serviceaccount:a:b" cannot update resource "leases" in API group ""
Warning InstallCheckFailed clusterserviceversion/elsewhere.v1 install timeout
[pod/elsewhere-5d8c7-x2x9z/manager] http: TLS handshake error from 10.0.0.1:5: remote error: tls: bad certificate
[pod/elsewhere-5d8c7-x2x9z/manager] open /etc/tls/tls.crt: no such file or directory
listen tcp :1234: bind: address already in use
"""


def explain(run, log):
    return errors(log, *run.arguments, **run.options)


def lines_of(places):
    return {(place["path"], place["line"]) for place in places}


def named_in(found):
    return [defect for error in found for defect in error["blamed"] + error["notes"]]


def leads_back(finding, found):
    return any(defect["rule"] == finding["rule"] and lines_of([defect]) <= lines_of(finding["locations"])
               for defect in named_in(found))


def quoted_by_page(rule):
    return "\n".join('failed calling webhook "validate.widgets.example.com": ' * bool(is_of_call(failure))
                     + pattern.replace("*", "/tls") for owner, failure, pattern in page_errors() if owner == rule)


@pytest.mark.parametrize("rule", PAGES)
def test_a_symptom_leads_back_to_its_finding_and_other_errors_do_not(rule, tmp_path):
    faults, reached = [], []
    for number, case in enumerate(case for case in cases_of(rule) if case["level"] != "quiet"):
        run = Run(case, tmp_path / str(number))
        for finding in findings(*run.arguments, notes=True, **run.options):
            if "variation" in finding:  # `why` renders none
                continue
            found = explain(run, finding["symptom"])
            if (found or ERROR_TEXT.search(finding["symptom"])) and not leads_back(finding, found):
                faults.append(f"{case['name']}: {finding['symptom']}: {[error['verdict'] for error in found]}")
            reached.append(leads_back(finding, found or explain(run, quoted_by_page(rule))))
        faults += [f"{case['name']}: {error['text']} is blamed on it" for error in explain(run, ELSEWHERE)
                   if named_in([error])]
    assert not faults, "\n".join(faults)
    # The oracle gives `why` the server's own words for the rules that it proves.
    if reached and "```error" in PAGES[rule] and "proof: api-server" not in PAGES[rule]:
        assert any(reached), "neither a symptom nor an error of the page leads to the rule"


def test_each_error_from_elsewhere_is_known():
    assert [error["line"] for error in errors(ELSEWHERE)] == list(range(1, ELSEWHERE.count("\n") + 1))


def filled(pattern):
    return pattern.replace("* is invalid: *", 'Kind "tls" is invalid: spec.tls').replace("*", "tls")


def test_every_error_that_a_page_quotes_of_an_object_is_known_and_names_the_rule():
    unknown = [f"{rule}: {pattern}" for rule, failure, pattern in page_errors() if not is_of_call(failure)
               and not any(rule in error.get("rules", []) for error in errors(filled(pattern)))]
    assert not unknown, "\n".join(unknown)
