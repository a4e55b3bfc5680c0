- name: a pre-install Job runs as an account of the release
  with: [job, helm]
  edit: |
    Job: namespace: ++ annotations: {helm.sh/hook: pre-install}
  level: error
  at: |
    Job: serviceAccountName:
    ServiceAccount: name: widgets-controller
- name: a pre-install object comes before its CRD
  with: [widget, helm]
  edit: |
    Widget: namespace: ++ annotations: {helm.sh/hook: pre-install}
  level: error
  at: |
    Widget: kind: Widget
    CRD: name: widgets.example.com
- name: the Certificate comes in a later wave than the pods that mount it
  edit: |
    Certificate: namespace: ++ annotations: {argocd.argoproj.io/sync-wave: "1"}
  level: error
  at: |
    Deployment: secretName: widgets-tls
    Certificate: name: widgets-serving-cert
- name: the account is a hook of lower weight
  with: [job, helm]
  edit: |
    Job: namespace: ++ annotations: {helm.sh/hook: pre-install}
    ServiceAccount: namespace: ++ annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: "-1"}
  level: quiet
