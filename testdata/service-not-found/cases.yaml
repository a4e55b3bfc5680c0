- name: a prefix reached the Service but not the reference
  callers: all
  edit: |
    Caller: name: widgets-webhook => name: webhook
  level: error
  at: |
    Caller: name: webhook
    Service: name: widgets-webhook
- name: the Service is in another namespace
  callers: all
  edit: |
    Caller: namespace: widgets => namespace: system
  level: error
  at: |
    Caller: namespace: system
    Service: name: widgets-webhook
- name: two callers of one missing Service are one finding
  drop: [Service]
  level: error
  at: |
    CRD: name: widgets-webhook
    Webhooks: name: widgets-webhook
- name: a controller may create it
  with: [admission, self-injecting, may-create]
  drop: [Service]
  level: warning
  at: |
    Webhooks: name: widgets-webhook
    Deployment: name: widgets-controller
- name: a near miss outranks the right to create it
  with: [admission, self-injecting, may-create]
  edit: |
    Webhooks: name: widgets-webhook => name: widgets-webhok
  level: error
  at: |
    Webhooks: name: widgets-webhok
    Service: name: widgets-webhook
- name: the conversion of a CRD with one version is never called
  with: [one-version]
  drop: [Service]
  level: warning
  at: "CRD: name: widgets-webhook"
- name: a CRD in a dump outlived its Service
  with: [conversion, dump]
  drop: [Deployment, Certificate, Issuer]
  edit: |
    Service: name: widgets-webhook => name: dashboard
  level: error
  at: "CRD: name: widgets-webhook"
- name: a dump without Services says nothing of them
  with: [dump]
  drop: [Service]
  level: quiet
- name: Helm output names no namespace
  with: [helm]
  edit: |
    Service: namespace: =>
    ServiceAccount: namespace: =>
    Deployment: namespace: =>
    Issuer: namespace: =>
    Certificate: namespace: =>
  level: quiet
- name: the namespace of the install is not the one that callers name
  with: [admission, self-injecting]
  edit: |
    Service: namespace: =>
    ServiceAccount: namespace: =>
    Deployment: namespace: =>
  args: --namespace gadgets
  level: error
  at: |
    Webhooks: namespace: widgets
    Service: name: widgets-webhook
- name: the configuration says that the cluster has it
  drop: [Service]
  files:
    .hooklint.yaml: |
      version: 1
      provided: [{kind: Service, name: widgets-webhook}]
  level: quiet
- name: the API server serves an APIService without a Service itself
  with: [api-service]
  edit: |
    APIService: service: =>
  level: quiet
