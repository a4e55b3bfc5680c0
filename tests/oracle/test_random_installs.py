"""hooklint against the API server, on installs that nobody chose. HOOKLINT_ORACLE_FIRST_SEED picks others."""

import os

import pytest

from oracle.agreement import NEVER_CALLED, describe, explains
from oracle.linter import lint
from oracle.random_installs import random_trial

_FIRST_SEED = int(os.environ.get("HOOKLINT_ORACLE_FIRST_SEED", 0))
SEEDS = range(_FIRST_SEED, _FIRST_SEED + 500)


@pytest.mark.parametrize("seed", SEEDS)
def test_linter_and_cluster_agree(seed, try_in_cluster, tmp_path):
    trial = random_trial(seed)
    outcome, findings = try_in_cluster(trial), lint(trial, tmp_path)
    if outcome.flawless:
        assert not findings, describe(findings, outcome)
    else:
        # Of several faults, the cluster shows only the first that it meets.
        assert any(explains(finding, outcome) for finding in findings), describe(findings, outcome)
    if outcome.called or any("failed calling webhook" in each for each in outcome.failures):
        assert NEVER_CALLED not in [finding.rule for finding in findings], describe(findings, outcome)


def test_a_third_work_and_a_third_fail(try_in_cluster, show):
    outcomes = [try_in_cluster(random_trial(seed)) for seed in SEEDS]
    working = sum(outcome.works for outcome in outcomes)
    failing = sum(bool(outcome.failures) for outcome in outcomes)
    show(f"{len(SEEDS)} random installs: {working} work, {failing} fail, "
         f"{len(SEEDS) - working - failing} never call their webhook")
    assert min(working, failing) >= len(SEEDS) / 3
