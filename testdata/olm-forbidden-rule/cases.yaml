- name: all groups
  base: olm
  edit: |
    CSV: - apiGroups: [example.com] => - apiGroups: ["*"]
  level: error
  at: "CSV: - apiGroups:"
- name: OLM's own group
  base: olm
  edit: |
    CSV: - apiGroups: [example.com] => - apiGroups: [example.com, operators.coreos.com]
  level: error
  at: "CSV: - apiGroups:"
- name: all resources of the operator's own group
  base: olm
  edit: |
    CSV: resources: [widgets] => resources: ["*"]
  level: quiet
