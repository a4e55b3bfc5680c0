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
- name: the group holds a version
  edit: |
    Certificate: issuerRef: => issuerRef: {group: cert-manager.io/v1, name: widgets-selfsigned}
  level: error
  at: "Certificate: issuerRef:"
  says: write "cert-manager.io"
- name: the group is misspelt
  edit: |
    Certificate: issuerRef: => issuerRef: {group: certmanager.io, name: widgets-selfsigned}
  level: error
  at: "Certificate: issuerRef:"
  says: write "cert-manager.io"
- name: the group is the retired one
  edit: |
    Certificate: issuerRef: => issuerRef: {group: certmanager.k8s.io, name: widgets-selfsigned}
  level: error
  at: "Certificate: issuerRef:"
  says: write "cert-manager.io"
- name: an external group holds a version
  edit: |
    Certificate: issuerRef: => issuerRef: {group: ca.example.com/v1, kind: Authority, name: widgets-selfsigned}
  level: error
  at: "Certificate: issuerRef:"
  says: write "ca.example.com"
- name: an external issuer whose kind is Issuer too
  edit: |
    Certificate: kind: Issuer ++ group: ca.example.com
  level: quiet
