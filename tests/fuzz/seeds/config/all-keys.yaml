version: 1
namespace: widgets
kubernetes-version: ["1.30", "1.34"]   # or openshift-version
addon-version: {flux: "2.6"}           # the target release of each add-on
fail-on: warning
baseline: .hooklint-baseline.json
discover: true                         # false checks only the bundles below
exclude: [hack, "deploy/old-*"]        # as in .gitignore
bundles:
  - name: widgets on OpenShift
    path: charts/widgets               # a chart, a kustomization, a folder, or a list of files
    namespace: widgets
    release-name: widgets
    values: [charts/widgets/openshift.yaml]
    set: [webhook.enabled=true]
    api-versions: [route.openshift.io/v1]
rules:
  api-deprecated: error                # error, warning, note or off
  yaml-not-portable: warning
provided:                              # what the cluster has already
  - {kind: ClusterIssuer, name: internal-ca}
  - {kind: Secret, name: licence, namespace: widgets}
ignore:
  - rule: webhook-deadlock
    path: deploy/injector.yaml         # optional; a folder or a pattern
    object: MutatingWebhookConfiguration/injector   # optional; a pattern
    reason: A second cluster serves this webhook.
clusters: [{name: a, paths: [.]}]
