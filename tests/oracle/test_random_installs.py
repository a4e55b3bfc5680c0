"""hooklint against the API server, on installs that nobody chose. HOOKLINT_ORACLE_FIRST_SEED picks others."""

import os

import pytest

from oracle.agreement import NEVER_CALLED, admits_guess, describe, explains
from oracle.linter import lint
from oracle.random_installs import random_trial, trial_as_declared

_FIRST_SEED = int(os.environ.get("HOOKLINT_ORACLE_FIRST_SEED", 0))
SEEDS = range(_FIRST_SEED, _FIRST_SEED + 500)


@pytest.mark.parametrize("seed", SEEDS)
def test_linter_and_cluster_agree(seed, try_in_cluster, tmp_path):
    trial = trial_as_declared(seed)
    outcome, findings = try_in_cluster(trial), lint(trial, tmp_path)
    if outcome.flawless:
        assert not findings, describe(findings, outcome)
    else:
        # Of several faults, the cluster shows only the first that it meets.
        assert any(explains(finding, outcome) for finding in findings), describe(findings, outcome)
    if outcome.called or any("failed calling webhook" in each for each in outcome.failures):
        assert NEVER_CALLED not in [finding.rule for finding in findings], describe(findings, outcome)


def test_a_wrong_declared_port_costs_only_a_warning_that_says_so(try_in_cluster, tmp_path, show):
    misleading = [seed for seed in SEEDS if random_trial(seed) != trial_as_declared(seed)]
    needless = unseen = 0
    for seed in misleading:
        trial = random_trial(seed)
        outcome, findings = try_in_cluster(trial), lint(trial, tmp_path)
        if outcome.flawless:
            assert all(map(admits_guess, findings)), f"seed {seed}\n{describe(findings, outcome)}"
        needless += outcome.flawless and bool(findings)
        unseen += bool(outcome.failures) and not findings
    show(f"{len(misleading)} servers listen on another port than they declare: {needless} work and get a warning, "
         f"{unseen} fail and get no finding")
    assert needless and unseen, "the draw must mislead in both ways"


def test_a_third_work_and_a_third_fail(try_in_cluster, show):
    outcomes = [try_in_cluster(random_trial(seed)) for seed in SEEDS]
    working = sum(outcome.works for outcome in outcomes)
    failing = sum(bool(outcome.failures) for outcome in outcomes)
    show(f"{len(SEEDS)} random installs: {working} work, {failing} fail, "
         f"{len(SEEDS) - working - failing} never call their webhook")
    assert min(working, failing) >= len(SEEDS) / 3
