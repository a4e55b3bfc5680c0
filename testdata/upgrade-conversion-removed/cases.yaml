- name: both versions are still served
  edit: |
    CRD: conversion: =>
  previous: {}
  level: warning
  at: |
    CRD: name: v1beta1
    CRD: name: v1
    old CRD: strategy: Webhook
- name: the operator may have added the webhook that a dump shows
  edit: |
    CRD: conversion: =>
    CRD: served: => served: false
  previous:
    with: [dump]
    edit: |
      CRD: served: => served: false
      CRD: spec: ++ status: {storedVersions: [v1beta1, v1]}
  level: quiet
- name: objects are still stored in the version that is no longer served
  edit: |
    CRD: conversion: => conversion: {strategy: None}
    CRD: served: => served: false
  previous:
    with: [dump]
    edit: |
      CRD: served: => served: false
      CRD: spec: ++ status: {storedVersions: [v1beta1, v1]}
  level: warning
  says: v1 and v1beta1
  at: |
    CRD: name: v1
- name: the new CSV does not define the webhook
  base: olm
  edit: |
    CSV: webhookdefinitions: =>
    CRD: conversion: =>
  previous: {base: olm}
  level: warning
  at: |
    CRD: name: v1beta1
- name: the versions have the same fields by now
  edit: |
    CRD: conversion: =>
    CRD: size: => teeth: {type: integer}
  previous: {}
  level: quiet
- name: only the storage version is still served
  edit: |
    CRD: conversion: =>
    CRD: served: => served: false
  previous:
    edit: |
      CRD: served: => served: false
  level: quiet
