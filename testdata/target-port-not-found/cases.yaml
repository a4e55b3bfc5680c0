- name: a named port that no container has
  callers: all
  edit: |
    Service: targetPort: 9443 => targetPort: https
  level: error
  at: |
    Service: targetPort: https
    Deployment: name: webhook
- name: the name is there
  edit: |
    Service: targetPort: 9443 => targetPort: webhook
  level: quiet
