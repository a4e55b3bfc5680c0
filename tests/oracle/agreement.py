"""When a finding and the cluster's behaviour agree."""

from oracle import pages

NEVER_CALLED = "rule-never-matches"


def explains(finding, outcome):
    """An error needs a failure that its page quotes. For a warning, a quoted deprecation or no call will do too."""
    if outcome.failures:
        return any(pages.quotes(finding.rule, failure) for failure in outcome.failures)
    if finding.level == "error":
        return False
    if not outcome.called:
        return finding.rule == NEVER_CALLED
    return any(pages.quotes(finding.rule, warning) for warning in outcome.deprecations)


def admits_guess(finding):
    """All that hooklint may say of an install that works on another port than its container declares."""
    return ((finding.rule, finding.level) == ("target-port-mismatch", "warning") and not finding.fixable
            and "declares" in finding.message and "listen" not in finding.message)


def describe(findings, outcome):
    said = [f"{finding.level}[{finding.rule}]: {finding.message}" for finding in findings] or ["nothing"]
    seen = outcome.failures or outcome.deprecations or ["works" if outcome.called else "the webhook is never called"]
    return "\n".join([*(f"hooklint: {line}" for line in said), *(f"cluster: {line}" for line in seen)])
