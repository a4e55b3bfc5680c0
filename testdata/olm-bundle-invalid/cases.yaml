- name: no package
  base: olm
  args: --olm-version 1
  edit: |
    metadata/annotations.yaml: operators.operatorframework.io.bundle.package.v1: =>
  level: error
  at: |
    metadata/annotations.yaml: annotations:
- name: a folder among the manifests
  base: olm
  args: --olm-version 1
  files:
    manifests/old/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings}
  level: error
  at: |
    metadata/annotations.yaml: manifests.v1
- name: a folder among the manifests under OLM v0
  base: olm
  args: --olm-version 0
  files:
    manifests/old/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings}
  level: quiet
- name: two deployments of one name
  base: olm
  args: --olm-version 1
  edit: |
    CSV: - name: widgets-controller ^^ - {name: widgets-controller, spec: {selector: {matchLabels: {app: b}}, template: {metadata: {labels: {app: b}}, spec: {containers: [{name: b, image: b}]}}}}
  level: error
  at: |
    CSV: - name: widgets-controller
- name: a deployment name that is not a DNS name
  base: olm
  args: --olm-version 1
  edit: |
    CSV: - name: widgets-controller ^^ - {name: Worker, spec: {selector: {matchLabels: {app: b}}, template: {metadata: {labels: {app: b}}, spec: {containers: [{name: b, image: b}]}}}}
  level: error
  at: |
    CSV: Worker
- name: a second deployment
  base: olm
  args: --olm-version 1
  edit: |
    CSV: - name: widgets-controller ^^ - {name: worker, spec: {selector: {matchLabels: {app: b}}, template: {metadata: {labels: {app: b}}, spec: {containers: [{name: b, image: b}]}}}}
  level: quiet
