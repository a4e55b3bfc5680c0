- name: the Certificate writes another Secret
  callers: [admission, conversion, api-service]
  edit: |
    Deployment: secretName: widgets-tls => secretName: webhook-server-cert
  level: error
  at: |
    Deployment: secretName: webhook-server-cert
    Certificate: secretName: widgets-tls
- name: the service CA writes another Secret
  with: [service-ca]
  edit: |
    Deployment: secretName: widgets-tls => secretName: serving-cert
  level: error
  at: |
    Deployment: secretName: serving-cert
    Service: serving-cert-secret-name
- name: users may supply it
  edit: |
    Deployment: args: ++ envFrom: [{secretRef: {name: licence}}]
  fix:
    add: |
      apiVersion: v1
      kind: Secret
      metadata: {name: licence, namespace: widgets}
  level: warning
  at: "Deployment: licence"
- name: a pod cannot create what it needs in order to start
  with: [self-injecting, may-create]
  edit: |
    Deployment: emptyDir: => secret: {secretName: widgets-tls}
  level: warning
  at: "Deployment: secretName: widgets-tls"
- name: a Job may create it
  with: [self-injecting, may-create, job]
  edit: |
    Deployment: emptyDir: => secret: {secretName: widgets-tls}
  level: note
  at: |
    Deployment: secretName: widgets-tls
    Job: name: setup
- name: it is optional, and the controller fills it
  with: [self-injecting, may-create]
  edit: |
    Deployment: emptyDir: => secret: {secretName: widgets-tls, optional: true}
  level: quiet
- name: it is shipped empty, and the controller fills it
  with: [self-issuing]
  level: quiet
- name: an ExternalSecret makes it
  add: |
    apiVersion: external-secrets.io/v1
    kind: ExternalSecret
    metadata: {name: licence, namespace: widgets}
  edit: |
    Deployment: args: ++ envFrom: [{secretRef: {name: licence}}]
  level: quiet
- name: the kubelet passes over a volume that nothing mounts
  edit: |
    Deployment: volumes: => volumes: [{name: certs, secret: {secretName: widgets-tls}}, {name: x, secret: {secretName: x}}]
  level: quiet
- name: a Job makes the certificate under another name
  with: [certificate-job]
  edit: |
    Job: --secret-name=widgets-tls => --secret-name=admission
  level: error
  at: |
    Deployment: secretName: widgets-tls
    Job: --secret-name
- name: certgen patches from a Secret that nothing makes
  with: [certgen]
  edit: |
    Job/patch: =widgets-tls => =admission
  level: error
  at: |
    Job/patch: --secret-name
    Job/create: --secret-name
- name: certgen creates its Secret in the namespace that it is told
  with: [certgen]
  edit: |
    Job/create: --namespace=$(HOME_NAMESPACE) => --namespace=old
  level: error
  at: |
    Deployment: secretName
    Job/create: --secret-name
