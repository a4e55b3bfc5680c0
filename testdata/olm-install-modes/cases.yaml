- name: a conversion webhook with OwnNamespace
  base: olm
  edit: |
    CSV: supported: false => supported: true
  level: error
  at: |
    CSV: OwnNamespace
    CSV: type: ConversionWebhook
- name: admission webhooks allow any mode
  base: olm
  edit: |
    CSV: supported: false => supported: true
    CSV: type: ConversionWebhook => type: MutatingAdmissionWebhook
    CSV: conversionCRDs: =>
    CRD: conversion: =>
    CRD: size => teeth
  level: quiet
