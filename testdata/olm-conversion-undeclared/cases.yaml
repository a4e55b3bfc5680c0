- name: no definition lists the CRD
  base: olm
  edit: |
    CSV: type: ConversionWebhook => type: MutatingAdmissionWebhook
    CSV: conversionCRDs: =>
  level: error
  at: |
    CRD: name: widgets-webhook
    CSV: webhookdefinitions:
- name: the operator may create the Service and update the CRD
  base: olm
  edit: |
    CSV: type: ConversionWebhook => type: MutatingAdmissionWebhook
    CSV: conversionCRDs: =>
    CSV: - {apiGroups: [example.com] ++ - {apiGroups: [""], resources: [services], verbs: [create]}
    CSV: - {apiGroups: [example.com] ++ - {apiGroups: ["*"], resources: [customresourcedefinitions], verbs: [patch]}
  level: warning
  at: |
    CRD: name: widgets-webhook
    CSV: - name: widgets-controller
- name: it may create the Service, and give rights to what it installs
  base: olm
  edit: |
    CSV: type: ConversionWebhook => type: MutatingAdmissionWebhook
    CSV: conversionCRDs: =>
    CSV: - {apiGroups: [example.com] ++ - {apiGroups: [""], resources: [services], verbs: [create]}
    CSV: - {apiGroups: [example.com] ++ - {apiGroups: [rbac.authorization.k8s.io], resources: ["*"], verbs: ["*"]}
  level: warning
  at: "CRD: name: widgets-webhook"
- name: it may create the Service, but nothing can add a CA
  base: olm
  edit: |
    CSV: type: ConversionWebhook => type: MutatingAdmissionWebhook
    CSV: conversionCRDs: =>
    CSV: - {apiGroups: [example.com] ++ - {apiGroups: [""], resources: [services], verbs: [create]}
  level: error
  at: "CRD: name: widgets-webhook"
- name: a definition lists the CRD, so its own Service does not matter
  base: olm
  edit: |
    CRD: name: widgets-webhook => name: webhook-service
  level: quiet
