"""Each rule against the API server, on installs that are broken in one way and on their working twins."""

import pytest

from oracle import pages
from oracle.agreement import describe, explains
from oracle.cases import CASES
from oracle.linter import lint, rules_blamed_for

# These answers do not say what was asked for, so `why` cannot start from them.
NAMELESS = {"404 page not found", "the server could not find the requested resource"}


@pytest.mark.parametrize("case", CASES, ids=str)
def test_broken_install_is_reported_and_goes_wrong_as_the_page_says(case, try_in_cluster, tmp_path):
    trial = case.broken()
    outcome, findings = try_in_cluster(trial), lint(trial, tmp_path)
    own = [finding for finding in findings if finding.rule == case.rule]
    assert own and all(explains(finding, outcome) for finding in own), describe(findings, outcome)
    if set(outcome.failures) - NAMELESS:
        assert case.rule in rules_blamed_for(outcome.failures, trial, tmp_path), describe(findings, outcome)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_working_twin_is_quiet_and_works(case, try_in_cluster, tmp_path):
    trial = case.working()
    outcome, findings = try_in_cluster(trial), lint(trial, tmp_path)
    assert outcome.flawless and not findings, describe(findings, outcome)


def test_pages_claim_proof_by_api_server_for_just_the_rules_with_cases(show):
    rules = {case.rule for case in CASES}
    show(f"{len(rules)} rules, {len(CASES)} broken installs, each with a working twin")
    assert pages.rules_proved_by_api_server() == rules
