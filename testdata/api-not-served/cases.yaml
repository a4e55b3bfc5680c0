- name: the CRD lacks the version
  with: [widget]
  edit: |
    Widget: example.com/v1 => example.com/v2
  level: error
  at: |
    Widget: example.com/v2
    CRD: versions:
- name: the CRD does not serve the version
  with: [widget]
  edit: |
    CRD: served: => served: false
    Widget: example.com/v1 => example.com/v1beta1
  level: error
  at: |
    Widget: example.com/v1beta1
    CRD: name: v1beta1
- name: a built-in kind in another group
  add: |
    apiVersion: v1
    kind: CronJob
    metadata: {name: sweep, namespace: widgets}
  level: error
  at: "CronJob: apiVersion: v1"
  says: batch/v1
- name: it arrives after the target
  with: [admission-policy]
  args: --kubernetes-version 1.29
  level: error
  at: "ValidatingAdmissionPolicy: apiVersion:"
- name: an admission policy's parameters
  with: [admission-policy]
  edit: |
    ValidatingAdmissionPolicy: validations: ++ paramKind: {apiVersion: example.com/v2, kind: Widget}
  level: error
  at: "ValidatingAdmissionPolicy: paramKind"
- name: a sample in a CSV
  base: olm
  edit: |
    CSV: example.com/v1" => example.com/v2"
  level: warning
  at: "CSV: example.com/v2"
- name: a kind of another project
  with: [admission, widget]
  level: quiet
- name: a version that is newer than the target release of its add-on
  add: |
    apiVersion: external-secrets.io/v1
    kind: ExternalSecret
    metadata: {name: token, namespace: widgets}
  args: --addon-version external-secrets=0.15
  level: error
  at: "ExternalSecret: external-secrets.io/v1"
  says: is not served before external-secrets 0.16
- name: a version that the table of the add-on does not know
  add: |
    apiVersion: external-secrets.io/v9
    kind: ExternalSecret
    metadata: {name: token, namespace: widgets}
  args: --addon-version external-secrets=0.15
  level: quiet
- name: settings of a chart that only look like an object
  add: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: shop, namespace: widgets}
    spec:
      values:
        controller: {apiVersion: auto, kind: Deployment}
        extra: [{apiVersion: "{{ .Values.version }}", kind: Deployment, metadata: {name: shop}}]
  level: quiet
