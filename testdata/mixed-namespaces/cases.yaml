- name: the Service and the workload name no namespace
  edit: |
    Service: namespace: =>
    Deployment: namespace: =>
  level: note
  at: |
    Service: name: widgets-webhook
    Deployment: name: widgets-controller
- name: the installer is told the namespace
  args: --namespace widgets
  edit: |
    Service: namespace: =>
    Deployment: namespace: =>
  level: quiet
- name: Helm sets the release's namespace
  with: [helm]
  edit: |
    Service: namespace: =>
    Deployment: namespace: =>
  level: quiet
- name: no object names a namespace
  edit: |
    Service: namespace: =>
    Deployment: namespace: =>
    ServiceAccount: namespace: =>
    Issuer: namespace: =>
    Certificate: namespace: =>
  level: quiet
