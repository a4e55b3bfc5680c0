- name: the Secret has not opted in
  callers: [admission, conversion, api-service]
  with: [ca-from-secret]
  edit: |
    Secret: annotations: =>
  level: error
  at: |
    Caller: inject-ca-from-secret
    Secret: name: widgets-tls
- name: the Secret has no ca.crt
  with: [admission, ca-from-secret]
  edit: |
    Secret: ca.crt: =>
  level: error
  at: "Caller: inject-ca-from-secret"
- name: the Secret is empty, and the controller may fill it
  with: [ca-from-secret]
  edit: |
    Secret: data: =>
    ClusterRole: rules: => rules: [{apiGroups: [""], resources: [secrets], verbs: [update]}]
  level: quiet
- name: the Certificate's secretTemplate opts in
  edit: |
    Caller: cert-manager.io/inject-ca-from: => cert-manager.io/inject-ca-from-secret: widgets/widgets-tls
    Certificate: secretName: ++ secretTemplate: {annotations: {cert-manager.io/allow-direct-injection: "true"}}
  level: quiet
