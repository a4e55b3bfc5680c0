- name: a label is renamed
  edit: |
    *: app: widgets => app.kubernetes.io/name: widgets
  previous: {}
  level: error
  at: |
    Deployment: selector:
    old Deployment: selector:
- name: a new label on the pods alone
  edit: |
    Deployment: labels: => labels: {app: widgets, tier: webhook}
  previous: {}
  level: quiet
