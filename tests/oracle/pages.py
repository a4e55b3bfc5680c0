"""What the rule pages claim: how each rule is proved, and what the cluster says."""

import re

from support.programs import ROOT

PAGES = ROOT / "rules"


def rules_proved_by_api_server():
    return {page.stem for page in PAGES.glob("*.md") if re.search(r"^proof: api-server$", page.read_text(), re.M)}


def patterns(rule):
    blocks = re.findall(r"^```error\b.*?\n(.*?)^```", (PAGES / f"{rule}.md").read_text(), re.M | re.S)
    return [line for block in blocks for line in block.splitlines() if line.strip()]


def quotes(rule, message):
    """In a pattern, `*` stands for any text."""
    return any(re.search(".*".join(map(re.escape, pattern.split("*"))), message, re.S) for pattern in patterns(rule))
