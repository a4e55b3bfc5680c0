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
    Deployment: volumes: =>
    ClusterRole: rules: => rules: [{apiGroups: [""], resources: [secrets], verbs: [get, list, watch]}]
  level: quiet
- name: it could read it through the API, but has a volume for it
  edit: |
    Deployment: args: =>
    Deployment: volumeMounts: =>
    ClusterRole: rules: => rules: [{apiGroups: [""], resources: [secrets], verbs: [get, list, watch]}]
  level: warning
  at: |
    Deployment: name: manager
    Deployment: name: certs
- name: a CSI driver supplies it
  edit: |
    Deployment: secret: => csi: {driver: certificates.example.com}
  level: quiet
- name: the mount is on a sidecar
  edit: |
    Deployment: volumeMounts: =>
    Deployment: - name: manager ++ - {name: logs, image: example.com/logs:1, volumeMounts: [{name: certs, mountPath: /certs}]}
  level: warning
  at: "Deployment: name: manager"
- name: an init container copies it to where the server reads
  edit: |
    Deployment: volumes: => volumes: [{name: certs, emptyDir: {}}, {name: issued, secret: {secretName: widgets-tls}}]
    Deployment: containers: ++ initContainers: [{name: copy, image: example.com/copy:1, volumeMounts: [{name: issued, mountPath: /in}]}]
  level: quiet
