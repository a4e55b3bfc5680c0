- name: no definition lists the CRD
  base: olm
  edit: |
    CSV: type: ConversionWebhook => type: MutatingAdmissionWebhook
    CSV: conversionCRDs: =>
  level: error
  at: |
    CRD: name: widgets-webhook
    CSV: webhookdefinitions:
