- name: an ACME issuer
  callers: all
  edit: |
    Issuer: selfSigned: => acme: {server: "https://acme.example.com"}
  level: error
  at: |
    Certificate: name: widgets-selfsigned
    Issuer: acme:
- name: an ACME issuer that no webhook depends on
  add: |
    apiVersion: cert-manager.io/v1
    kind: Issuer
    metadata: {name: public, namespace: widgets}
    spec:
      acme: {server: "https://acme.example.com", privateKeySecretRef: {name: account}}
  with: [second-certificate]
  edit: |
    Certificate/metrics: widgets-selfsigned => public
  level: quiet
