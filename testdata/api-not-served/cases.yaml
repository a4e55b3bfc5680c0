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
