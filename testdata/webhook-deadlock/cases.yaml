- name: it guards all pods
  with: [pod-guard]
  edit: |
    Webhooks: namespaceSelector: =>
  level: warning
  at: |
    Webhooks: resources: [pods]
    Deployment: name: widgets-controller
- name: it excludes another namespace than its own
  with: [pod-guard]
  edit: |
    Webhooks: values: [widgets] => values: [kube-system]
  level: warning
  at: "Webhooks: resources: [pods]"
- name: matchConditions leave it open
  with: [pod-guard]
  edit: |
    Webhooks: namespaceSelector: => matchConditions: [{name: named, expression: has(object.metadata.name)}]
  level: note
  at: "Webhooks: resources: [pods]"
- name: pods opt in by a label
  with: [pod-guard]
  edit: |
    Webhooks: namespaceSelector: => objectSelector: {matchLabels: {widgets: enabled}}
  level: quiet
- name: it fails open
  with: [pod-guard]
  edit: |
    Webhooks: namespaceSelector: =>
    Webhooks: Fail => Ignore
  level: quiet
