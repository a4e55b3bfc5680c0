- name: scaled to zero
  callers: all
  edit: |
    Deployment: replicas: 1 => replicas: 0
  level: error
  at: |
    Deployment: replicas: 0
    Caller: name: widgets-webhook
- name: the webhook fails open
  with: [admission]
  edit: |
    Deployment: replicas: 1 => replicas: 0
    Webhooks: Fail => Ignore
  level: warning
  at: "Deployment: replicas: 0"
- name: a v1beta1 webhook fails open by default
  with: [admission-v1beta1]
  edit: |
    Deployment: replicas: 1 => replicas: 0
    Webhooks: failurePolicy: =>
  level: warning
  at: "Deployment: replicas: 0"
