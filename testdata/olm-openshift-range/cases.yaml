- name: an API that the oldest release lacks
  base: olm
  add: |
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: widgets}
  edit: |
    metadata/annotations.yaml: v4.16 => v4.6
  level: error
  at: |
    metadata/annotations.yaml: v4.6
    PodDisruptionBudget: policy/v1
- name: an API that goes inside an open range
  base: olm
  add: |
    apiVersion: policy/v1beta1
    kind: PodDisruptionBudget
    metadata: {name: widgets}
  edit: |
    metadata/annotations.yaml: v4.16 => v4.6
  args: --openshift-version 4.7
  level: error
  at: |
    metadata/annotations.yaml: v4.6
    PodDisruptionBudget: policy/v1beta1
- name: the range ends in time
  base: olm
  add: |
    apiVersion: policy/v1beta1
    kind: PodDisruptionBudget
    metadata: {name: widgets}
  edit: |
    metadata/annotations.yaml: v4.16 => v4.6-v4.11
  args: --openshift-version 4.7
  level: quiet
- name: a range that runs backwards
  base: olm
  edit: |
    metadata/annotations.yaml: v4.16 => v4.18-v4.16
  level: error
  at: "metadata/annotations.yaml: v4.18-v4.16"
- name: a range without its end
  base: olm
  edit: |
    metadata/annotations.yaml: v4.16 => v4.16-
  level: error
  at: "metadata/annotations.yaml: v4.16-"
- name: a range that starts before there were bundles
  base: olm
  edit: |
    metadata/annotations.yaml: v4.16 => v3.11-v4.8
  level: quiet
- name: with no target, the end of the range is the target
  base: olm
  add: |
    apiVersion: policy/v1beta1
    kind: PodDisruptionBudget
    metadata: {name: widgets}
  edit: |
    metadata/annotations.yaml: v4.16 => v4.0-v4.7
  level: quiet
