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
  says: tls.key contains a certificate
- name: a Certificate for another purpose
  edit: |
    Certificate: secretName: ++ usages: [code signing]
  level: error
  at: "Certificate: usages:"
- name: usages that name no purpose
  edit: |
    Certificate: secretName: ++ usages: [digital signature, key encipherment]
  level: quiet
- name: a remote CA chooses the usages
  edit: |
    Certificate: secretName: ++ usages: [client auth]
    Issuer: selfSigned: => vault: {server: "https://vault", path: pki/sign/widgets, auth: {tokenSecretRef: {name: vault}}}
  level: quiet
- name: the right to fill the empty Secret is for another name
  with: [self-issuing]
  edit: |
    Role: verbs: ++ resourceNames: [old-tls]
  level: error
  at: |
    Secret: name:
    Deployment: secretName:
    Role: resourceNames:
- name: the right to fill it is bound in another namespace
  with: [self-issuing]
  edit: |
    RoleBinding: controller, namespace: widgets => controller, namespace: system
  level: error
  at: |
    Secret: name:
    RoleBinding: subjects:
- name: nothing binds the role that may fill it
  with: [self-issuing]
  drop: [RoleBinding]
  level: error
  at: |
    Secret: name:
    Role: resources:
- name: the server may replace the empty Secret
  with: [self-issuing]
  edit: |
    Role: update => create, delete
  level: warning
  at: "Secret: name:"
- name: a controller fills the empty Secret
  with: [self-issuing]
  edit: |
    Role: get, update => get
    Secret: name: ++ annotations: {copier.example.com/from: pki/widgets}
  level: quiet
