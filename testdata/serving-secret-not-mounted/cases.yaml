- name: the patch that mounts it is missing
  callers: all
  edit: |
    Deployment: volumeMounts: =>
    Deployment: volumes: =>
  level: warning
  at: |
    Deployment: name: manager
    Certificate: secretName: widgets-tls
- name: the server reads it through the API
  edit: |
    Deployment: args: =>
    Deployment: volumeMounts: =>
    ClusterRole: rules: => rules: [{apiGroups: [""], resources: [secrets], verbs: [get, list, watch]}]
  level: quiet
- name: a CSI driver supplies it
  edit: |
    Deployment: secret: => csi: {driver: certificates.example.com}
  level: quiet
