- name: a prefix did not reach issuerRef
  callers: all
  edit: |
    Certificate: name: widgets-selfsigned => name: selfsigned
  level: error
  at: |
    Certificate: name: selfsigned
    Issuer: name: widgets-selfsigned
- name: the kind is the other one
  edit: |
    Certificate: kind: Issuer => kind: ClusterIssuer
  level: error
  at: |
    Certificate: name: widgets-selfsigned
    Issuer: name: widgets-selfsigned
- name: the Issuer is in another namespace
  edit: |
    Issuer: namespace: widgets => namespace: cert-manager
  level: error
  at: |
    Certificate: name: widgets-selfsigned
    Issuer: name: widgets-selfsigned
- name: the issuer's CA Secret is misspelt
  with: [ca-issuer]
  edit: |
    Issuer: widgets-root-key => widgets-root-kye
  level: error
  at: |
    Issuer: widgets-root-kye
    Certificate: secretName: widgets-root-key
- name: clusters commonly have a ClusterIssuer
  drop: [Issuer]
  edit: |
    Certificate: kind: Issuer => kind: ClusterIssuer
  level: note
  at: "Certificate: name: widgets-selfsigned"
- name: an issuer of another group is not followed
  edit: |
    Certificate: issuerRef: => issuerRef: {group: ca.example.com, kind: Authority, name: main}
  level: quiet
