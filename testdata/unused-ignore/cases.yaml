- name: the finding is gone
  edit: |
    Deployment: replicas: 1 => replicas: 1 # hooklint:ignore no-replicas scaled by hand
  level: warning
  at: "Deployment: hooklint:ignore"
- name: the finding is there
  edit: |
    Deployment: replicas: 1 => replicas: 0 # hooklint:ignore no-replicas scaled by hand
  level: quiet
