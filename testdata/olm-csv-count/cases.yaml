- name: no CSV, and its conversion is not blamed too
  base: olm
  drop: [CSV]
  level: error
  at: "metadata/annotations.yaml: registry+v1"
- name: the CSV of the previous release was left behind
  base: olm
  files:
    manifests/widgets.v0.9.0.yaml: |
      apiVersion: operators.coreos.com/v1alpha1
      kind: ClusterServiceVersion
      metadata: {name: widgets.v0.9.0}
      spec: {version: 0.9.0}
  level: error
  at: |
    CSV: name: widgets.v0.9.0
    CSV: name: widgets.v1.0.0
- name: OLM knows a CSV by its kind, whatever its group
  base: olm
  edit: |
    CSV: operators.coreos.com/v1alpha1 => example.com/v1alpha1
  level: quiet
- name: a bundle of plain manifests needs no CSV
  base: olm
  drop: [CSV, CRD]
  add: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
  edit: |
    metadata/annotations.yaml: registry+v1 => plain+v0
  level: quiet
