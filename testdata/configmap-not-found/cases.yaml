- name: users may supply it
  edit: |
    Deployment: args: ++ envFrom: [{configMapRef: {name: settings}}]
  fix:
    add: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings, namespace: widgets}
  level: warning
  at: "Deployment: name: settings"
- name: the generated hash did not reach the reference
  add: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings-7g9f4k2m5t, namespace: widgets}
  edit: |
    Deployment: args: ++ envFrom: [{configMapRef: {name: settings}}]
  level: error
  at: |
    Deployment: name: settings
    ConfigMap: settings-7g9f4k2m5t
- name: it is optional
  edit: |
    Deployment: args: ++ envFrom: [{configMapRef: {name: settings, optional: true}}]
  level: quiet
- name: every namespace has the cluster's CA
  edit: |
    Deployment: args: ++ envFrom: [{configMapRef: {name: kube-root-ca.crt}}]
  level: quiet
