- name: a written certificate for clients only
  callers: all
  with: [inline-ca]
  edit: |
    Secret: %LEAF% => %CLIENT_LEAF%
  level: error
  at: "Secret: tls.crt:"
- name: signed with SHA-1
  with: [inline-ca]
  edit: |
    Secret: %LEAF% => %SHA1_LEAF%
  level: error
  at: "Secret: tls.crt:"
  says: is signed with SHA-1
- name: encoded twice
  with: [inline-ca]
  edit: |
    Secret: %LEAF% => %LEAF_ENCODED_TWICE%
  level: error
  at: "Secret: tls.crt:"
- name: a Certificate for clients only
  edit: |
    Certificate: secretName: ++ usages: [client auth]
  level: error
  at: "Certificate: usages:"
- name: a Certificate for both sides
  edit: |
    Certificate: secretName: ++ usages: [client auth, server auth]
  level: quiet
- name: the certificate is also written as the key
  with: [inline-ca]
  edit: |
    Secret: tls.crt: ++ tls.key: "%LEAF%"
  level: error
  at: "Secret: tls.key:"
  says: tls.key holds a certificate
