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
