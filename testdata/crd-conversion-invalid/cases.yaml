- name: a webhook without the strategy
  callers: [conversion, conversion-v1beta1]
  edit: |
    CRD: strategy: Webhook => strategy: None
  level: error
  at: "CRD: strategy: None"
- name: the strategy without a webhook
  edit: |
    CRD: webhook: =>
  level: error
  at: "CRD: strategy: Webhook"
- name: v1beta1 preserves unknown fields by default
  with: [conversion-v1beta1]
  edit: |
    CRD: preserveUnknownFields: =>
  level: error
  at: "CRD: strategy: Webhook"
- name: the strategy None without a webhook
  with: [one-version]
  edit: |
    CRD: conversion: => conversion: {strategy: None}
  level: quiet
