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
- name: a Rollout runs the pods of the Deployment
  add: |
    apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    metadata: {name: widgets, namespace: widgets}
    spec:
      workloadRef: {apiVersion: apps/v1, kind: Deployment, name: widgets-controller}
  edit: |
    Deployment: replicas: 1 => replicas: 0
  level: quiet
