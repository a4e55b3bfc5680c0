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
