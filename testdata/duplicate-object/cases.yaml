- name: two definitions of one account
  add: |
    apiVersion: v1
    kind: ServiceAccount
    metadata: {name: widgets-controller, namespace: widgets}
  fix:
    edit: |
      ServiceAccount: {name: widgets-controller => {name: widgets-jobs
  level: warning
  at: |
    ServiceAccount: {name: widgets-controller
    ServiceAccount:   name: widgets-controller
- name: a Namespace is repeated unchanged
  add: |
    apiVersion: v1
    kind: Namespace
    metadata: {name: widgets}
  level: note
  at: "Namespace: {name: widgets}"
- name: a Helm hook shares a name
  add: |
    apiVersion: v1
    kind: ServiceAccount
    metadata: {name: widgets-controller, namespace: widgets, annotations: {helm.sh/hook: post-delete}}
  level: quiet
