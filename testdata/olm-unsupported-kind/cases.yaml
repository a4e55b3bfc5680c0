- name: a Namespace
  base: olm
  add: |
    apiVersion: v1
    kind: Namespace
    metadata: {name: widgets}
  fix: {drop: [Namespace]}
  level: error
  at: "Namespace: kind: Namespace"
- name: a ConfigMap
  base: olm
  add: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
  level: quiet
- name: a kind that OLM v1 refuses
  base: olm
  args: --olm-version 1
  add: |
    apiVersion: v1
    kind: LimitRange
    metadata: {name: limits}
  level: error
  at: |
    LimitRange: kind:
- name: an APIService under OLM v1
  base: olm
  args: --olm-version 1
  edit: |
    CSV: displayName: ++ apiservicedefinitions: {owned: [{name: meters, group: meters.test, version: v1, kind: Meter, deploymentName: widgets-controller, containerPort: 9443}]}
  level: error
  at: |
    CSV: apiservicedefinitions
- name: an empty list of APIServices under OLM v1
  base: olm
  args: --olm-version 1
  edit: |
    CSV: displayName: ++ apiservicedefinitions: {owned: []}
  level: quiet
