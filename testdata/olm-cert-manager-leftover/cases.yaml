- name: an Issuer
  base: olm
  add: |
    apiVersion: cert-manager.io/v1
    kind: Issuer
    metadata: {name: selfsigned}
    spec: {selfSigned: {}}
  fix: {drop: [Issuer]}
  level: error
  at: "Issuer: kind: Issuer"
- name: a volume that OLM leaves as it is
  base: olm
  edit: |
    CSV: containers: ++ volumes: [{name: certs, secret: {secretName: webhook-server-cert}}]
    CSV: ports: ++ volumeMounts: [{name: certs, mountPath: /certs}]
  level: error
  at: "CSV: webhook-server-cert"
- name: a mount that OLM replaces
  base: olm
  edit: |
    CSV: containers: ++ volumes: [{name: certs, secret: {secretName: webhook-server-cert}}]
    CSV: ports: ++ volumeMounts: [{name: certs, mountPath: /tmp/k8s-webhook-server/serving-certs}]
  level: quiet
- name: a volume that OLM replaces
  base: olm
  edit: |
    CSV: containers: ++ volumes: [{name: webhook-cert, secret: {secretName: webhook-server-cert}}]
    CSV: ports: ++ volumeMounts: [{name: webhook-cert, mountPath: /certs}]
  level: quiet
- name: OLM v1 removes a volume at its path with all its mounts
  base: olm
  args: --olm-version 1
  edit: |
    CSV: ports: ++ volumeMounts: [{name: cert, mountPath: /tmp/k8s-webhook-server/serving-certs}, {name: cert, mountPath: /etc/tls}]
    CSV: containers: ++ volumes: [{name: cert, secret: {secretName: webhook-server-cert}}]
  level: quiet
- name: OLM v1 keeps a volume at another path
  base: olm
  args: --olm-version 1
  edit: |
    CSV: ports: ++ volumeMounts: [{name: cert, mountPath: /etc/tls}]
    CSV: containers: ++ volumes: [{name: cert, secret: {secretName: webhook-server-cert}}]
  level: error
  at: |
    CSV: webhook-server-cert
