- name: the plural without its group
  base: olm
  edit: |
    CSV: conversionCRDs: => conversionCRDs: [widgets]
  level: error
  at: |
    CSV: conversionCRDs:
    CRD: name: widgets.example.com
- name: a typo
  base: olm
  edit: |
    CSV: conversionCRDs: => conversionCRDs: [widget.example.com]
  level: error
  at: |
    CSV: conversionCRDs:
    CRD: name: widgets.example.com
- name: the CRD preserves unknown fields
  base: olm
  edit: |
    CRD: k8s.io/v1 => k8s.io/v1beta1
    CRD: scope: ++ preserveUnknownFields: true
    CRD: conversion: =>
  args: --kubernetes-version 1.21 --disable api-deprecated --disable olm-openshift-range
  level: error
  at: "CSV: conversionCRDs:"
- name: a name like no other
  base: olm
  edit: |
    CSV: conversionCRDs: => conversionCRDs: [sprockets.example.org]
  level: error
  at: "CSV: conversionCRDs:"
- name: the CRD says that it preserves no unknown fields
  base: olm
  edit: |
    CRD: scope: ++ preserveUnknownFields: false
  level: quiet
- name: a CRD that is listed twice under OLM v1
  base: olm
  args: --olm-version 1
  edit: |
    CSV: conversionCRDs: => conversionCRDs: [widgets.example.com, widgets.example.com]
  level: error
  at: |
    CSV: conversionCRDs
- name: a CRD that is listed twice under OLM v0
  base: olm
  args: --olm-version 0
  edit: |
    CSV: conversionCRDs: => conversionCRDs: [widgets.example.com, widgets.example.com]
  level: quiet
- name: a CRD that is not owned under OLM v1
  base: olm
  args: --olm-version 1
  edit: |
    CSV: conversionCRDs: => conversionCRDs: [widgets.example.com, axles.other.test]
  level: error
  at: |
    CSV: conversionCRDs
