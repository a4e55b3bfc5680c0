- name: the Job also patches a mutating configuration, which is not there
  with: [certgen]
  edit: |
    Job/patch: --patch-mutating=false => --log-level=debug
  level: error
  at: |
    Job/patch: --webhook-name
    Webhooks: name: widgets-validation
  says: --patch-mutating=false
- name: a switch takes its value only after an equals sign
  with: [certgen]
  edit: |
    Job/patch: - --patch-mutating=false ++ - --patch-mutating\n- "false"
  level: error
  at: |
    Job/patch: --webhook-name
- name: the Job is left when its configuration is switched off
  with: [certgen]
  drop: [Webhooks]
  level: error
  at: |
    Job/patch: --webhook-name
- name: the Job names an APIService that is not there
  with: [certgen]
  edit: |
    Job/patch: - patch ++ - --apiservice-name=v1.stats.example.com
  level: error
  at: |
    Job/patch: --apiservice-name
- name: the failure policy is in lower case
  with: [certgen]
  edit: |
    Job/patch: - patch ++ - --patch-failure-policy=fail
  level: error
  at: |
    Job/patch: --patch-failure-policy
- name: both kinds are switched off
  with: [certgen]
  edit: |
    Job/patch: - patch ++ - --patch-validating=false
  drop: [Webhooks]
  level: error
  at: |
    Job/patch: --patch-mutating
- name: cert-manager makes the Secret, with other keys
  with: [certgen]
  drop: [Job/create]
  add: |
    apiVersion: cert-manager.io/v1
    kind: Issuer
    metadata: {name: own, namespace: widgets}
    spec: {selfSigned: {}}
    ---
    apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata: {name: serving, namespace: widgets}
    spec:
      secretName: widgets-tls
      dnsNames: [widgets-webhook.widgets.svc]
      issuerRef: {name: own}
  edit: |
    Deployment: /certs/cert => /certs/tls.crt
  level: error
  at: |
    Job/patch: --secret-name
    Certificate: secretName
- name: the Jobs may create the Secret and not read it
  with: [certgen]
  edit: |
    ClusterRole: [get, create] => [create]
  level: warning
  at: |
    Job/create: --secret-name
- name: the failure policy is valid
  with: [certgen]
  edit: |
    Job/patch: - patch ++ - --patch-failure-policy=Fail
  level: quiet
- name: a flag of another program shows that it is not certgen
  with: [certgen]
  edit: |
    Job/patch: --patch-mutating=false => --all-kinds
  level: quiet
- name: a workload may create the other configuration
  with: [certgen, job]
  edit: |
    Job/patch: --patch-mutating=false => --log-level=debug
    ClusterRole: - apiGroups: [admission ++ - apiGroups: [admissionregistration.k8s.io]\n  resources: [mutatingwebhookconfigurations]\n  verbs: [create]
  level: quiet
