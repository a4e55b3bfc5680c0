- name: the selector asks for a label that the template lacks
  edit: |
    Deployment: matchLabels: => matchLabels: {app: widgets, tier: webhook}
  level: error
  at: |
    Deployment: selector:
    Deployment: labels:
- name: the template has more labels than the selector
  edit: |
    Deployment: labels: => labels: {app: widgets, tier: webhook}
  level: quiet
