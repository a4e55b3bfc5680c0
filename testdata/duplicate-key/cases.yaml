- name: the second value wins
  edit: |
    Deployment: replicas: ++ replicas: 2
  level: warning
  at: |
    Deployment: replicas: 2
    Deployment: replicas: 1
- name: the values are equal
  edit: |
    Deployment: replicas: ++ replicas: 1
  level: note
  at: "Deployment: replicas: 1"
- name: a key overrides one that a merge key brings
  edit: |
    Deployment: replicas: ^^ <<: {replicas: 2}
  level: quiet
