"""Small manifests for the tests of API versions."""

from support.cli import findings


def manifest(api_version, kind, rest=""):
    return f"apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: a, namespace: a}}\n{rest}"


def external_secret_crd(*versions):
    """It serves these, and stores the first."""
    entries = "".join(f"  - {{name: {name}, served: true, storage: {str(name == versions[0]).lower()}, "
                      "schema: {openAPIV3Schema: {type: object}}}\n" for name in versions)
    return ("apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n"
            "metadata: {name: externalsecrets.external-secrets.io}\nspec:\n  group: external-secrets.io\n"
            "  scope: Namespaced\n  names: {kind: ExternalSecret, plural: externalsecrets}\n  versions:\n" + entries)


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)


def verdicts(folder, *arguments):
    """The level, file and line of each finding about an API version."""
    return [(finding["level"], finding["locations"][0]["path"], finding["locations"][0]["line"])
            for finding in findings(*arguments, notes=True, cwd=folder) if finding["rule"].startswith("api-")]


OLD_SECRET = manifest("external-secrets.io/v1beta1", "ExternalSecret")
OLD_JOB = manifest("batch/v1beta1", "CronJob", "spec: {schedule: '@daily'}\n")
SUSPEND = '[{"op": "add", "path": "/spec/suspend", "value": true}]'
JOB_PATCH = f"{{target: {{group: batch, version: v1beta1, kind: CronJob}}, patch: '{SUSPEND}'}}"
