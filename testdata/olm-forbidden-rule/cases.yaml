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
- name: OLM v1's own group
  base: olm
  args: --olm-version 1
  edit: |
    CSV: - apiGroups: [example.com] => - apiGroups: [example.com, olm.operatorframework.io]
  level: error
  at: |
    CSV: - apiGroups:
- name: OLM v1's group under OLM v0
  base: olm
  args: --olm-version 0
  edit: |
    CSV: - apiGroups: [example.com] => - apiGroups: [example.com, olm.operatorframework.io]
  level: quiet
- name: OLM v0's group under OLM v1
  base: olm
  args: --olm-version 1
  edit: |
    CSV: - apiGroups: [example.com] => - apiGroups: [example.com, operators.coreos.com]
  level: quiet
- name: OLM v1 knows the webhook configurations by their plural
  base: olm
  args: --olm-version 1
  edit: |
    CSV: - apiGroups: [example.com] => - apiGroups: [example.com, admissionregistration.k8s.io]
    CSV: resources: [widgets] => resources: [widgets, validatingwebhookconfigurations]
  level: error
  at: |
    CSV: validatingwebhookconfigurations
- name: OLM v1 does not read the rules of a conversion webhook
  base: olm
  args: --olm-version 1
  edit: |
    CSV: conversionCRDs: ++ rules: [{apiGroups: ["*"]}]
  level: quiet
