- name: only the name with the cluster's domain
  callers: all
  edit: |
    Certificate: widgets.svc => widgets.svc.cluster.local
  level: error
  at: |
    Certificate: dnsNames:
    Caller: name: widgets-webhook
- name: only a common name
  edit: |
    Certificate: dnsNames: => commonName: widgets-webhook.widgets.svc
  level: error
  at: "Certificate: spec:"
- name: a written certificate for another Service
  with: [inline-ca]
  edit: |
    Secret: %LEAF% => %LEAF_FOR_OTHER_NAME%
  level: error
  at: |
    Secret: tls.crt:
    Caller: name: widgets-webhook
- name: a written certificate with only a common name
  with: [inline-ca]
  edit: |
    Secret: %LEAF% => %LEAF_WITHOUT_NAMES%
  level: error
  at: "Secret: tls.crt:"
- name: the pods mount the certificate of the metrics server
  with: [admission, second-certificate]
  edit: |
    Deployment: widgets-tls => metrics-tls
  level: error
  at: "Certificate/metrics: dnsNames:"
- name: a wildcard in dnsNames
  edit: |
    Certificate: widgets-webhook.widgets.svc => "*.widgets.svc"
  level: quiet
- name: a written wildcard certificate
  with: [inline-ca]
  edit: |
    Secret: %LEAF% => %WILDCARD_LEAF%
  level: quiet
- name: a Job makes the certificate for another Service
  with: [certificate-job]
  edit: |
    Job: ,widgets-webhook. => ,webhook.
  level: error
  at: |
    Job: --host
    Webhooks: name: widgets-webhook
- name: a Job's name holds a variable that we cannot see
  with: [certificate-job]
  edit: |
    Job: ,widgets-webhook. => ,$(SERVICE).
  level: quiet
- name: Kubernetes before 1.19 reads the common name
  with: [admission, inline-ca]
  edit: |
    Secret: %LEAF% => %LEAF_WITHOUT_NAMES%
  args: --kubernetes-version 1.18
  level: quiet
- name: a Job's names all lack .svc
  with: [certificate-job]
  edit: |
    Job: ).svc => )
  level: error
  at: "Job: --host"
- name: certgen makes the only mounted certificate for another host
  with: [certgen]
  edit: |
    Deployment: --tls-cert-file=/certs/cert => --verbose
    Job/create: ,widgets-webhook. => ,webhook.
  level: error
  at: |
    Job/create: --host
