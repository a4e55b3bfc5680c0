- name: a prefix did not reach the annotation
  callers: [admission, conversion, api-service, admission-v1beta1, conversion-v1beta1]
  edit: |
    Caller: widgets/widgets-serving-cert => widgets/serving-cert
  level: error
  at: |
    Caller: widgets/serving-cert
    Certificate: name: widgets-serving-cert
- name: it names the Secret and not the Certificate
  edit: |
    Caller: widgets/widgets-serving-cert => widgets/widgets-tls
  level: error
  at: |
    Caller: widgets/widgets-tls
    Certificate: secretName: widgets-tls
- name: it names the Certificate and not the Secret
  with: [extension]
  edit: |
    Caller: widgets/widgets-tls => widgets/widgets-serving-cert
  level: error
  at: |
    Caller: widgets/widgets-serving-cert
    Certificate: name: widgets-serving-cert
- name: the Certificate is not shipped, so its Secret is missing too
  with: [admission]
  drop: [Certificate]
  level: error
  at: "Caller: inject-ca-from"
- name: a controller may create the Secret
  with: [admission, self-injecting, may-create]
  edit: |
    Caller: name: ++ annotations: {cert-manager.io/inject-ca-from-secret: widgets/widgets-ca}
  level: note
  at: "Caller: widgets/widgets-ca"
- name: a CRD without conversion needs no CA
  with: [one-version]
  edit: |
    CRD: conversion: =>
    CRD: widgets/widgets-serving-cert => system/nothing
  level: quiet
- name: the Certificate is in another namespace, and so is its Secret
  with: [admission]
  edit: |
    Certificate: namespace: widgets => namespace: cert-manager
  level: error
  at: |
    Caller: inject-ca-from
    Certificate: name: widgets-serving-cert
- name: the Secret was renamed for Cluster API and the pods alike
  with: [extension]
  edit: |
    Certificate: widgets-tls => my-widgets-tls
  level: error
  at: |
    Caller: inject-ca-from-secret
    Certificate: secretName:
- name: a Secret that is named like its Certificate, but for a typo
  with: [extension]
  edit: |
    *: widgets-tls => widgets-serving-cert
    Certificate: secretName: => secretName: widgets-serving-crt
  level: error
  at: |
    Caller: inject-ca-from-secret
    Certificate: secretName:
- name: a leftover beside OpenShift's service CA
  with: [admission, service-ca]
  edit: |
    Caller: service.beta ++ cert-manager.io/inject-ca-from: widgets/widgets-serving-cert
  level: note
  at: |
    Caller: inject-ca-from
    Caller: inject-cabundle
- name: a leftover beside a caBundle that signs what is served
  with: [admission, inline-ca]
  edit: |
    Caller: name: ++ annotations: {cert-manager.io/inject-ca-from: widgets/widgets-tls}
  level: note
  at: "Caller: inject-ca-from"
- name: a caBundle that cannot be verified
  with: [admission, inline-ca]
  edit: |
    Caller: name: ++ annotations: {cert-manager.io/inject-ca-from: widgets/old}
    Deployment: secret: => emptyDir: {}
  level: warning
  at: "Caller: inject-ca-from"
- name: the service CA is no excuse where cert-manager issues the certificate
  with: [admission]
  edit: |
    Caller: cert-manager.io/inject ++ service.beta.openshift.io/inject-cabundle: "true"
    Caller: widgets/widgets-serving-cert => widgets/serving-cert
  level: error
  at: "Caller: inject-ca-from"
