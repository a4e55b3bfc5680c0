- name: the root is no CA
  with: [ca-issuer]
  edit: |
    Certificate: isCA: =>
  level: error
  at: |
    Issuer: secretName: widgets-root-key
    Certificate: name: widgets-root
- name: the root waits for the issuer that it backs
  with: [ca-issuer]
  edit: |
    Certificate/widgets-root: widgets-selfsigned => widgets-ca
  level: error
  at: |
    Issuer: secretName: widgets-root-key
    Certificate/widgets-root: issuerRef
- name: selfSigned is misspelt
  edit: |
    Issuer: selfSigned => selfsigned
  level: error
  at: |
    Issuer: spec:
    Issuer: selfsigned: {}
    Certificate: name: widgets-selfsigned
- name: selfSigned has no braces
  edit: |
    Issuer: selfSigned: {} => selfSigned:
  level: error
  at: "Issuer: spec:"
- name: a signer whose CA we cannot see
  edit: |
    Issuer: selfSigned: => vault: {path: pki/sign/widgets}
  level: quiet
