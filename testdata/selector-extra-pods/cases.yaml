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
