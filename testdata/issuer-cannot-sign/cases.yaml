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
    Issuer: selfSigned: => vault: {server: "https://vault", path: pki/sign/widgets, auth: {tokenSecretRef: {name: vault}}}
  level: quiet
- name: a ca issuer without a Secret
  edit: |
    Issuer: selfSigned: => ca: {}
  level: error
  at: |
    Issuer: ca:
    Certificate: name: widgets-selfsigned
  says: spec.ca.secretName is required
- name: selfSigned as a switch
  edit: |
    Issuer: selfSigned: => selfSigned: true
  level: error
  at: |
    Issuer: selfSigned:
    Certificate: name: widgets-selfsigned
  says: must be a mapping
- name: a signer that cert-manager does not know
  edit: |
    Issuer: selfSigned => self-sign
  level: error
  at: "Issuer: spec:"
- name: two signers
  edit: |
    Issuer: selfSigned: ++ ca: {secretName: root}
  level: error
  at: "Issuer: spec:"
  says: exactly one of
- name: Vault without a server
  edit: |
    Issuer: selfSigned: => vault: {path: pki/sign/widgets}
  level: error
  at: |
    Issuer: vault:
    Certificate: name: widgets-selfsigned
  says: spec.vault.server
- name: Vault without a way to log in
  edit: |
    Issuer: selfSigned: => vault: {server: "https://vault", path: pki/sign/widgets, auth: {}}
  level: error
  at: |
    Issuer: vault:
    Certificate: name: widgets-selfsigned
  says: must have one of
- name: Vault with a role and no token
  edit: |
    Issuer: selfSigned: => vault: {server: "https://vault", path: pki/sign/widgets, auth: {kubernetes: {role: widgets}}}
  level: error
  at: |
    Issuer: vault:
    Certificate: name: widgets-selfsigned
  says: serviceAccountRef is not set
- name: Vault with the token of a ServiceAccount
  edit: |
    Issuer: selfSigned: => vault: {server: "https://vault", path: pki/sign/widgets, auth: {kubernetes: {role: w, serviceAccountRef: {name: w}}}}
  level: quiet
- name: Venafi without a platform
  edit: |
    Issuer: selfSigned: => venafi: {zone: widgets}
  level: error
  at: |
    Issuer: venafi:
    Certificate: name: widgets-selfsigned
  says: tpp, cloud, ngts
- name: the CA's Secret has no key
  with: [written-ca-issuer]
  edit: |
    Secret: tls.key: =>
  level: error
  at: |
    Issuer: widgets-root-key
    Secret: name:
  says: has no tls.key
- name: the CA's certificate is under another key
  with: [written-ca-issuer]
  edit: |
    Secret: tls.crt => ca.crt
  level: error
  at: |
    Issuer: widgets-root-key
    Secret: name:
  says: has no tls.crt
- name: the CA's Secret is left for the user to fill
  with: [written-ca-issuer]
  edit: |
    Secret: data: =>
  level: warning
  at: |
    Issuer: widgets-root-key
    Secret: name:
- name: the CA's Secret holds a leaf
  with: [written-ca-issuer]
  edit: |
    Secret: %CA% => %LEAF%
  level: error
  at: |
    Issuer: widgets-root-key
    Secret: tls.crt:
  says: not a CA
- name: the CA's certificate is encoded twice
  with: [written-ca-issuer]
  edit: |
    Secret: %CA% => %CA_ENCODED_TWICE%
  level: error
  at: |
    Issuer: widgets-root-key
    Secret: tls.crt:
- name: a controller copies the CA into the Secret
  with: [written-ca-issuer]
  edit: |
    Secret: data: =>
    Secret: name: ++ annotations: {copier.example.com/from: pki/root}
  level: quiet
