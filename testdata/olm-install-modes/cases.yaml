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
- name: OLM v1 requires AllNamespaces
  base: olm
  args: --olm-version 1
  edit: |
    CSV: type: ConversionWebhook => type: MutatingAdmissionWebhook
    CSV: conversionCRDs: =>
    CRD: conversion: =>
    CRD: teeth => size
    CSV: webhookPath: /convert ++ rules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [widgets]}]
    CSV: OwnNamespace, supported: false => OwnNamespace, supported: true
    CSV: AllNamespaces, supported: true => AllNamespaces, supported: false
  level: error
  at: |
    CSV: AllNamespaces
- name: OLM v0 does not require AllNamespaces
  base: olm
  args: --olm-version 0
  edit: |
    CSV: type: ConversionWebhook => type: MutatingAdmissionWebhook
    CSV: conversionCRDs: =>
    CRD: conversion: =>
    CRD: teeth => size
    CSV: webhookPath: /convert ++ rules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [widgets]}]
    CSV: OwnNamespace, supported: false => OwnNamespace, supported: true
    CSV: AllNamespaces, supported: true => AllNamespaces, supported: false
  level: quiet
- name: OLM v1 allows more modes beside AllNamespaces
  base: olm
  args: --olm-version 1
  edit: |
    CSV: type: ConversionWebhook => type: MutatingAdmissionWebhook
    CSV: conversionCRDs: =>
    CRD: conversion: =>
    CRD: teeth => size
    CSV: webhookPath: /convert ++ rules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [widgets]}]
    CSV: OwnNamespace, supported: false => OwnNamespace, supported: true
  level: quiet
- name: a conversion webhook and a second mode under OLM v1
  base: olm
  args: --olm-version 1
  edit: |
    CSV: OwnNamespace, supported: false => OwnNamespace, supported: true
  level: error
  at: |
    CSV: OwnNamespace
    CSV: type: ConversionWebhook
- name: a conversion webhook without AllNamespaces is one finding under OLM v1
  base: olm
  args: --olm-version 1
  edit: |
    CSV: OwnNamespace, supported: false => OwnNamespace, supported: true
    CSV: AllNamespaces, supported: true => AllNamespaces, supported: false
  level: error
  at: |
    CSV: AllNamespaces
