- name: a singular
  edit: |
    Webhooks: [widgets] => [widget]
  level: warning
  at: |
    Webhooks: resources:
    CRD: plural:
- name: a Kind
  with: [pod-guard]
  edit: |
    Webhooks: [pods] => [Pod]
  level: warning
  at: "Webhooks: resources:"
  says: '"pods"'
- name: the core group by name
  with: [pod-guard]
  edit: |
    Webhooks: [""] => [core]
  level: warning
  at: "Webhooks: apiGroups:"
- name: a built-in resource in another group
  with: [pod-guard]
  edit: |
    Webhooks: [pods] => [deployments]
  level: warning
  at: "Webhooks: apiGroups:"
  says: '"apps"'
- name: a version that the CRD lacks
  edit: |
    Webhooks: apiVersions: => apiVersions: [v1alpha1]
  level: warning
  at: |
    Webhooks: apiVersions:
    CRD: versions:
- name: the wrong scope
  edit: |
    Webhooks: resources: ++ scope: Cluster
  level: warning
  at: "Webhooks: scope:"
- name: in an admission policy
  with: [admission-policy]
  edit: |
    ValidatingAdmissionPolicy: [widgets] => [widget]
  level: warning
  at: "ValidatingAdmissionPolicy: [widget]"
- name: in a CSV
  base: olm
  edit: |
    CSV: apiVersions: => apiVersions: [v2]
  level: warning
  at: "CSV: apiVersions:"
- name: a rule for older clusters beside a live one
  edit: |
    Webhooks: - apiGroups: ++ - {apiGroups: [batch], apiVersions: [v1], operations: [CREATE], resources: [cronjobs]}
    Webhooks: - apiGroups: ++ - {apiGroups: [batch], apiVersions: [v1beta1], operations: [CREATE], resources: [cronjobs]}
  level: note
  at: "Webhooks: [v1beta1]"
- name: one combination is enough
  edit: |
    Webhooks: apiVersions: => apiVersions: [v1alpha1, v1]
    Webhooks: [widgets] => [widget, widgets/status]
  level: quiet
- name: the CRD of another project
  edit: |
    Webhooks: [example.com] => [gadgets.example.org]
  level: quiet
- name: the rules are filled in at run time
  edit: |
    Webhooks: rules: =>
  level: quiet
- name: an unserved version, matched exactly
  edit: |
    CRD: served: => served: false
    Webhooks: apiVersions: => apiVersions: [v1beta1]
    Webhooks: sideEffects: ++ matchPolicy: Exact
  level: warning
  at: "Webhooks: apiVersions:"
- name: an unserved version, matched by its equivalents
  edit: |
    CRD: served: => served: false
    Webhooks: apiVersions: => apiVersions: [v1beta1]
  level: quiet
- name: a removed version, in any group
  with: [pod-guard]
  edit: |
    Webhooks: [""] => ["*"]
    Webhooks: [pods] => [deployments]
    Webhooks: apiVersions: => apiVersions: [v1beta2]
  level: warning
  at: "Webhooks: apiVersions:"
- name: a singular, in any group
  edit: |
    Webhooks: [example.com] => ["*"]
    Webhooks: [widgets] => [widget]
  level: warning
  at: "Webhooks: resources:"
- name: an unknown resource, in any group
  edit: |
    Webhooks: [example.com] => ["*"]
    Webhooks: [widgets] => [gadgets]
  level: quiet
- name: the domain of the group twice
  edit: |
    Webhooks: [example.com] => [example.com.example.com]
  level: warning
  at: "Webhooks: apiGroups:"
