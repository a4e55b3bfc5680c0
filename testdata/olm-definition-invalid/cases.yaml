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
