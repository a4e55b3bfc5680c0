- name: a flag names the old namespace
  with: [admission, self-injecting]
  files:
    kustomization.yaml: |
      namespace: shop
      resources: [install.yaml]
  edit: |
    Deployment: - --webhook-port ++ - --secret-namespace=widgets
  fix:
    edit: |
      Deployment: --secret-namespace=widgets => --secret-namespace=$(POD_NAMESPACE)
      Deployment: args: ++ env: [{name: POD_NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}]
  level: warning
  at: |
    Deployment: --secret-namespace
    kustomization.yaml: namespace: shop
- name: a variable names it
  with: [admission, self-injecting]
  files:
    kustomization.yaml: |
      namespace: shop
      resources: [install.yaml]
  edit: |
    Deployment: args: ++ env: [{name: POD_NAMESPACE, value: widgets}]
  level: warning
  at: |
    Deployment: POD_NAMESPACE
- name: a selector leaves out the old namespace
  with: [admission, self-injecting]
  files:
    kustomization.yaml: |
      namespace: shop
      resources: [install.yaml]
  edit: |
    Webhooks: sideEffects: ++ namespaceSelector:\n  matchExpressions:\n    - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system, widgets]}
  level: warning
  at: |
    Webhooks: NotIn
- name: the selector has both
  with: [admission, self-injecting]
  files:
    kustomization.yaml: |
      namespace: shop
      resources: [install.yaml]
  edit: |
    Webhooks: sideEffects: ++ namespaceSelector:\n  matchExpressions:\n    - {key: kubernetes.io/metadata.name, operator: NotIn, values: [widgets, shop]}
  level: quiet
- name: the flag takes the pod's namespace
  with: [admission, self-injecting]
  files:
    kustomization.yaml: |
      namespace: shop
      resources: [install.yaml]
  edit: |
    Deployment: - --webhook-port ++ - --secret-namespace=$(OWN)
    Deployment: args: ++ env: [{name: OWN, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}]
  level: quiet
- name: the server never was in that namespace
  with: [admission, self-injecting]
  files:
    kustomization.yaml: |
      namespace: shop
      resources: [install.yaml]
  edit: |
    Deployment: - --webhook-port ++ - --metrics-namespace=monitoring
  level: quiet
