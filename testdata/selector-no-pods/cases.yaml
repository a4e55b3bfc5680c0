- name: a label's value differs
  callers: all
  edit: |
    Service: app: widgets => app: widget
  level: error
  at: |
    Service: selector:
    Deployment: app: widgets
- name: the label is on the Deployment and not on its pods
  edit: |
    Service: app: ++ tier: webhook
    Deployment: namespace: ++ labels: {tier: webhook}
  level: error
  at: |
    Service: selector:
    Service: tier: webhook
- name: the pods are in another namespace
  edit: |
    Deployment: namespace: widgets => namespace: gadgets
  level: error
  at: |
    Service: selector:
    Deployment: name: widgets-controller
- name: only a Job has the labels
  with: [job]
  drop: [Deployment]
  edit: |
    Job: app: setup => app: widgets
  level: error
  at: "Service: selector:"
- name: an operator may create the pods
  with: [may-create]
  edit: |
    Service: app: widgets => role: admission
  level: warning
  at: "Service: selector:"
- name: no caller leads to the Service
  add: |
    apiVersion: v1
    kind: Service
    metadata: {name: metrics, namespace: widgets}
    spec:
      selector: {app: nothing}
      ports: [{port: 8080, targetPort: nothing}]
  level: quiet
- name: a StatefulSet serves
  edit: |
    Deployment: kind: Deployment => kind: StatefulSet
  level: quiet
- name: a dump without workloads says nothing of pods
  with: [dump]
  drop: [Deployment]
  level: quiet
- name: a typo is nearer than a prefix
  with: [dashboard]
  edit: |
    Service: app: widgets => app: widgets-hok
    Deployment/widgets-controller: app: widgets => app: widgets-hook
    Deployment/dashboard: app: dashboard => app: widgets
  level: error
  at: |
    Service: selector:
    Deployment/widgets-controller: app: widgets-hook
