- name: a Namespace
  base: olm
  add: |
    apiVersion: v1
    kind: Namespace
    metadata: {name: widgets}
  level: error
  at: "Namespace: kind: Namespace"
- name: a ConfigMap
  base: olm
  add: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
  level: quiet
