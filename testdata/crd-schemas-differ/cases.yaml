- name: a renamed field and no conversion
  edit: |
    CRD: conversion: =>
  level: note
  at: |
    CRD: name: v1beta1
    CRD: name: v1
- name: only a description differs
  edit: |
    CRD: conversion: =>
    CRD: size: => teeth: {type: integer, description: How many.}
  level: quiet
