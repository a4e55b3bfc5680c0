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
- name: the hosts in the server's flag lack the Service
  with: [self-injecting]
  says: do not include "widgets-webhook.widgets.svc"
  edit: |
    Deployment: --webhook-cert-path=/certs => --serving-dns-names=hook,hook.$(OWN).svc
    Deployment: args: ++ env: [{name: OWN, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}]
  level: error
  at: |
    Deployment: --serving-dns-names
    Caller: name: widgets-webhook
- name: a short flag for the hosts
  with: [self-injecting]
  edit: |
    Deployment: --webhook-cert-path=/certs => --dns-names=hook.widgets.svc
  level: warning
  at: |
    Deployment: --dns-names
- name: a repeated flag adds the Service
  with: [self-injecting]
  edit: |
    Deployment: --webhook-cert-path=/certs => --serving-dns-names=widgets-webhook.$(OWN),widgets-webhook.$(OWN).svc
    Deployment: - --webhook-port ++ - --serving-dns-names=hook.widgets.svc
    Deployment: args: ++ env: [{name: OWN, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}]
  level: quiet
- name: a variable in the hosts is not known
  with: [self-injecting]
  edit: |
    Deployment: --webhook-cert-path=/certs => --serving-dns-names=$(HOST),hook.widgets.svc
  level: quiet
- name: the hosts are another server's
  with: [self-injecting]
  edit: |
    Deployment: --webhook-cert-path=/certs => --dns-names=shop.example.com
    Deployment: - --webhook-port ++ - --cache-dns-name=cache.widgets.svc
  level: quiet
- name: a mounted certificate outranks the flag
  edit: |
    Deployment: - --webhook-port ++ - --dns-names=hook.widgets.svc
  level: quiet
