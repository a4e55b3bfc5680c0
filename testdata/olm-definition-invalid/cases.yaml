- name: a type that does not exist
  base: olm
  edit: |
    CSV: ValidatingAdmissionWebhook => ValidatingWebhook
  level: error
  at: "CSV: type: ValidatingWebhook"
- name: a repeated generateName
  base: olm
  edit: |
    CSV: convert.widgets => validate.widgets
  level: error
  at: "CSV: generateName:"
- name: a conversion webhook for no CRD
  base: olm
  edit: |
    CSV: conversionCRDs: => conversionCRDs: []
  level: error
  at: "CSV: conversionCRDs:"
- name: a conversion webhook without sideEffects
  base: olm
  edit: |
    CSV: sideEffects: =>
    CSV: sideEffects: =>
    CSV: webhookPath: /validate ++ sideEffects: None
  level: error
  at: "CSV: type: ConversionWebhook"
  says: has no sideEffects
- name: an admission webhook without review versions is one finding
  base: olm
  edit: |
    CSV: admissionReviewVersions: =>
  level: error
  at: "CSV: type: ValidatingAdmissionWebhook"
  says: has no admissionReviewVersions
- name: an admission webhook without a name
  base: olm
  edit: |
    CSV: generateName: =>
  level: error
  at: "CSV: type: ValidatingAdmissionWebhook"
  says: has no generateName
- name: an APIService without its kind
  base: olm
  edit: |
    CSV: webhookdefinitions: ^^ apiservicedefinitions:\n  owned:\n    - {name: gears, group: gears.example.com, version: v1, deploymentName: widgets-controller, containerPort: 9443}
  level: error
  at: "CSV: name: gears"
  says: has no kind
- name: a conversion webhook works without a name
  base: olm
  edit: |
    CSV: generateName: convert.widgets.example.com => generateName: ""
  level: quiet
- name: OLM v1 has no default port
  base: olm
  args: --olm-version 1
  edit: |
    CSV: containerPort: 443 => containerPort: 0
    CSV: conversionCRDs: =>
    CRD: conversion: =>
    CRD: teeth => size
  level: error
  at: |
    CSV: containerPort: 0
- name: a name that is not a DNS name under OLM v1
  base: olm
  args: --olm-version 1
  edit: |
    CSV: convert.widgets.example.com => convertWidgets
  level: error
  at: |
    CSV: convertWidgets
- name: OLM v0 takes any name for a conversion webhook
  base: olm
  args: --olm-version 0
  edit: |
    CSV: convert.widgets.example.com => convertWidgets
  level: quiet
- name: two types share a name under OLM v1
  base: olm
  args: --olm-version 1
  edit: |
    CSV: convert.widgets.example.com => validate.widgets.example.com
  level: quiet
- name: one type has a name twice under OLM v1
  base: olm
  args: --olm-version 1
  edit: |
    CSV: type: ConversionWebhook => type: MutatingAdmissionWebhook
    CSV: conversionCRDs: =>
    CRD: conversion: =>
    CRD: teeth => size
    CSV: webhookPath: /convert ++ rules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [widgets]}]
    CSV: MutatingAdmissionWebhook => ValidatingAdmissionWebhook
    CSV: convert.widgets.example.com => validate.widgets.example.com
  level: error
  at: |
    CSV: generateName
- name: a name of more than 63 characters under OLM v1
  base: olm
  args: --olm-version 1
  edit: |
    CSV: validate.widgets => validate.all-the-widgets-that-are-in-this-large-cluster.widgets
  level: quiet
- name: an admission webhook without sideEffects under OLM v1
  base: olm
  args: --olm-version 1
  edit: |
    CSV: sideEffects: =>
  level: error
  at: |
    CSV: type: ValidatingAdmissionWebhook
- name: a conversion webhook without sideEffects under OLM v1
  base: olm
  args: --olm-version 1
  edit: |
    CSV: sideEffects: =>
    CSV: sideEffects: =>
    CSV: webhookPath: /validate ++ sideEffects: None
  level: quiet
- name: a type that OLM v1 skips
  base: olm
  args: --olm-version 1
  edit: |
    CSV: ValidatingAdmissionWebhook => ValidatingWebhook
  level: error
  at: |
    CSV: ValidatingWebhook
