"""The HTML report, as a real browser builds it."""

import json
import os
import re
from html.parser import HTMLParser

import pytest

from support.programs import ROOT, require

MARKUP = "\"'></text></svg></pre></title><b id=injected>bold</b><script>document.body.id='injected'</script>&amp;"
OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]

MEASURE = """
const shapes = selector => [...document.querySelectorAll(selector)].map(shape => shape.getBoundingClientRect());
const boxes = shapes("rect");
const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
document.body.dataset.layout = JSON.stringify({
    scrolls: document.documentElement.scrollWidth > innerWidth || boxes.some(box => box.right > innerWidth),
    overlaps: boxes.some(a => boxes.some(b => overlap(a, b))),
    spills: shapes("svg text").some(text => !boxes.some(box => overlap(text, box) && text.right <= box.right)),
    scale: boxes[0].width / document.querySelector("rect").width.baseVal.value,
});
"""


class Page(HTMLParser):
    """The elements of a page, its text, and the text inside its drawings."""

    def __init__(self, markup):
        super().__init__()
        self.elements, self.text, self.drawn, self.in_drawing = [], "", "", False
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))
        self.in_drawing |= tag == "svg"

    def handle_endtag(self, tag):
        self.in_drawing &= tag != "svg"

    def handle_data(self, data):
        self.text += data
        self.drawn += data if self.in_drawing else ""


def browse(repository, script="", width=1280):
    report = repository.home / "report.html"
    assert repository.hooklint("--format", f"html={report}").returncode == 1
    if script:
        page = re.sub("<meta http-equiv.*", "", report.read_text())
        report.write_text(page.replace("</body>", f"<script>{script}</script></body>"))
    flags = ["--headless", "--disable-gpu", "--no-first-run", f"--user-data-dir={repository.home}/browser", *OFFLINE]
    flags.append(f"--window-size={width},800")
    if os.geteuid() == 0:  # Chromium's sandbox refuses to start as root
        flags.append("--no-sandbox")
    output = repository.with_system_programs().check(require("chromium"), *flags, "--dump-dom", report.as_uri())
    return Page(re.search("<html.*</html>", output, re.DOTALL)[0])


def test_one_page_holds_the_finding_its_help_and_the_wiring(plain):
    path, line = plain.edit("deploy/service.yaml", "webhook-server", "wrong")
    [finding] = plain.findings()
    page = browse(plain)
    assert finding["message"] in page.text and f"{path}:{line}" in page.text and "How to fix it" in page.text
    assert "widgets-webhook" in page.drawn
    targets = {attributes["id"] for _, attributes in page.elements if "id" in attributes}
    for tag, attributes in page.elements:
        assert "src" not in attributes and tag != "link"
        if attributes.get("href", "").startswith("#"):
            assert attributes["href"][1:] in targets
    assert "@import" not in page.text


def test_markup_in_a_name_or_a_path_stays_text(plain):
    path = "deploy/<b id=injected>.yaml"
    plain.edit("deploy/webhook.yaml", "name: widgets\n", f"name: {json.dumps(MARKUP)}\n")
    plain.edit("deploy/webhook.yaml", "name: widgets-webhook", f"name: {json.dumps(MARKUP)}")
    (plain.root / "deploy/webhook.yaml").rename(plain.root / path)
    page = browse(plain)
    assert MARKUP in page.text and path in page.text
    assert [tag for tag, attributes in page.elements if attributes.get("id") == "injected"] == []


@pytest.mark.parametrize("width, smallest_scale", [(1280, 0.85), (600, 0.4)])
def test_a_long_chain_with_two_workloads_fits_the_page(plain, width, smallest_scale):
    install = (ROOT / "testdata/installs/cert-manager.yaml").read_text().replace("targetPort: 9443", "targetPort: 8443")
    deployment = install[install.index("apiVersion: apps/v1"):install.index("apiVersion: cert-manager")]
    second = deployment.replace("  name: widgets-controller", "  name: " + "long" * 15)
    plain.write("deploy/more.yaml", (second + install).replace("widgets", "gadgets"))
    [body] = [attributes for tag, attributes in browse(plain, MEASURE, width).elements if tag == "body"]
    layout = json.loads(body["data-layout"])
    assert layout.pop("scale") >= smallest_scale
    assert layout == {"scrolls": False, "overlaps": False, "spills": False}
