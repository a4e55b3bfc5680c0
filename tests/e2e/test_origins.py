"""Each of very many findings in one template or file lands on its own line."""

import pytest

from support.repository import places

COUNT = 400
HEAD = "---\napiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingWebhookConfiguration\nmetadata:\n"
HEAD += "  name: hooks@\nwebhooks:\n"
WEBHOOK = """\
- name: hook@.example.com
  admissionReviewVersions: [v1]
  sideEffects: Some
  clientConfig:
    url: https://example.com
"""


def numbered(text):
    return "".join(text.replace("@", str(number)) for number in range(COUNT))


@pytest.mark.parametrize("renderer", ["helm", "kustomize"])
@pytest.mark.parametrize(
    "text",
    [numbered(HEAD + WEBHOOK), HEAD.replace("@", "") + numbered(WEBHOOK)],
    ids=["many documents", "one document"],
)
def test_like_lines_are_told_apart(repository, renderer, text):
    path = "app/templates/hooks.yaml"
    if renderer == "helm":
        repository.write("app/Chart.yaml", "apiVersion: v2\nname: app\nversion: 1.0.0\n")
        text = text.replace(".example.com", ".{{ .Release.Name }}.example.com")
    else:
        repository.write("app/kustomization.yaml", "namePrefix: a-\nresources: [templates/hooks.yaml]\n")
    repository.provide(renderer).write(path, text)
    wanted = [(path, number) for number, line in enumerate(text.splitlines(), 1) if "Some" in line]
    found = [finding for finding in repository.findings("app") if "sideEffects" in finding["message"]]
    assert sorted(places(finding)[0] for finding in found) == wanted
