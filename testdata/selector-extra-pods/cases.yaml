- name: a second workload has the same labels
  with: [dashboard]
  edit: |
    Deployment/dashboard: app: dashboard => app: widgets
  level: warning
  at: |
    Service: selector:
    Deployment/dashboard: labels:
- name: a named targetPort leaves the other pods out
  with: [dashboard]
  edit: |
    Deployment/dashboard: app: dashboard => app: widgets
    Service: targetPort: 9443 => targetPort: webhook
  level: quiet
- name: the pods of a Job are no backends
  with: [job]
  edit: |
    Job: app: setup => app: widgets
  level: quiet
- name: another operator has the same label and port
  with: [dashboard]
  says: different applications
  edit: |
    Deployment/dashboard: app: dashboard => app: widgets
    Deployment/dashboard: 8080 => 9443
  level: warning
  at: |
    Service: selector:
    Deployment/dashboard: labels:
    Deployment/dashboard: image:
- name: a canary runs another release of the image
  with: [dashboard]
  edit: |
    Deployment/dashboard: app: dashboard => app: widgets
    Deployment/dashboard: 8080 => 9443
    Deployment/dashboard: example.com/dashboard:1.0.0 => mirror.example.com/widgets:2.0.0
    Deployment/dashboard: containers: ^^ serviceAccountName: widgets-controller
    ClusterRole: - apiGroups: ++ - {apiGroups: [""], resources: [secrets], verbs: [get]}
  level: quiet
- name: a second build serves the same certificate
  with: [dashboard]
  edit: |
    Deployment/dashboard: app: dashboard => app: widgets
    Deployment/dashboard: 8080 => 9443
    Deployment/dashboard: ports: ++ volumeMounts: [{name: certs, mountPath: /certs}]
    Deployment/dashboard: containers: ^^ volumes: [{name: certs, secret: {secretName: widgets-tls}}]
  level: quiet
